"""The lead's longer forms. The study checks the rules; these only read the fields."""

from collections.abc import Sequence

from wtforms import (
    BooleanField,
    FloatField,
    Form,
    IntegerField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
)
from wtforms.validators import InputRequired, NumberRange, Optional

from annotator.study.lookups import MAX_INTEGER
from annotator.study.raters.people import Member
from annotator.study.rounds.protocols import MAX_RATERS, Protocol
from annotator.study.sampling.draw import Sampling
from annotator.study.submissions.catalogue import SubmissionRow
from annotator.study.submissions.points import FrozenPoint
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, SCORERS

USUAL = Sampling()
FROZEN = "frozen"
USUAL_POINT = f"{DEFAULT_SCORER}:{DEFAULT_POINT}"
BUILT_IN_POINTS = [
    SelectChoice(f"{spec.name}:{name}", f"{spec.name}, {name}")
    for spec in SCORERS.values()
    for name in spec.points
]


def options(**titles: str) -> list[SelectChoice]:
    """The option called `none` has an empty value."""
    return [SelectChoice("" if value == "none" else value, t) for value, t in titles.items()]


def whole(title: str, least: int, default: int | None = None, hint: str = "") -> IntegerField:
    """A field with no default may be left empty."""
    presence = Optional() if default is None else InputRequired()
    checks = [presence, NumberRange(least, MAX_INTEGER)]
    return IntegerField(title, checks, default=default, description=hint)


def share(title: str, default: float | None = None, hint: str = "") -> FloatField:
    presence = Optional() if default is None else InputRequired()
    typed = {"type": "number", "step": "any", "min": 0, "max": 1}
    checks = [presence, NumberRange(0, 1)]
    # As it comes back from the page, so that an untouched form equals its preview.
    default = None if default is None else float(default)
    return FloatField(title, checks, default=default, description=hint, render_kw=typed)


def annotators_among(people: Sequence[Member]) -> list[SelectChoice]:
    return [SelectChoice(member.name) for member in people if member.active and member.annotates]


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


class TopUpForm(Form):  # type: ignore[misc]
    labels = whole("More claims", 0, hint="From its own submissions.")
    submissions = whole("More submissions", 0, hint="Unused ones, chosen at random.")


class TeamForm(Form):  # type: ignore[misc]
    team = SelectMultipleField(
        "Who labels", description="None ticked: every annotator, also one invited later."
    )
    raters = whole("People per item", 1, hint="It can only rise.")


class FreezeForm(Form):  # type: ignore[misc]
    name = StringField("Name", [InputRequired()])
    scorer = SelectField("Scorer", choices=list(SCORERS), default=DEFAULT_SCORER)
    tau = share("Lowest score, τ", hint="Empty takes the scorer's strict point.")
    rho = share("Highest decoy p, ρ", hint="Empty takes the scorer's strict point.")


class ReserveForm(Form):  # type: ignore[misc]
    count = whole("Submissions to reserve", 0, 0)
    scope = SelectField(
        "Counted", choices=options(none="In all", agent="For each agent"), default=""
    )
    seed = whole("Seed", 0, 0)
