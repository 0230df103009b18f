"""The submissions, their papers coloured by verdict, and reserving some for confirmation."""

import shutil
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import (
    Form,
    SelectField,
)

from annotator.errors import StudyError
from annotator.render.check.view import paper_view
from annotator.study import Study
from annotator.study.blinding import seals
from annotator.study.raters.roles import Person
from annotator.study.sampling import eligibility
from annotator.study.submissions.catalogue import (
    SubmissionRow,
    list_submissions,
    record_metadata,
    relocate,
)
from annotator.study.submissions.inspection import inspect_paper
from annotator.study.submissions.metadata import read_metadata
from annotator.study.submissions.removal import plan_removal, remove_submission
from annotator.study.submissions.scores import STORED_SCORERS, outdated_submissions
from annotator.study.submissions.tallies import PaperTally, paper_tallies
from annotator.web.access import current_person, current_study, current_workers
from annotator.web.lead.common.feedback import ask, done, refusal_shown, should_ask
from annotator.web.lead.common.fields import options, whole
from annotator.web.lead.common.staging import stage, staged
from annotator.web.serving.upload_limit import LARGEST_UPLOAD
from checker.archives import MOST_BYTES, MOST_MEMBERS
from checker.scoring import SCORERS

blueprint = Blueprint("submissions", __name__, url_prefix="/submissions")


class ReserveForm(Form):  # type: ignore[misc]
    count = whole("Submissions to reserve", 0, 0)
    scope = SelectField(
        "Counted", choices=options(none="In all", agent="For each agent"), default=""
    )
    seed = whole("Seed", 0, 0)


@blueprint.get("/")
def listing(form: ReserveForm | None = None) -> str:
    study, order = current_study(), request.args.get("sort", "name")
    rows, tallies = current_workers().run(_rows_and_tallies, current_person())
    return render_template(
        "lead/submissions/catalogue.html",
        rows=_sorted(rows, tallies, order),
        tallies=tallies,
        order=order,
        sealed=seals.sealed_submissions(study, current_person()),
        outdated=outdated_submissions(study),
        extra_scorers=[name for name in SCORERS if name not in STORED_SCORERS],
        locked=eligibility.is_reserve_locked(study),
        form=form or ReserveForm(count=sum(row.reserved and not row.rounds for row in rows)),
        limits={"upload": LARGEST_UPLOAD, "unpacked": MOST_BYTES, "files": MOST_MEMBERS},
    )


@blueprint.post("/counts")
def show_counts() -> ResponseReturnValue:
    study = current_study()
    names = [row.name for row in list_submissions(study) if row.folder]
    seals.countable(study, current_person(), names, asked=True)
    return done("Your later labels on these papers are marked as not blind.", ".listing")


@blueprint.get("/<int:submission_id>")
def paper(submission_id: int) -> str:
    title = request.args.get("point")
    shown = inspect_paper(current_study(), current_person(), submission_id, title)
    view = paper_view(shown.paper, shown.scores, shown.point, shown.folder, shown.caveats)
    return render_template("lead/submissions/paper.html", shown=shown, view=view)


@blueprint.post("/reserve")
def reserve() -> ResponseReturnValue:
    form = ReserveForm(request.form)
    if form.validate():
        with refusal_shown():
            names = eligibility.reserve(
                current_study(),
                form.count.data,
                per_agent=bool(form.scope.data),
                seed=form.seed.data,
                by=current_person(),
            )
            return done(f"Reserved for confirmation: {', '.join(names) or 'none'}.", ".listing")
    return listing(form), 400


@blueprint.post("/move")
def move() -> ResponseReturnValue:
    name, folder = request.form["name"], Path(request.form["folder"].strip().replace("\0", ""))
    with refusal_shown("folder"):
        relocate(current_study(), name, folder, by=current_person())
        return done(f"{name} is found again.", ".listing")
    return listing(), 400


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    study, name = current_study(), request.form["name"]
    with refusal_shown():
        if should_ask():
            effects = (*plan_removal(study, name).effects, "This cannot be undone.")
            return ask(f"Remove “{name}”?", effects, "Remove it", url_for(".listing"))
        remove_submission(study, name, by=current_person())
        return done(f"{name} is removed.", ".listing")
    return listing(), 400


@blueprint.post("/agents")
def record_agents() -> ResponseReturnValue:
    with refusal_shown("table"), ExitStack() as cleanup:
        cleanup.callback(shutil.rmtree, folder := stage("table"), ignore_errors=True)
        if not (tables := staged(folder, "table")):
            raise StudyError("Choose a table first.")
        if unlisted := current_workers().run(_record_agents, tables[0], current_person()):
            flash(f"The table has no row for: {', '.join(unlisted)}.", "warn")
        return done("The table is read.", ".listing")
    return listing(), 400


def _record_agents(study: Study, table: Path, by: Person) -> list[str]:
    return record_metadata(study, read_metadata(table), by=by)


def _rows_and_tallies(
    study: Study, lead: Person
) -> tuple[list[SubmissionRow], dict[str, PaperTally]]:
    return list_submissions(study, verify=True), paper_tallies(study, lead)


def _sorted(
    rows: list[SubmissionRow], tallies: dict[str, PaperTally], order: str
) -> list[SubmissionRow]:
    """Counts go from the most to the fewest. A paper whose counts are hidden comes last."""

    def count(row: SubmissionRow) -> int:
        value = getattr(tallies.get(row.name), order, -1)
        return len(value) if isinstance(value, tuple) else value

    if order in (field.name for field in fields(PaperTally)):
        return sorted(rows, key=count, reverse=True)
    if order == "claims":
        return sorted(rows, key=lambda row: -row.claims)
    return (
        sorted(rows, key=lambda row: (not row.agent, row.agent or "")) if order == "agent" else rows
    )
