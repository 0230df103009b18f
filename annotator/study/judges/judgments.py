"""Stores judges as raters, with one verdict for each criterion."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd
from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from annotator.errors import Conflict, StudyError
from annotator.store.database import Study
from annotator.store.large_changes import change_study
from annotator.store.models import Judgment, Submission
from annotator.study.events import record
from annotator.study.judges.criterion_screens import redactor_for
from annotator.study.raters.ratings import ensure_rater
from annotator.study.raters.roles import Person
from labels.judges import (
    CONSENSUS,
    CRITERION,
    INTEGRITY,
    RUN,
    TASK_FACTS,
    UNNAMED_JUDGE,
    Judgments,
    Rubric,
    level_label,
    majority,
    read_rubric,
    rubric_scheme,
)

Json = dict[Any, Any]


@dataclass(frozen=True, slots=True)
class ImportedJudges:
    # New verdicts, by judge.
    verdicts: dict[str, int]
    without_folder: tuple[str, ...]


def import_judges(
    study: Study,
    judgments: Judgments,
    rubric: Rubric | None = None,
    *,
    leave_out: Collection[str] = (),
    by: Person | None = None,
) -> ImportedJudges:
    """Store every verdict or none. One that is stored already is skipped, and never replaced."""
    rows = len(judgments.verdicts) + len(judgments.levels)
    return change_study(study, lambda own: _import(own, judgments, rubric, leave_out, by), rows)


def _import(
    study: Study,
    judgments: Judgments,
    rubric: Rubric | None,
    leave_out: Collection[str],
    by: Person | None,
) -> ImportedJudges:
    verdicts = [*_statuses(judgments.verdicts), *_levels(judgments, rubric or read_rubric())]
    if not verdicts:
        raise StudyError(
            "These files hold only sums, and people label single criteria. Import grade files, "
            "scoring results, or a table with the columns submission, criterion, judge and status."
        )
    verdicts = [verdict for verdict in verdicts if verdict["submission"] not in leave_out]
    if not verdicts:
        raise StudyError("None of these submissions is in the study. Add them first.")
    judged = judgments.submissions["submission"].isin({row["submission"] for row in verdicts})
    with study.writing() as session:
        submissions = _submissions(session, judgments.submissions[judged])
        names = dict.fromkeys(verdict["judge"] for verdict in verdicts)
        raters = {name: ensure_rater(session, name, "judge").id for name in names}
        columns = (Judgment.rater_id, Judgment.submission_id, Judgment.criterion, Judgment.label)
        rows = session.execute(select(*columns).where(Judgment.rater_id.in_(raters.values())))
        stored = {tuple(key): label for *key, label in rows}
        judges = {*judgments.verdicts["judge"], *judgments.levels["judge"]} - {UNNAMED_JUDGE}
        redactors = {
            name: redactor_for(found, name, *judges) for name, found in submissions.items()
        }
        fresh, counts = [], Counter(dict.fromkeys(names, 0))
        for verdict in verdicts:
            judge, name = verdict.pop("judge"), verdict.pop("submission")
            key = (raters[judge], submissions[name].id, verdict["criterion"])
            if key not in stored:
                # Adjudicators read the reasons, and must not learn whose they are.
                reason = redactors[name](verdict["reason"])
                fresh.append(
                    {**verdict, "reason": reason, "rater_id": key[0], "submission_id": key[1]}
                )
                counts[judge] += 1
            if stored.setdefault(key, verdict["label"]) != verdict["label"]:
                raise Conflict(
                    f"{judge} has already judged {key[2]} of {name} as {stored[key]}, and these "
                    f"files say {verdict['label']}. Import them under another judge's name."
                )
        if fresh:
            session.connection().execute(insert(Judgment), fresh)
            record(session, "import", by, judges=list(names), verdicts=len(fresh))
        lacking = sorted(found.name for found in submissions.values() if found.folder is None)
        return ImportedJudges(dict(counts), tuple(lacking))


def unknown_submissions(study: Study, judgments: Judgments) -> list[str]:
    """Those that an import would add, without a folder."""
    with study.reading() as session:
        return [name for name, known in _known(session, judgments.submissions).items() if not known]


def _records(frame: pd.DataFrame) -> list[Json]:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def _statuses(verdicts: pd.DataFrame) -> Iterator[Json]:
    """A consensus file has no wording, so that comes from the repeats."""
    questions = verdicts.groupby(CRITERION)["question"].first()
    reasons = verdicts.groupby([*CRITERION, "status"])["reason"].first()
    decided = majority(verdicts, CRITERION).drop(columns=["question", "reason"])
    decided = decided.join(questions, on=CRITERION).join(reasons, on=[*CRITERION, "status"])
    for row in _records(decided):
        yield {
            **{name: row[name] for name in (*CRITERION, "family")},
            "scheme": INTEGRITY.name,
            "repeat": CONSENSUS,
            "label": row["status"],
            "reason": row["reason"] or "",
            "facts": {"gate": row["gate"], "question": row["question"]},
        }


def _levels(judgments: Judgments, rubric: Rubric) -> Iterator[Json]:
    if judgments.levels.empty:
        return
    scheme = rubric_scheme(rubric.levels).name
    levels = rubric.rate(judgments.levels).merge(judgments.runs[[*RUN, "target"]], on=RUN)
    for row in _records(levels):
        # The stages give different levels, and must never pass for one judge.
        stage = "" if row["stage"] == "given" else f" ({row['stage']} stage)"
        yield {
            "judge": row["judge"] + stage,
            "submission": row["submission"],
            "criterion": f"{row['finding']}:{row['criterion']}",
            "family": row["dimension"],
            "scheme": scheme,
            "repeat": CONSENSUS,
            "label": level_label(row["level"]),
            "reason": row["reason"] or "",
            "facts": {
                **{name: row[name] for name in ("question", "finding", "detail", *TASK_FACTS)},
                "points": row["weight"],
                "levels": list(rubric.levels),
            },
        }


def _known(session: Session, described: pd.DataFrame) -> dict[str, Submission | None]:
    """Find each submission by its name, or else by its agent and task."""
    known = list(session.scalars(select(Submission).order_by(Submission.id)))
    by_name = {submission.name: submission for submission in known}
    by_run: dict[tuple[Any, Any], list[Submission]] = {}
    for submission in known:
        if submission.folder and submission.agent and submission.facts.get("task"):
            by_run.setdefault((submission.agent, submission.facts["task"]), []).append(submission)
    runs = Counter(zip(described["agent"], described["task"], strict=True))
    found = {}
    for row in _records(described):
        name, run = row["submission"], (row["agent"], row["task"])
        same_run = by_run.get(run, [])
        alone = same_run[0] if len(same_run) == runs[run] == 1 else None
        found[name] = by_name.get(name) or alone
    return found


def _submissions(session: Session, described: pd.DataFrame) -> dict[str, Submission]:
    """Adds those that are not known."""
    known, found = _known(session, described), {}
    for row in _records(described):
        name = row["submission"]
        submission = found[name] = known[name] or Submission(name=name, facts={})
        submission.agent = submission.agent or row["agent"]
        facts = {key: row[key] for key in ("task", "vendor", "hours") if row[key] is not None}
        submission.facts = facts | submission.facts
        session.add(submission)
    session.flush()
    return found
