"""The form that draws a round. The study checks the rules; this only reads the fields."""

from collections.abc import Sequence

from wtforms import (
    BooleanField,
    Form,
    IntegerField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
)
from wtforms.validators import InputRequired, NumberRange, Optional

from annotator.study.raters.people import Member
from annotator.study.rounds.protocols import MAX_RATERS, Protocol
from annotator.study.sampling.draw import Sampling
from annotator.study.submissions.catalogue import SubmissionRow
from annotator.study.submissions.points import FrozenPoint
from annotator.web.lead.common.fields import (
    BUILT_IN_POINTS,
    USUAL_POINT,
    annotators_among,
    options,
    share,
    whole,
)

USUAL = Sampling()
FROZEN = "frozen"


class RoundForm(Form):  # type: ignore[misc]
    name = StringField("Name", [InputRequired()])
    kind = SelectField(
        "Purpose",
        choices=options(development="Development", confirmation="Confirmation"),
        default="development",
        description="Confirm on unused submissions.",
    )
    point = SelectField(
        "Operating point", default=USUAL_POINT, description="Decides what counts as certified."
    )
    target = share("Precision target", hint="Such as 0.9. Confirmation needs one.")
    discrepancy_target = share("Discrepancy target", hint="The share that should be errors.")
    reference = SelectField(
        "Reference labels", default="adjudicated", description="What counts as the truth."
    )
    per_submission = whole("Claims per submission", 1, USUAL.per_submission, "At most.")
    certified_share = share("Certified share", USUAL.certified_share, "Of the claims drawn.")
    discrepancy_share = share("Discrepancy share", hint="Of the claims drawn.")
    set_aside_share = share("Set-aside share", hint="Settings and cited numbers.")
    skip_no_results = BooleanField("Leave out submissions with no result files")
    per_agent = whole("Submissions per agent", 1, hint="Empty takes all.")
    seed = whole("Seed", 0, hint="Empty picks one.")
    split = SelectField(
        "Tune and test halves",
        choices=options(
            automatic="Automatic",
            none="No split",
            submission="By submission",
            alternate="Alternately",
        ),
        default="",
        description="Tuning needs them.",
    )
    raters = IntegerField(
        "People per item",
        [Optional(), NumberRange(1, MAX_RATERS)],
        description="Empty means everyone.",
    )
    second = whole("Second ratings", 0, 0, "Items per submission that get one more person.")
    second_rater = SelectField("Second rater", default="", description="Who gives those ratings.")
    practice = whole("Practice items", 0, 0, "You give their answers.")
    repeats = whole("Hidden repeats", 0, 0, "Items that each person gets twice.")
    check_share = share("Agreed items to check", 0, "The share for the adjudicator, such as 0.1.")
    team = SelectMultipleField("Only these people", description="None ticked: every annotator.")
    submissions = SelectMultipleField(
        "Only these submissions", description="None ticked: all that the purpose allows."
    )

    def offer(
        self,
        points: Sequence[FrozenPoint],
        people: Sequence[Member],
        submissions: Sequence[SubmissionRow],
    ) -> None:
        frozen = [SelectChoice(f"{FROZEN}:{p.name}", f"{p.name} (frozen)") for p in points]
        annotators = annotators_among(people)
        self.has_frozen_points = bool(points)
        self.point.choices = [*frozen, *BUILT_IN_POINTS]
        self.second_rater.choices = [*options(none="Anyone"), *annotators]
        self.team.choices = annotators
        self.submissions.choices = [
            SelectChoice(s.name) for s in submissions if s.folder and s.claims
        ]
        rules = options(adjudicated="Adjudicated", majority="Majority", agreed="Where all agree")
        self.reference.choices = [*rules, *annotators]

    def design(self) -> tuple[Sampling, Protocol]:
        scorer, _, point = self.point.data.partition(":")
        # A development round that states nothing leaves the reference to the report.
        stated = (
            self.kind.data == "confirmation" or self.target.data or self.discrepancy_target.data
        )
        stated = stated or self.reference.data != self.reference.default
        rare = (self.discrepancy_share, self.set_aside_share)
        sampling = Sampling(
            per_submission=self.per_submission.data,
            certified_share=self.certified_share.data,
            seed=self.seed.data,
            scorer=None if scorer == FROZEN else scorer,
            point=point,
            practice=self.practice.data,
            split=self.split.data or None,
            submissions=tuple(self.submissions.data or ()),
            per_agent=self.per_agent.data,
            skip_no_results=self.skip_no_results.data,
            **{field.name: field.data for field in rare if field.data is not None},
        )
        protocol = Protocol(
            kind=self.kind.data,
            raters=self.raters.data,
            second=self.second.data,
            second_rater=self.second_rater.data or None,
            team=tuple(self.team.data or ()),
            repeats=self.repeats.data,
            check_share=self.check_share.data,
            point=point if scorer == FROZEN else None,
            target=self.target.data,
            discrepancy_target=self.discrepancy_target.data,
            reference=self.reference.data if stated else None,
        )
        return sampling, protocol
