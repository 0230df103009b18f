"""The headings in program output, such as "=== Mixup ===", and the lines that stand under them."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Flags, Indices, intern
from checker.evidence.fields import FIELD_LENGTH
from checker.evidence.streams import decode
from checker.evidence.text.line_templates import NUMBER, TEXT_LENGTH, read_template
from checker.patterns import regex

_HEADING_HINT = regex(
    rb"==|--|\*\*|#|ing |Result|annotation type|Method:|Model:|Dataset:|Experiment:"
)
_HEADING = regex(
    r"(?:^|\s)(?:[=*#-]{2,}|#) *(?P<ruled>\w[^=*#]*?) *(?:[=*#-]{2,})?$"
    r"|Evaluate annotation type \*(?P<task>\w+)\*$"
    r"|(?:^|\s- |[:\]] ?)(?P<said>(?:(?:Running|Evaluating|Training|Testing|Results? (?:for|of|on))"
    r" (?!(?:the )?(?:model|loop|complete|completed|finished|started|time)\W*$)"
    r"|(?:Method|Model|Dataset|Experiment): )[^:=]+):?$"
)
# statsmodels and R name a regression's outcome in a line that may hold numbers too.
_OUTCOME = regex(r"(?:Dep(?:\.|endent) [Vv]ar(?:iable)?:\s+|\w+\(formula = )(?P<outcome>[^\s~]+)")


def nearest_above(flags: Flags) -> Indices:
    """For each line, the last flagged one up to it that is near enough to matter; else -1."""
    order = np.arange(len(flags))
    above = np.maximum.accumulate(np.where(flags, order, -1))
    return np.where(order - above <= limits.BULK_ROWS, above, -1)


def find_sections(
    template_ids: Indices, templates: list[bytes], text: Callable[[int], str]
) -> tuple[Indices, list[str]]:
    """For each line the id of its section's name, or -1; and the names."""

    def lines_where(holds: Callable[[bytes], bool]) -> Flags:
        flags: Flags = np.array(list(map(holds, templates)))[template_ids]
        return flags

    opens = lines_where(_is_heading)
    lines = np.flatnonzero(opens).tolist()
    own_ids, names = intern([_announced(text(line)) for line in lines])
    by_line = np.full(len(opens) + 1, -1)
    by_line[lines] = np.where(np.array(list(map(bool, names)), bool)[own_ids], own_ids, -1)
    ids = by_line[nearest_above(opens)]
    labels = lines_where(_is_label) & ~opens
    if not labels.any():
        return ids, names
    # An indented line is also named by the label that it stands under.
    above = nearest_above(labels | ~lines_where(lambda t: t.startswith((b" ", b"\t", b"- "))))
    under = np.flatnonzero((above >= 0) & labels[above] & ~labels)
    used, places = np.unique(above[under], return_inverse=True)
    titles = [*names, ""]
    own_ids, own = intern(
        [f"{titles[ids[n]]} {text(n).strip()}".strip(" :") for n in used.tolist()]
    )
    ids[under] = len(names) + own_ids[places]
    return ids, names + own


@lru_cache(maxsize=1 << 13)
def _announced(line: str) -> str:
    """What a line such as "=== Mixup ===" or "Evaluating Mixup..." announces, if anything."""
    match = _OUTCOME.match(line) or _HEADING.search(line.strip())
    return match[match.lastgroup or 0].strip(" .")[:FIELD_LENGTH] if match else ""


def _is_heading(template: bytes) -> bool:
    """It names an outcome, or has no numbers but those of seeds and runs."""
    if (template.startswith(b"Dep") or b"(formula" in template) and _OUTCOME.match(
        decode(template)
    ):
        return True
    if len(template) > TEXT_LENGTH or template.count(NUMBER.encode()) > 2:
        return False
    if not (_HEADING_HINT.search(template) and _announced(decode(template))):
        return False
    form = read_template(template)
    return len(form.contexts) == len(form.identities)


def _is_label(template: bytes) -> bool:
    """Whether a line such as "Baseline:" names what the indented lines below it are about."""
    short = len(template) <= FIELD_LENGTH
    return short and template.rstrip().endswith(b":") and template.count(b":") == 1
