"""The lead's results, the report as a file, and tuning. Statistics load only when asked for."""

from typing import TYPE_CHECKING

from flask import Response, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from annotator.errors import StudyError
from annotator.study.blinding import seals
from annotator.study.reports.recent_results import RecentResults
from annotator.study.rounds.dashboard import dashboard
from annotator.study.submissions.points import freeze_point, list_points, plan_point
from annotator.web.access import area, current_person, current_study
from annotator.web.lead.common.feedback import refusal_shown, should_ask
from annotator.web.lead.points import ask_to_freeze
from annotator.web.seals import add_unseal_route
from annotator.web.serving.slow_pages import arrival_time

if TYPE_CHECKING:
    from annotator.study.reports.results import Results

FILES = {
    "html": ("html", "text/html"),
    "csv": ("csv", "text/csv"),
    "json": ("json", "application/json"),
    "latex": ("tex", "application/x-tex"),
    "table": ("txt", "text/plain"),
}
FILTERS = ("round", "reference", "point", "target", "discrepancy_target")
TUNING_FIELDS = ("scorer", "tau", "rho", "target", "name", "search")

blueprint = area("results", roles=("lead",), url_prefix="/results")


@blueprint.get("/")
def overview() -> str:
    from annotator.render.reports import page_context
    from labels.reports import percent

    results = _results()
    asked = {name: request.args[name] for name in FILTERS if request.args.get(name)}
    context = page_context(results.report)
    return render_template(
        "lead/results/overview.html", results=results, asked=asked, percent=percent, **context
    )


@blueprint.get("/report")
def download() -> Response:
    from annotator.render.reports import render

    form = request.args.get("format", "html")
    if form not in FILES:
        abort(404)
    suffix, mimetype = FILES[form]
    saved_as = {"Content-Disposition": f"attachment; filename=report.{suffix}"}
    return Response(render(_results().report, form), mimetype=mimetype, headers=saved_as)


@blueprint.get("/tuning")
def tuning() -> str:
    from annotator.render.reports import picture
    from annotator.study.reports.tuning import Attempt, tune
    from labels.reports import percent

    study, person = current_study(), current_person()
    tau, rho, target = map(_number, ("tau", "rho", "target"))
    attempt = Attempt(request.args.get("scorer"), tau, rho, target, "search" in request.args)
    found = tune(study, attempt, person)
    return render_template(
        "lead/results/tuning.html",
        tuning=found,
        picture=found and picture(found.plot),
        frozen=list_points(study),
        sealed=sorted(seals.sealed_rounds(study, person)),
        splittable=[] if found else [r.name for r in dashboard(study, person) if r.can_be_split],
        percent=percent,
    )


@blueprint.post("/tuning")
def freeze() -> ResponseReturnValue:
    """The page has one form, so that what is frozen is what its fields hold."""
    study, form = current_study(), request.form
    page = url_for(".tuning", **{name: form[name] for name in TUNING_FIELDS if form.get(name)})  # type: ignore[arg-type]
    if "try" in form or "search" in form:
        return redirect(page, 303)
    name, scorer, tau, rho = form.get("name", ""), form.get("scorer"), *map(_number, ("tau", "rho"))
    # The version is that of the scorer that was last tried.
    version = form.get("version") or None if form.get("tried", scorer) == scorer else None
    if should_ask():
        with refusal_shown():
            return ask_to_freeze(plan_point(study, name, scorer, tau, rho, version=version), page)
        return redirect(page, 303)
    point = freeze_point(study, name, scorer, tau, rho, version=version, by=current_person())
    flash(f"Froze {point.name}. Next, draw a confirmation round that states this point.", "good")
    return redirect(url_for(".tuning", scorer=point.scorer, tau=point.tau, rho=point.rho), 303)


def _results() -> "Results":
    from annotator.study.reports.results import Question, study_results

    round_name, reference, point = (request.args.get(name) or None for name in FILTERS[:3])
    target, of_discrepancies = map(_number, FILTERS[3:])
    question = Question(round_name, reference, point, target, discrepancy_target=of_discrepancies)
    study = current_study()
    recent = current_app.extensions.setdefault("whichrun.results", RecentResults(study))
    return study_results(study, question, current_person(), recent, arrival_time())


def _number(name: str) -> float | None:
    text = request.values.get(name, "").strip()
    try:
        return float(text.replace(",", ".")) if text else None
    except ValueError:
        raise StudyError(f"{name} has to be a number, such as 0.9.") from None


add_unseal_route(blueprint, "/unseal", ".overview")
