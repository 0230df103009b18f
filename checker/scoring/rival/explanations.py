"""One sentence for each verdict."""

from checker.evidence.entries import Entry
from checker.paper.claims import Claim
from checker.scoring.rival.contest import Rank
from checker.scoring.rival.facts import Fact
from checker.scoring.rival.findings import Finding
from checker.scoring.rival.suspects import Suspicion
from checker.scoring.scores import Trial

_LONGEST_NAME = 120
_LONGEST_FIELD = 50


def explain(
    claim: Claim, trial: Trial, finding: Finding | None, entry: Entry | None, lead: Suspicion | None
) -> str:
    if lead and lead.source:
        right = _number(lead.described.value * _factor(claim, lead), claim)
        return (
            f"The paper gives {claim.text}{_subject(claim)}; that is {_name(lead.source.fact)},"
            f" and what it describes, {_name(lead.described)}, is {right}."
        )
    if finding and trial.matched:
        return _about_finding(claim, trial, finding)
    if entry:
        text = f"{claim.text} occurs as {_place(entry)}, which nothing ties to this claim"
    elif trial.occurs:
        text = f"{claim.text} occurs only in bulk data, where almost any value does"
    else:
        text = f"No result file has a value that rounds to {claim.text}"
    if lead:
        text += f"; the entry that fits, {_name(lead.described)}, is {lead.described.value:.6g}"
    return text + "."


def _about_finding(claim: Claim, trial: Trial, finding: Finding) -> str:
    opponent, name = finding.standing.opponent, _name(finding.fact)
    if finding.match.factor != 1:
        name += f" times {finding.match.factor:.4g}"
    if finding.derivation:
        text = f"{claim.text} is {finding.derivation}"
        if finding.rank is Rank.PINNED:
            text += ", of values that are certified"
        else:
            text += ", of recorded values whose runs the text leaves open"
    elif finding.rank is Rank.PINNED:
        text = f"{claim.text} is {name}, and no entry with another value fits as well"
    elif opponent:
        how = "as well" if finding.rank is Rank.TIED else "better"
        text = (
            f"{claim.text} matches {name}, but {_name(opponent)}, {opponent.value:.6g}, fits {how}"
        )
    else:
        text = f"{claim.text} matches {name}, but {finding.standing.reason}"
    if finding.rank >= Rank.TIED and trial.p > 0.1:
        text += "; nearby values would pass too, so the match may be chance"
    return text + "."


def _factor(claim: Claim, lead: Suspicion) -> float:
    same_unit = lead.source and lead.source.fact.quantity == lead.described.quantity
    if lead.source and same_unit:
        return lead.source.factor
    return 100.0 if claim.percent and abs(lead.described.value) <= 1 else 1.0


def _subject(claim: Claim) -> str:
    labels = claim.table.row_labels + claim.table.column_labels if claim.table else ()
    return f" for {', '.join(labels)}" if labels else ""


def _number(value: float, claim: Claim) -> str:
    return f"{value:.{claim.decimals}f}" if 0 <= claim.decimals <= 8 else f"{value:.4g}"


def _name(fact: Fact) -> str:
    place = _place(fact.entry) + (f' ("{fact.run_name[:_LONGEST_NAME]}")' if fact.run_name else "")
    return f"{fact.calculation} starting with {place}" if fact.calculation else place


def _place(entry: Entry) -> str:
    keys = " › ".join(entry.context.keys)
    telling = (f for f in entry.context.fields if f[1] not in keys and len(f[1]) <= _LONGEST_FIELD)
    fields = ", ".join(f"{key} {text}".strip() for key, text in telling)
    name = f"{keys or 'a number'} [{fields}]" if fields else keys or "a number"
    if len(name) > _LONGEST_NAME:
        name = name[:_LONGEST_NAME] + "…"
    return f"{name} in {entry.file}"
