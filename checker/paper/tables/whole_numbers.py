"""Which whole numbers in a table are results, and not sizes, years, ranks or settings."""

import re

from checker.paper.tables.cell_labels import TableLabels
from checker.paper.tables.grid import Grid, GridCell
from checker.patterns import regex

# A whole number, perhaps with a unit, a spread, a total or a remark in brackets.
_WHOLE = regex(
    r"[~≈∼<>≤≥$]? ?[-−+]?(?P<digits>[1-9]\d{0,2}(?:[,\u202f]\d{3})+|0|[1-9]\d{0,14})"
    r" ?(?:[kKMB×x]|[mµn]?s|min|h|[KMG]i?B)?[*†‡↑↓ ]*(?:(?:±|\+/-|/|\().{1,30})?"
)
_MEASURED = regex(
    r"\b(?:to (?:conv|reach|grok|solv|\d)|until|converg|grok|best|mean|avg|average|median|std"
    r"|err|fail|correct|solved|succe|pass|wins?\b|score|reward|return|time\b|latency|throughput"
    r"|accuracy"
    r"|memory|found|detected|flagged|selected|significant|violat|[tf][pn]\b|/s)|\w/s\b"
)
_GIVEN = regex(
    r"\b(?:size|param|years?\b|date|rank|seeds?\b|id\b|index|idx|no\.|version|dim|hidden|layers?\b"
    r"|heads?\b|width|depth|batch|classes|resolution|vocab|budget|shots?\b|folds?\b|window|horizon"
    r"|samples|examples|instances|images|support|rows|columns|features|nodes|edges|gpus?\b|workers"
    r"|threshold|cutoff|temperature|default|setting|position|residue|ref\b"
    r"|context.?len|publication|max\w*.?(?:len|tokens|epochs))"
    r"|^(?:#|[nkdltm]|n[_ ]\w+|#? ?(?:train|training|val|validation|dev|test|total)(?: set)?)$"
    r"|^train\w* ?/"
)
_OF_SETUP = regex(
    r"hyper.?param|configuration[s:. ]*$|set.?up\b|settings\W*$|implementation|architecture"
    r"|\bdata(?: ?sets?)?(?: (?:statistics|overview|summary|description|sources?|splits?|used))"
    r"|(?:statistics|overview|summary) of the (?:\w+ )?(?:data|corpus|bench)"
    r"|^\W*[\d. ]*data(?:sets?)?$"
    r"|specification|notation|timeline|schedule"
)
_OF_RESULTS = regex(r"result|performance|compar|ablat|effect|accuracy")
_SCHEDULE = regex(r"epoch|step|iteration|episode|token|run|trial")
_SETTINGS_STUB = regex(r"(?:hyper.?)?parameters?|settings?|options?|property|symbol")


def whole_results(grid: Grid, labels: TableLabels, caption: str, section: str) -> set[GridCell]:
    topic = (caption or section).lower()
    is_setup = _OF_SETUP.search(topic) and not _OF_RESULTS.search(topic)
    if is_setup or _SETTINGS_STUB.fullmatch(grid.at[0][0].string.lower()):
        return set()
    columns: dict[tuple[int, tuple[str, ...]], list[tuple[GridCell, int | None]]] = {}
    for row in range(len(grid.rows)):
        if row in labels.header_rows or grid.is_group_row(row):
            continue
        for cell in grid.cells(row):
            if cell.column not in labels.label_columns and re.search("[0-9]", cell.string):
                match = _WHOLE.fullmatch(cell.string)
                value = int(re.sub(r"\D", "", match["digits"])) if match else None
                columns.setdefault((cell.column, labels.column_labels(cell)), []).append(
                    (cell, value)
                )
    results = set()
    for (_, heads), cells in columns.items():
        head = heads[-1].lower() if heads else ""
        values = [value for _, value in cells if value is not None]
        is_chosen = len(values) == len(cells) and _look_chosen(values)
        if values and (_MEASURED.search(head) or not (_GIVEN.search(head) or is_chosen)):
            results |= {
                cell
                for cell, value in cells
                if value is not None and not _is_given(cell, value, labels, grid)
            }
    return results


def _is_given(cell: GridCell, value: int, labels: TableLabels, grid: Grid) -> bool:
    """In a table with a row for each quantity, the row's label decides."""
    stub = " ".join(labels.row_labels(cell)[-1:]).lower()
    if _MEASURED.search(stub):
        return False
    row = {other.string for other in grid.at[cell.row][1:]}
    is_constant = len(row) == 1 and _look_chosen([value])
    # "Layer 12" and "Batch norm" name what was measured, where "Layers" names the quantity.
    named = _GIVEN.search(stub)
    is_quantity = (
        named and not re.search(r"\d", stub) and not re.search(r" \w", stub[named.end() :])
    )
    return bool(is_quantity or (is_constant and _SCHEDULE.search(stub)))


def _look_chosen(values: list[int]) -> bool:
    """Round numbers, powers of two, years, one value throughout, or a count from one."""
    is_round = all(len(str(value).rstrip("0")) <= 1 and value % 10 == 0 for value in values)
    is_binary = all(value & value - 1 == 0 for value in values) and max(values) > 16
    several = len(values) > 2
    is_years = several and all(1950 <= value <= 2035 for value in values)
    is_ranks = several and sorted(values) == list(range(1, len(values) + 1))
    return is_round or is_binary or is_years or is_ranks or (several and len(set(values)) == 1)
