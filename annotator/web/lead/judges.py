"""The lead's page for judges: import their verdicts, and draw a round of criteria."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectChoice, SelectField, StringField
from wtforms.validators import InputRequired

from annotator.errors import StudyError
from annotator.study.blinding import seals
from annotator.study.rounds.protocols import Protocol
from annotator.web.access import area, current_person, current_study
from annotator.web.lead.common.feedback import drawn, may_draw, refusal_shown, should_ask
from annotator.web.lead.common.fields import share, whole
from annotator.web.lead.common.staging import find_stage, stage, staged, without_folders
from labels import InputError
from labels.plurals import counted

GRADE_FILES = ("grade.json", "consensus.json", "index.json")

blueprint = area("judges", roles=("lead",), url_prefix="/judges")


class CriteriaForm(Form):  # type: ignore[misc]
    name = StringField("Name", [InputRequired()], default="criteria")
    judge = SelectField("Judge")
    other = SelectField("Second judge")
    scope = SelectField(
        "Criteria",
        choices={"disputed": "Disagreements", "all": "Sample of all"},
        description="Only a sample of all finds errors that judges share.",
    )
    size = whole("Criteria at most", 1, hint="Empty: every disagreement, or 100 of all.")
    gate = StringField("Gate", description="Such as G1. Empty takes all.")
    undetermined = SelectField(
        "Undetermined is", choices={"failed": "Failed", "not-failed": "Not failed"}
    )
    seed = whole("Seed", 0, 0)
    raters = whole("People per item", 1, hint="Empty: everyone.")
    repeats = whole("Hidden repeats", 0, 0, "For each person.")
    check_share = share("Agreed items to check", 0, "A share, such as 0.1.")

    def offer(self, judges: list[str]) -> None:
        self.judge.choices = judges
        self.other.choices = [*map(SelectChoice, judges), SelectChoice("", "None")]
        if request.method != "POST":
            self.other.data = judges[1] if len(judges) > 1 else ""
            self.scope.data = "disputed" if len(judges) > 1 else "all"


@blueprint.route("/", methods=["GET", "POST"])
def overview() -> ResponseReturnValue:
    from annotator.study.judges.verdicts import list_judges

    judges, sent = list_judges(current_study()), request.method == "POST"
    form, draw = CriteriaForm(request.form), None
    form.offer(list(dict.fromkeys(judge.name for judge in judges)))
    if sent and form.validate():
        with refusal_shown():
            drawing = may_draw({**form.data, "name": None})
            draw = _draw(form, preview=not drawing)
            if drawing:
                for warning in draw.warnings:
                    flash(warning, "warn")
                return drawn(form.name.data)
    # The sizes of the strata are counts of verdicts.
    sealed = bool(draw and seals.sealed_rounds(current_study(), current_person()))
    page = render_template(
        "lead/judges/overview.html", judges=judges, form=form, draw=draw, sealed=sealed
    )
    return page, 400 if sent and not draw else 200


@blueprint.post("/import")
def upload() -> ResponseReturnValue:
    """A form that has been asked about unknown submissions names its files by `staged`."""
    with refusal_shown("files"), ExitStack() as cleanup:
        token = request.form.get("staged")
        folder = find_stage(token) if token else stage("files", "rubric")
        cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
        if unknown := _import(staged(folder, "files"), staged(folder, "rubric")):
            cleanup.pop_all()
            return render_template("lead/judges/unknown.html", unknown=unknown, token=folder.name)
    return redirect(url_for(".overview"), 303)


def _import(paths: list[Path], rubrics: list[Path]) -> list[str]:
    """Returns the unknown submissions instead, if the lead has to be asked about them."""
    from annotator.study.judges.judgments import import_judges, unknown_submissions
    from labels.judges import read_judgments, read_rubric

    if not paths:
        raise StudyError("Choose a file of verdicts first.")
    if name := next((path.name for path in paths if path.name in GRADE_FILES), None):
        raise StudyError(
            f"Only its folder says whose {name} it is. Use `whichrun import FOLDER` for these."
        )
    try:
        judgments, rubric = read_judgments(*paths), read_rubric(*rubrics[:1])
        unknown = unknown_submissions(current_study(), judgments)
        if unknown and should_ask():
            return unknown
        left_out = unknown if "known_only" in request.form else []
        imported = import_judges(
            current_study(), judgments, rubric, leave_out=left_out, by=current_person()
        )
    except InputError as error:
        raise InputError(without_folders(str(error), [*paths, *rubrics])) from None
    count = sum(imported.verdicts.values())
    flash(f"Imported {count:,} new verdicts of {', '.join(imported.verdicts)}.", "good")
    if lacking := len(imported.without_folder):
        message = f"The study has no files for {counted(lacking, 'submission')} of these."
        flash(f"{message} Upload each under its name, so that people can check it.", "warn")
    return []


def _draw(form: CriteriaForm, *, preview: bool) -> Any:
    from annotator.study.judges.criterion_rounds import CriterionSampling, draw_criterion_round

    sampling = CriterionSampling(
        judges=tuple(filter(None, (form.judge.data, form.other.data))),
        disputed=form.scope.data == "disputed",
        size=form.size.data,
        gate=(form.gate.data or "").strip() or None,
        undetermined=form.undetermined.data,
        seed=form.seed.data,
    )
    protocol = Protocol(
        raters=form.raters.data, repeats=form.repeats.data, check_share=form.check_share.data
    )
    return draw_criterion_round(
        current_study(), form.name.data, sampling, protocol, preview=preview, by=current_person()
    )
