"""Describes the cells of a table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from checker.paper.claims import Claim, Paper
from checker.paper.document import Block
from checker.scoring.rival.descriptions import Description, Label, only, strongest
from checker.scoring.rival.kinds import DISTINCT_METRICS, SPLITS, STATISTICS, base, split_named
from checker.scoring.rival.sentences import SENTENCE_END, background
from checker.scoring.rival.vocabulary import Mention, Vocabulary
from checker.scoring.rival.words import MEAN, SPREAD, name_terms

# In a longer table, a label is compared with this many labels on either side of it.
_NEIGHBOURS = 100
_UNIT = re.compile(
    r"[(\[](?:s|ms|secs?|mins|minutes|h|hours|%|pp|[KMG]B?)[)\]]|(?<=time )\(min\)"
    r"|\bmean\s*(?:±|\+/-)[\s\w.]*",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"[-−]?(\d*\.?\d+)%?\s?\(")
# As in "Δ vs. FedAvg": the name that follows is the reference, and not what the cells hold.
_REFERENCE = re.compile(r"\b(?:vs|versus|over|relative to)\b.*", re.IGNORECASE)
_MINUS = re.compile(r"^[-−–]\s?(?=[^\W\d])")
_Labels = tuple[str, ...]


def describe_table(
    paper: Paper, claims: Sequence[Claim], vocabulary: Vocabulary
) -> Iterator[Description]:
    block = claims[0].block
    labelling = _in_labels(paper.blocks[block], claims)
    yield from (Description(c, (), (), in_label=True) for c in claims if c.index in labelling)
    claims = [claim for claim in claims if claim.index not in labelling]
    places = [claim.table for claim in claims if claim.table]
    if not places:
        return
    rows = _labels("row", (place.row_labels for place in places), vocabulary)
    columns = _labels("column", (place.column_labels for place in places), vocabulary)
    in_labels = {
        m.term for side in (rows, columns) for label in side.values() for m in label.mentions
    }
    caption = places[0].caption
    lead = vocabulary.mentions(SENTENCE_END.split(caption)[0])
    around = (
        *((mention, 1.0) for mention in lead),
        *((mention, 0.5) for mention in vocabulary.mentions(caption)),
        *((mention, 0.6) for mention in vocabulary.mentions(places[0].lead_in)),
        *background(paper, block, 0, vocabulary),
    )
    far = strongest((m, weight) for m, weight in around if m.term not in in_labels)
    varied = {base(term) for term in in_labels if "#" in term}
    captioned = {m.term for m in lead if m.term not in in_labels and base(m.term) not in varied}
    averaged = MEAN in name_terms(caption) - in_labels and not in_labels & STATISTICS
    for claim, place in zip(claims, places, strict=True):
        labels = rows[place.row_labels], columns[place.column_labels]
        own = [mention for label in labels for mention in label.mentions]
        terms = {mention.term for mention in own}

        yield Description(
            claim,
            near=strongest((mention, 1.0) for mention in own),
            far=far,
            statistic=_statistic(paper, claim, terms, averaged),
            split=split_named(terms if in_labels & SPLITS else terms | captioned),
            numbered=frozenset(term for term in terms | captioned if "#" in term[1:]),
            metrics=DISTINCT_METRICS & terms,
            labels=labels,
        )


def _in_labels(table: Block, claims: Sequence[Claim]) -> set[int]:
    """The claims that stand in a header, or in a cell that labels a row."""
    labels = {text for claim in claims if claim.table for text in claim.table.row_labels}
    cells = [cell for row in table.rows for cell in row if cell.marks]
    last = max((cell.column for cell in cells), default=0)
    return {
        mark.claim
        for cell in cells
        if cell.header
        or (cell.column < last and any(f" {text}".endswith(f" {cell.text}") for text in labels))
        for mark in cell.marks
    }


def _statistic(paper: Paper, claim: Claim, terms: set[str], averaged: bool) -> str:
    if claim.notation.role == "spread":
        return SPREAD
    partner = claim.notation.partner
    if partner is not None and paper.claims[partner].notation.role == "spread":
        return only(terms, STATISTICS - {SPREAD}) or MEAN
    bracketed = _BRACKETED.fullmatch(claim.sentence, 0, claim.start)
    if bracketed and abs(claim.value) < float(bracketed[1]) / 2:
        return SPREAD
    if {MEAN, SPREAD} <= terms:
        # A header such as "Mean (SD)": the first number of the cell is the mean.
        return SPREAD if re.search(r"\d", claim.sentence[: claim.start]) else MEAN
    return only(terms, STATISTICS) or (MEAN if averaged else "")


def _labels(side: str, texts: Iterable[_Labels], vocabulary: Vocabulary) -> dict[_Labels, Label]:
    distinct = list(dict.fromkeys(texts))

    plain = [Label(side, ", ".join(parts), _mentions(parts, vocabulary)) for parts in distinct]
    comparisons = [any(map(_REFERENCE.search, parts)) for parts in distinct]
    labels = {}
    for position, (parts, label) in enumerate(zip(distinct, plain, strict=True)):
        window = slice(max(0, position - _NEIGHBOURS), position + _NEIGHBOURS)
        nearby = plain[window]
        if not comparisons[position]:
            nearby = [_without_reference(other, vocabulary) for other in nearby]
        labels[parts] = replace(label, siblings=tuple(o for o in nearby if o.text and o != label))
    return labels


def _without_reference(label: Label, vocabulary: Vocabulary) -> Label:
    head = _REFERENCE.sub("", label.text)
    return label if head == label.text else replace(label, mentions=_mentions((head,), vocabulary))


def _mentions(parts: _Labels, vocabulary: Vocabulary) -> tuple[Mention, ...]:
    texts = (_MINUS.sub("without ", _UNIT.sub(" ", part)) for part in parts)
    return tuple(mention for text in texts for mention in vocabulary.mentions(text, label=True))
