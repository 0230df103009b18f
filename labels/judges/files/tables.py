"""Plain tables of verdicts, rubric levels or sums. The columns say which a table is."""

from typing import Any

import pandas as pd

from labels.errors import InputError
from labels.io.headers import plain_name
from labels.io.table import Source, Table, read_table
from labels.judges.files.cells import (
    STATUSES,
    add_rows,
    has,
    read_counts,
    read_gate_names,
    read_judges,
    read_numbers,
    read_texts,
    with_plain_columns,
)
from labels.judges.files.sums import CONVENTIONS, read_families, read_pairs, read_sums
from labels.judges.records import CONSENSUS, RUN, JudgmentCollector, family_of, submission_name
from labels.judges.rubrics.formula import Terms
from labels.judges.schemes import NOT_APPLICABLE

VERDICTS = {name: name == "certified" for name in ("certified", "unattributed", "untraced")}
TERMS = ("s1", "s2", "yield", "target", "penalty")
COLUMNS = (
    *("submission", "agent", "task", "vendor", "hours", "claims", "certified", "verdict"),
    *("judge", "criterion", "family", "gate", "repeat", "status", "question", "reason"),
    *("counted", *CONVENTIONS, "all_nodes", "all_agree", "judge_trace_fail_rate"),
    *("stage", "finding", "level", "text", "duplicate_group", "refutations", "score", *TERMS),
    "left_out",
)
ALIASES = {"system": "agent", "item": "criterion", "node": "criterion", "task_id": "task"}


def read_judge_table(source: Source, into: JudgmentCollector) -> bool:
    """Add what a table holds. False if it is no table of judgments."""
    table = with_plain_columns(read_table(source, optional=COLUMNS, aliases=ALIASES))
    table.refuse_total_row(("submission", "agent"))
    names = _submissions(table)
    if names is None:
        return read_families(table, into) or _vendors(table, into)
    read = [_facts(table, names, into), _checker(table, names, into)]
    if "criterion" not in table and has(table, "finding", "level"):
        raise InputError(f"{table.name} has levels, and no column called criterion. Add it.")
    main = (_verdicts, _levels, read_pairs, read_sums, _scores)
    return any(reader(table, names, into) for reader in main) or any(read)


def _submissions(table: Table) -> "pd.Series[Any] | None":
    if "submission" in table:
        return table.names("submission")
    if has(table, "agent", "task"):
        return table.names("agent").combine(table.names("task"), submission_name)
    return None


def _facts(table: Table, names: Any, into: JudgmentCollector) -> bool:
    facts = {column: read_texts(table, column) for column in ("agent", "task", "vendor")}
    if facts["task"] is not None:
        facts["task"] = facts["task"].replace(r"^(\d+)\.0$", r"\1", regex=True)
    facts |= {"hours": read_numbers(table, "hours")}
    facts |= {"trace_fail_rate": read_numbers(table, "judge_trace_fail_rate", 1)}
    add_rows(table, into, "submissions", submission=names, **facts)
    return any(fact is not None for fact in facts.values())


def _vendors(table: Table, into: JudgmentCollector) -> bool:
    if not has(table, "agent", "vendor"):
        return False
    return add_rows(
        table, into, "vendors", agent=table.names("agent"), vendor=read_texts(table, "vendor")
    )


def _checker(table: Table, names: Any, into: JudgmentCollector) -> bool:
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


def _verdicts(table: Table, names: Any, into: JudgmentCollector) -> bool:
    column = next((name for name in ("status", "verdict") if name in table), None)
    if column is None or "criterion" not in table:
        return False
    statuses, criteria = table.choices(column, STATUSES), table.names("criterion")
    # Elsewhere "N/A" is an empty cell; among statuses it has a meaning.
    statuses = statuses.mask(table.frame[column].str.strip().str.upper().eq("N/A"), NOT_APPLICABLE)
    for row in statuses.index[statuses.isna()]:
        raise table.error(row, f"{column} is empty. Write pass, fail or undetermined.")
    return add_rows(
        table,
        into,
        "verdicts",
        judge=read_judges(table),
        submission=names,
        criterion=criteria,
        repeat=_repeats(table),
        status=statuses,
        family=read_texts(table, "family", criteria.map(family_of)),
        gate=read_gate_names(table),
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
    numbered = cells[~stored].str.replace(r"(?i)^(repeat|rep|run|r)[ _-]?", "", regex=True)
    numbers = read_counts(table.with_frame(numbered.to_frame("repeat")), "repeat")
    return (numbers + int(numbers.eq(0).any())).reindex(cells.index, fill_value=CONSENSUS)


def _run(table: Table, names: Any) -> dict[str, Any]:
    stage = read_texts(table, "stage", "given")
    return {"judge": read_judges(table), "stage": stage, "submission": names}


def _levels(table: Table, names: Any, into: JudgmentCollector) -> bool:
    if not has(table, "criterion", "level"):
        return False
    whose = _run(table, names)
    target, left_out = read_numbers(table, "target", 10), read_texts(table, "left_out")
    add_rows(table, into, "runs", **whose, target=target, left_out=left_out)
    marks = read_texts(table, "refutations")
    findings = table.names("finding") if "finding" in table else "finding"
    groups = read_texts(table, "duplicate_group")
    _refuse_unclear_groups(table, pd.DataFrame({**whose, "finding": findings, "group": groups}))
    return add_rows(
        table,
        into,
        "levels",
        **whose,
        finding=findings,
        criterion=table.names("criterion"),
        level=table.numbers("level", required=True),
        duplicates=groups,
        refutations=None if marks is None else marks.map(_split, na_action="ignore"),
        detail=read_texts(table, "text"),
        reason=read_texts(table, "reason"),
    )


def _refuse_unclear_groups(table: Table, rows: pd.DataFrame) -> None:
    """Group 1 beside an ungrouped finding 1 may or may not mean "duplicates of finding 1"."""
    alone = rows[rows.groupby([*RUN, "finding"])["group"].transform("count").eq(0)]
    named = set(zip(*(alone[name] for name in (*RUN, "finding")), strict=True))
    for row, *key in rows.dropna(subset=["group"])[[*RUN, "group"]].itertuples():
        if tuple(key) in named:
            raise table.error(
                row,
                f"duplicate_group {key[-1]!r} is also the name of a finding that is in no group. "
                "Put that finding in the group too, or give the group another name.",
            )


def _split(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split("|"))


def _scores(table: Table, names: Any, into: JudgmentCollector) -> bool:
    if has(table, *TERMS):
        terms = (table.numbers(term, required=True, low=0, high=100) for term in TERMS)
        scores: Any = [Terms(*values).score for values in zip(*terms, strict=True)]
    elif has(table, "score", "agent", "task") and "verdict" not in table:
        scores = table.numbers("score", required=True)
    else:
        return False
    return add_rows(table, into, "runs", **_run(table, names), stored_score=scores)
