"""What a change to a person would do to the open rounds, in words for the lead."""

from annotator.store.database import Study
from annotator.store.models import Rater
from annotator.study.lookups import named, open_rounds
from annotator.study.raters.roles import participants, takes_part


def leaving_effects(study: Study, name: str) -> list[str]:
    effects = []
    with study.reading() as session:
        rater: Rater = named(session, Rater, name)
        for round_ in open_rounds(session):
            if not takes_part(round_, rater):
                continue
            left = len(participants(session, round_)) - 1
            effect = f"In “{round_.name}”, their open items go to the others."
            if round_.reference == rater.name:
                effect += " They are its reference, so only what they have labelled will count."
            elif left < (round_.design["raters"] or 2) + bool(round_.second_size):
                effect += f" That leaves {left} in its team, so add someone on the round's page."
            effects.append(effect)
    return effects


def role_effects(study: Study, name: str, role: str, annotates: bool | None) -> list[str]:
    """Empty for a change that can simply be changed back."""
    with study.reading() as session:
        rater: Rater = named(session, Rater, name)
    effects = []
    if rater.role == "lead" and role != "lead":
        effects.append("They can no longer run the study, and only a lead can give that back.")
    if annotates and not rater.annotates:
        effects.append(
            "Their labels will be marked as not blind in every round that is open now, and on "
            "every paper whose verdicts, or counts of them, they have seen."
        )
    if rater.annotates and annotates is False:
        effects += leaving_effects(study, name)
        effects.append("They will see the open rounds, and cannot label in them blind again.")
    return effects
