"""`judges grade`: asks a model what the plans need, and writes a folder for each subject."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from annotator.errors import StudyError
from annotator.render.rows import csv_text
from annotator.runs.grading.grade_tables import grade_rows, left_out, provenance
from annotator.runs.grading.judge_calls import JudgeCall
from annotator.runs.grading.plans import GradingPlan, plan_grading
from annotator.runs.grading.references import read_references
from annotator.runs.grading.reply_logs import ReplyLog
from annotator.runs.grading.subjects import findings_of, whole_submission
from annotator.runs.tasks import REFERENCE_FINDINGS
from annotator.study.raters.models.calls import Calls, Pace
from annotator.study.raters.models.endpoint import Endpoint
from checker.whole_files import write_whole
from labels.io import read_table
from labels.judges import GRADES, read_rubric
from labels.plurals import counted

NOTES = "notes.md"
UNOFFICIAL = (
    "This is a first-stage score by whichrun's own prompts, and not the benchmark's official score."
)


@dataclass(frozen=True, slots=True)
class Graded:
    """A subject with failures has no table."""

    name: str
    failed_calls: int
    notes: list[str]


def plan_all(
    folders: Sequence[Path], rubric: Path | None, references: Path | None, repeats: int, room: int
) -> list[GradingPlan]:
    """Every run is verified before anything is asked."""
    criteria, plans = read_rubric(rubric, verdicts_too=True), {}
    for folder in dict.fromkeys(folder.resolve() for folder in folders):
        subject = whole_submission(folder, room) if rubric else findings_of(folder, room)
        if subject.name.casefold() in plans:
            raise StudyError(
                f"Two of the folders are called {subject.name!r}, and a run is known by that name. "
                "Rename them, as in AGENT--TASK."
            )
        run = subject.run
        cards = read_references(references, run.task, room) if references and run else ()
        plans[subject.name.casefold()] = plan_grading(
            subject, criteria, bool(rubric), cards, repeats
        )
    tasks = {plan.subject.run.task for plan in plans.values() if plan.subject.run}
    if references and len(tasks) > 1 and (references / REFERENCE_FINDINGS).exists():
        raise StudyError(
            f"{references} has the reference findings of one task, and the runs are of "
            f"{len(tasks)}. Give --references a folder that holds a folder for each task."
        )
    return list(plans.values())


class Grading:
    def __init__(self, plans: Sequence[GradingPlan], endpoint: Endpoint, judge: str, out: Path):
        self._endpoint, self._judge = endpoint, judge
        self.folder = out / (re.sub(r"[^\w.-]+", "-", judge).strip(".-") or "judge")
        for plan in plans:
            if self.folder.resolve().is_relative_to(plan.subject.folder):
                raise StudyError(f"{out} lies in what is graded. Give an --out outside it.")
            self._refuse_other_grades(plan)
        self._logs = [(p, ReplyLog(self.folder / p.subject.name, endpoint.model)) for p in plans]
        self.stopped: str | None = None

    def waiting(self, second_tries: bool = False) -> list[tuple[ReplyLog, JudgeCall]]:
        return [
            (log, call)
            for plan, log in self._logs
            for first in plan.calls()
            if (call := log.second_try(first) if second_tries else first)
            and log.answers(call) is None
        ]

    def run(self, pace: Pace, progress: Callable[[int, int], None]) -> list[Graded]:
        calls: Calls[tuple[ReplyLog, JudgeCall]] = Calls(self._endpoint, pace)
        done = total = 0
        try:
            # Found out before a call is paid for.
            self.folder.mkdir(parents=True, exist_ok=True)
            for second_tries in (False, True):
                waiting = self.waiting(second_tries)
                total += len(waiting)
                questions = (((log, c), c.messages(), c.schema()) for log, c in waiting)
                for (log, call), outcome in calls.ask_each(questions):
                    log.add(call, outcome)
                    progress(done := done + 1, total)
            self.stopped = calls.stopped
            return [self._write(plan, log) for plan, log in self._logs]
        except OSError as error:
            raise StudyError(f"{self.folder} cannot be written: {error.strerror}.") from None

    def _refuse_other_grades(self, plan: GradingPlan) -> None:
        """A table is replaced only by one of the same model, run and rubric."""
        path = self.folder / plan.subject.name / GRADES
        if not path.exists():
            return
        earlier = read_table(path, ("criterion",)).frame
        cells = provenance(plan, self._judge, self._endpoint.model)
        # A cell that could pass for a formula was written with an apostrophe.
        same = all(
            name in earlier and earlier[name].isin([cell, f"'{cell}"]).all()
            for name, cell in cells.items()
        )
        if not (same and earlier["criterion"].isin(plan.rubric.items.index).any()):
            raise StudyError(
                f"{path} has the grades of another model, rubric or run of that name. "
                "Give another --out or --name, rename the run, or remove that file."
            )

    def _write(self, plan: GradingPlan, log: ReplyLog) -> Graded:
        folder = log.path.parent
        folder.mkdir(exist_ok=True)
        answers = {call: given for call in plan.calls() if (given := log.settled(call))}
        failed = len(plan.calls()) - len(answers)
        notes = [f"Failed: {title}. {cause}" for title, cause in log.failures.items()]
        if failed:
            (folder / GRADES).unlink(missing_ok=True)
        else:
            rows = grade_rows(plan, answers, provenance(plan, self._judge, self._endpoint.model))
            columns = list(dict.fromkeys(name for row in rows for name in row))
            write_whole(folder / GRADES, csv_text(columns, rows).encode(errors="replace"))
        if unsupported := sum(a.unsupported for given in answers.values() for a in given.values()):
            notes.append(
                f"Unsupported, as no citation was found: {counted(unsupported, 'answer')}."
            )
        unseen = {n: why for call in plan.calls() for n, why in call.exhibits.not_shown.items()}
        notes += [f"Not shown to the judge: {name} ({why})." for name, why in unseen.items()]
        notes += [f"Left out: {term}." for term in left_out(plan)]
        head = [
            f"# {plan.subject.name}, graded by {self._judge} (model-labelled)\n",
            f"No score: {counted(failed, 'call')} had no usable reply.\n" if failed else "",
            "" if plan.own_rubric else f"{UNOFFICIAL}\n",
        ]
        text = "\n".join([*filter(None, head), *(f"- {note}" for note in notes)])
        write_whole(folder / NOTES, f"{text}\n".encode(errors="replace"))
        return Graded(plan.subject.name, failed, notes)
