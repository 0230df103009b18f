"""Says whom a round's items wait for."""

from annotator.study.rounds.dashboard import RoundStatus


def awaited_people(round_: RoundStatus) -> str:
    """Empty unless everyone labels every item: there, one late invitation unsettles them all."""
    behind = [
        each.name for each in round_.raters if each.kind == "person" and each.done < each.total
    ]
    if round_.design["raters"] or not round_.unfinished or not behind:
        return ""
    return (
        "Everyone in this round's team labels every item, so an item without a ruling is settled "
        f"only when they all have. Yet to finish: {', '.join(behind)}."
    )
