"""Drawing a triage round, with its preview."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectChoice, SelectField, StringField
from wtforms.validators import InputRequired

from annotator.study.rounds.given_items import free_round_name
from annotator.study.sampling.triage import TriageScope, draw_triage, preview_triage
from annotator.study.submissions.catalogue import SubmissionRow, list_submissions
from annotator.study.submissions.tallies import countable_with_sums
from annotator.web.access import current_person, current_study
from annotator.web.lead.common.feedback import drawn, may_draw, refusal_shown
from annotator.web.lead.common.fields import BUILT_IN_POINTS, USUAL_POINT, options, whole

USUAL_LIMIT = 100
USED, PAPER = "used", "paper:"


blueprint = Blueprint("triage", __name__)


class TriageForm(Form):  # type: ignore[misc]
    name = StringField("Name", [InputRequired()], default="triage")
    submissions = SelectField("Submissions", default="")
    claims = SelectField(
        "Claims",
        choices=options(none="All uncertified", discrepancies="Only discrepancies"),
        default="",
    )
    point = SelectField("Uncertified at", choices=BUILT_IN_POINTS, default=USUAL_POINT)
    limit = whole("Claims at most", 1, hint="Empty takes all.")
    raters = whole("People per item", 1, 1)

    def offer(self, rows: list[SubmissionRow]) -> None:
        papers = [row for row in rows if row.folder and row.claims and not row.reserved]
        self.used = tuple(row.name for row in papers if row.rounds)
        self.submissions.choices = [
            *(options(used="Those that a round has used") if self.used else ()),
            *options(none="All that are not reserved"),
            *(SelectChoice(PAPER + row.name, row.name) for row in papers),
        ]
        if self.submissions.data == USED and not self.used:
            self.submissions.data = ""

    def scope(self) -> TriageScope:
        scorer, _, point = self.point.data.partition(":")
        choice = self.submissions.data
        names = {"": (), USED: self.used}.get(choice, (choice.removeprefix(PAPER),))
        return TriageScope(scorer, point, self.limit.data, names, bool(self.claims.data))


@blueprint.route("/triage", methods=["GET", "POST"])
def draw() -> ResponseReturnValue:
    study, lead, sent = current_study(), current_person(), request.method == "POST"
    paper = request.args.get("submission")
    usual = {} if sent else {"limit": USUAL_LIMIT, "submissions": PAPER + paper if paper else USED}
    form = TriageForm(
        request.form if sent else None, name=free_round_name(study, "triage"), **usual
    )
    form.offer(list_submissions(study))
    plan = countable = None
    if not sent or form.validate():
        with refusal_shown():
            found = preview_triage(study, scope := form.scope(), lead)
            pressed = sent and "preview" not in request.form
            if may_draw(scope, form.raters.data, found.warnings, pressed=pressed):
                draw_triage(study, form.name.data.strip(), scope, raters=form.raters.data, by=lead)
                return drawn(form.name.data)
            plan, countable = found, countable_with_sums(study, lead, found.papers)
    page = render_template("lead/rounds/triage.html", form=form, plan=plan, countable=countable)
    return page, 400 if sent and not plan else 200
