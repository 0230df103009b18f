"""The lead's page for judges: import their verdicts, and draw a round of criteria."""

import tempfile
from pathlib import Path
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename
from wtforms import Form, SelectChoice, SelectField, StringField
from wtforms.validators import InputRequired

from annotator.errors import StudyError
from annotator.study.blinding import seals
from annotator.study.rounds.given_items import Protocol
from annotator.web.access import area, current_person, current_study
from annotator.web.lead.feedback import done, refusal_shown
from annotator.web.lead.forms import share, whole
from labels import InputError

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
    raters = whole("People an item", 1, hint="Empty: everyone.")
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
            draw = _draw(form, preview="draw" not in request.form)
            if "draw" in request.form:
                for warning in draw.warnings:
                    flash(warning, "warn")
                name = form.name.data.strip()
                return done("The round is drawn.", "lead.rounds.show", round_name=name)
    # The sizes of the strata are counts of verdicts.
    sealed = bool(draw and seals.sealed_rounds(current_study(), current_person()))
    page = render_template(
        "judges/overview.html", judges=judges, form=form, draw=draw, sealed=sealed
    )
    return page, 400 if sent and not draw else 200


@blueprint.post("/import")
def upload() -> ResponseReturnValue:
    from annotator.study.judges.judgments import import_judges
    from labels.judges import read_judgments, read_rubric

    with refusal_shown(), tempfile.TemporaryDirectory() as folder:
        paths, rubrics = (_saved(field, Path(folder)) for field in ("files", "rubric"))
        if not paths:
            raise StudyError("Choose a file of verdicts first.")
        try:
            judgments, rubric = read_judgments(*paths), read_rubric(*rubrics[:1])
            imported = import_judges(current_study(), judgments, rubric, by=current_person())
        except InputError as error:
            raise InputError(_without_folders(str(error), [*paths, *rubrics])) from None
        count = sum(imported.verdicts.values())
        flash(f"Imported {count:,} new verdicts of {', '.join(imported.verdicts)}.", "good")
    return redirect(url_for(".overview"), 303)


def _saved(field: str, folder: Path) -> list[Path]:
    paths = []
    for number, file in enumerate(filter(None, request.files.getlist(field))):
        name = secure_filename(file.filename or "")[-100:] or "upload"
        paths.append(folder / f"{field}-{number}" / name)
        paths[-1].parent.mkdir()
        file.save(paths[-1])
        if name in GRADE_FILES:
            raise StudyError(
                f"Only its folder says whose {name} it is. Use `whichrun import FOLDER` for these."
            )
    return paths


def _without_folders(message: str, paths: list[Path]) -> str:
    for path in paths:
        message = message.replace(str(path), path.name)
    return message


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
