"""Tables of verdicts that were summed already: by submission, by family, or for two judges."""

import re
from collections.abc import Iterator
from typing import Any

from labels.io.table import FLAGS, Table
from labels.judges.files.cells import (
    STATUSES,
    add_rows,
    has,
    read_counts,
    read_gate_names,
    read_judges,
    read_percentages,
)
from labels.judges.records import INTEGRITY_GATE, JudgmentCollector
from labels.judges.schemes import FAIL, PASS, UNDETERMINED

OUTCOMES = STATUSES | {text: PASS if passed else FAIL for text, passed in FLAGS.items()}
CONVENTIONS = {"not_passed": "failed", "failed": "failed", "fail": "not-failed"}


def _failures(table: Table, prefix: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """A column's name gives its convention: only `fail` leaves undetermined out."""
    for column, convention in CONVENTIONS.items():
        if has(table, f"{prefix}counted", prefix + column):
            counted = read_counts(table, f"{prefix}counted")
            yield (
                convention,
                {"counted": counted, "failed": read_counts(table, prefix + column, counted)},
            )


def read_families(table: Table, into: JudgmentCollector) -> bool:
    found = list(_failures(table, "")) if "family" in table else []
    table.refuse_total_row(["family"] if found else [])
    for convention, counts in found:
        whose = {"judge": read_judges(table), "family": table.names("family")}
        add_rows(table, into, "families", **whose, **counts, undetermined=convention)
    return bool(found)


def _gates(table: Table) -> list[str]:
    matches = (re.match(r"(g\d+)_", column) for column in table.frame.columns)
    return list(dict.fromkeys(match[1] for match in matches if match))


def _outcomes(table: Table, column: str) -> Any:
    shown = (PASS, FAIL, UNDETERMINED)
    return table.choices(column, OUTCOMES, shown=shown) if column in table else None


def read_sums(table: Table, names: Any, into: JudgmentCollector) -> bool:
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
                judge=read_judges(table),
                submission=names,
                gate=gate.upper() or read_gate_names(table),
                undetermined=convention,
                paired=False,
                status=_outcomes(table, f"{prefix}pass"),
                **counts,
            )
    return found


def read_pairs(table: Table, names: Any, into: JudgmentCollector) -> bool:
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
