"""Plain tables of verdicts, rubric levels or sums. The columns say which a table is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from labels.judges.cells import (
    add_rows,
    has,
    read_counts,
    read_numbers,
    read_percentages,
    read_texts,
    refuse_total_row,
    with_plain_columns,
)
from labels.judges.formula import Terms
from labels.judges.records import (
    CONSENSUS,
    INTEGRITY_GATE,
    UNNAMED_JUDGE,
    Collector,
    family_of,
    submission_name,
)
from labels.judges.schemes import FAIL, NOT_APPLICABLE, PASS, UNDETERMINED
from labels.tables.files import plain_name
from labels.tables.table import FLAGS, Source, Table, read_table

STATUSES = {
    **{status: status for status in (PASS, FAIL, UNDETERMINED, NOT_APPLICABLE)},
    **{"passed": PASS, "failed": FAIL},
}
OUTCOMES = STATUSES | {text: PASS if passed else FAIL for text, passed in FLAGS.items()}
VERDICTS = {name: name == "certified" for name in ("certified", "unattributed", "untraced")}
TERMS = ("s1", "s2", "yield", "target", "penalty")
COLUMNS = (
    *("submission", "agent", "task", "vendor", "hours", "claims", "certified", "verdict"),
    *("judge", "criterion", "family", "gate", "repeat", "status", "question", "reason"),
    *("counted", "fail", "not_passed", "all_nodes", "all_agree", "judge_trace_fail_rate"),
    *("stage", "finding", "level", "text", "duplicate_group", "refutations", "score", *TERMS),
)
ALIASES = {"system": "agent", "item": "criterion", "node": "criterion", "task_id": "task"}


def read_judge_table(source: Source, into: Collector) -> bool:
    """Add what a table holds. False if it is no table of judgments."""
    table = with_plain_columns(read_table(source, optional=COLUMNS, aliases=ALIASES))
    refuse_total_row(table, ("submission", "agent"))
    names = _submissions(table)
    if names is None:
        return _families(table, into) or _vendors(table, into)
    read = [_facts(table, names, into), _checker(table, names, into)]
    main = (_verdicts, _levels, _pairs, _sums, _scores)
    return any(reader(table, names, into) for reader in main) or any(read)


def _submissions(table: Table) -> "pd.Series[Any] | None":
    if "submission" in table:
        return table.names("submission")
    if has(table, "agent", "task"):
        return table.names("agent").combine(table.names("task"), submission_name)
    return None


def _judges(table: Table) -> Any:
    return table.names("judge") if "judge" in table else UNNAMED_JUDGE


def _facts(table: Table, names: Any, into: Collector) -> bool:
    facts = {column: read_texts(table, column) for column in ("agent", "task", "vendor")}
    if facts["task"] is not None:
        facts["task"] = facts["task"].replace(r"^(\d+)\.0$", r"\1", regex=True)
    facts |= {"hours": read_numbers(table, "hours")}
    facts |= {"trace_fail_rate": read_numbers(table, "judge_trace_fail_rate", 1)}
    add_rows(table, into, "submissions", submission=names, **facts)
    return any(fact is not None for fact in facts.values())


def _vendors(table: Table, into: Collector) -> bool:
    if not has(table, "agent", "vendor"):
        return False
    return add_rows(
        table, into, "vendors", agent=table.names("agent"), vendor=read_texts(table, "vendor")
    )


def _checker(table: Table, names: Any, into: Collector) -> bool:
    """Counts of certified claims, or the output of `whichrun check --format csv`."""
    if has(table, "claims", "certified"):
        claims = read_counts(table, "claims")
        certified = read_counts(table, "certified", claims)
        return add_rows(
            table, into, "submissions", submission=names, claims=claims, certified=certified
        )
    if "verdict" not in table or "criterion" in table:
        return False
    verdicts = table.choices("verdict", VERDICTS, shown=VERDICTS).dropna()
    for name, certified in verdicts.groupby(names):
        counts = {"claims": len(certified), "certified": int(certified.sum())}
        into.add("submissions", table.name, submission=name, **counts)
    return True


def _verdicts(table: Table, names: Any, into: Collector) -> bool:
    column = next((name for name in ("status", "verdict") if name in table), None)
    if column is None or "criterion" not in table:
        return False
    statuses, criteria = table.choices(column, STATUSES), table.names("criterion")
    for row in statuses.index[statuses.isna()]:
        raise table.error(row, f"{column} is empty. Write pass, fail or undetermined.")
    return add_rows(
        table,
        into,
        "verdicts",
        judge=_judges(table),
        submission=names,
        criterion=criteria,
        repeat=_repeats(table),
        status=statuses,
        family=read_texts(table, "family", criteria.map(family_of)),
        gate=read_texts(table, "gate", INTEGRITY_GATE),
        question=_questions(table, criteria),
        reason=read_texts(table, "reason"),
    )


def _questions(table: Table, criteria: Any) -> Any:
    """A criterion's wording needs to be written only once."""
    given = read_texts(table, "question")
    if given is None:
        return None
    return given.where(given.notna(), given.groupby(criteria).transform("first"))


def _repeats(table: Table) -> Any:
    """Repeats may be numbered from 0 or from 1. Only the word "consensus" marks a consensus."""
    if "repeat" not in table:
        return 1
    cells = table.names("repeat")
    stored = cells.map(plain_name).eq("consensus")
    numbered = cells[~stored].str.replace(r"(?i)^repeat[ _-]?", "", regex=True)
    numbers = read_counts(replace(table, frame=numbered.to_frame("repeat")), "repeat")
    return (numbers + int(numbers.eq(0).any())).reindex(cells.index, fill_value=CONSENSUS)


def _levels(table: Table, names: Any, into: Collector) -> bool:
    if not has(table, "criterion", "level"):
        return False
    whose = {
        "judge": _judges(table),
        "stage": read_texts(table, "stage", "given"),
        "submission": names,
    }
    add_rows(table, into, "runs", **whose, target=read_numbers(table, "target", 10))
    marks = read_texts(table, "refutations")
    return add_rows(
        table,
        into,
        "levels",
        **whose,
        finding=table.names("finding") if "finding" in table else "finding",
        criterion=table.names("criterion"),
        level=table.numbers("level", required=True),
        duplicates=read_texts(table, "duplicate_group"),
        refutations=None if marks is None else marks.map(_split, na_action="ignore"),
        detail=read_texts(table, "text"),
        reason=read_texts(table, "reason"),
    )


def _split(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split("|"))


def _scores(table: Table, names: Any, into: Collector) -> bool:
    if has(table, *TERMS):
        terms = (table.numbers(term, required=True, low=0, high=100) for term in TERMS)
        scores: Any = [Terms(*values).score for values in zip(*terms, strict=True)]
    elif has(table, "score", "agent", "task") and "verdict" not in table:
        scores = table.numbers("score", required=True)
    else:
        return False
    whose = {
        "judge": _judges(table),
        "stage": read_texts(table, "stage", "given"),
        "submission": names,
    }
    return add_rows(table, into, "runs", **whose, stored_score=scores)


def _failures(table: Table, prefix: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """A column's name gives its convention: `not_passed` holds undetermined and `fail` does not."""
    for column, convention in (("not_passed", "failed"), ("fail", "not-failed")):
        if has(table, f"{prefix}counted", prefix + column):
            counted = read_counts(table, f"{prefix}counted")
            yield (
                convention,
                {"counted": counted, "failed": read_counts(table, prefix + column, counted)},
            )


def _families(table: Table, into: Collector) -> bool:
    found = list(_failures(table, "")) if "family" in table else []
    refuse_total_row(table, ["family"] if found else [])
    for convention, counts in found:
        whose = {"judge": _judges(table), "family": table.names("family")}
        add_rows(table, into, "families", **whose, **counts, undetermined=convention)
    return bool(found)


def _gates(table: Table) -> list[str]:
    matches = (re.match(r"(g\d+)_", column) for column in table.frame.columns)
    return list(dict.fromkeys(match[1] for match in matches if match))


def _outcomes(table: Table, column: str) -> Any:
    shown = (PASS, FAIL, UNDETERMINED)
    return table.choices(column, OUTCOMES, shown=shown) if column in table else None


def _sums(table: Table, names: Any, into: Collector) -> bool:
    found = False
    for gate in [*_gates(table), ""]:
        prefix = gate and f"{gate}_"
        sums = dict(_failures(table, prefix))
        if f"{prefix}passed_pct" in table:
            sums.setdefault("failed", {})["score"] = read_percentages(table, f"{prefix}passed_pct")
        for convention, counts in sums.items():
            found = add_rows(
                table,
                into,
                "totals",
                judge=_judges(table),
                submission=names,
                gate=gate.upper() or read_texts(table, "gate", INTEGRITY_GATE),
                undetermined=convention,
                paired=False,
                status=_outcomes(table, f"{prefix}pass"),
                **counts,
            )
    return found


def _pairs(table: Table, names: Any, into: Collector) -> bool:
    """Two judges side by side: `g1_nodes`, then `NAME_fail` and `g1_NAME` for each of them."""
    judges = [name.removesuffix("_fail") for name in table.frame.columns if name.endswith("_fail")]
    if "g1_nodes" not in table or len(judges) < 2:
        return False
    counted = read_counts(table, "g1_nodes")
    for judge in judges:
        whose = {"judge": judge, "submission": names, "undetermined": "not-failed", "paired": True}
        failed = read_counts(table, f"{judge}_fail", counted)
        add_rows(
            table, into, "totals", **whose, gate=INTEGRITY_GATE, counted=counted, failed=failed
        )
        for gate in _gates(table):
            status = _outcomes(table, f"{gate}_{judge}")
            add_rows(table, into, "totals", **whose, gate=gate.upper(), status=status)
    if has(table, "all_nodes", "all_agree"):
        shared = read_counts(table, "all_nodes")
        counts = {"shared": shared, "agreed": read_counts(table, "all_agree", shared)}
        add_rows(
            table, into, "overlaps", judge=judges[0], other=judges[1], submission=names, **counts
        )
    return True
