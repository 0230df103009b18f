"""The named signs of what kind of number a claim is. All patterns are for lower-case text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from checker.paper.claims import Claim
from checker.paper.document import Block
from checker.patterns import regex

_REACH = 60
_PARAMETER = (
    r"(?:learning.rates?|\blr|decay(?: rate)?|dropout(?: rate)?|momentum|temperature|top.[pk]"
    r"|threshold|cut.?off|toleranc|clip|smoothing|warm.?up|penalt|regulari[sz]|guidance|cfg|scale"
    r"|step.size|budget|sparsit|noise|probabilit|utili[sz]ation|nominal|quantile|percentile"
    r"|significance|constant|prior|criteri|hyper.?param|\bepsilon|\balpha|\bbeta|\blambda|\bgamma)\w*"
)
_METRIC = (
    r"\b(?:acc|f1|au[cpr]|loss|error|score|precision|recall|r?mse|mae|r²|perplex|ppl|bleu|rouge"
    r"|success|latency|speed|time|mean|median|averag|correlation|kl\b|fid\b|gap|gain)"
)
_OUTCOME = (
    r"\b(?:achiev|outperform|improv|reduc|increas|decreas|drop|yield|obtain|observ|show|found"
    r"|gain|higher|lower|better|worse|best|compar|vs\b|versus|attain|reache[sd]|r[io]ses?\b|fell"
    r"|falls|remain|result|estimat|only\b)"
)
_NUMBERS = r"(?:[-−\d.e×⁻⁰¹²³⁴⁵⁶⁷⁸⁹%]++(?:,? and |,? or | to |, ?|[–/]))*+"

# Each sign is a pattern, looked for in one part of a claim's surroundings.
_PATTERNS = {
    "section": {
        "method section": r"method|set.?up|setting|implementation|parameter|protocol|config"
        r"|training|data|design|approach|architecture|procedure|preliminar|problem|metrics",
        "results section": r"result|finding|ablation|analysis|comparison|performance|discussion",
    },
    "chapter": {
        "method chapter": r"method|set.?up|setting|implementation|approach|background|preliminar",
        "results chapter": r"result|finding|discussion|conclusion|abstract|summary",
        "related work": r"related|prior work|literature|background|future",
        "introduction": r"introduction|motivation",
    },
    "before": {
        "parameter before": rf"{_PARAMETER}(?: \S{{1,3}})?(?: (?:of|is|was|at|to))?"
        rf"[ :=(∈{{\[]*{_NUMBERS}$|(?:[αβγλτεϵη][₁₂]?|\bwd) ?[=∈] ?[{{\[(]?{_NUMBERS}$",
        "chosen value": r"\b(?:set (?:\S+ ){0,3}(?:to|at)|fixed (?:\S+ ){0,3}(?:to|at)"
        r"|defaults?(?: of| to)?|we use a?|us(?:ing|es?|ed)(?: an?| the)?|(?:top|bottom|first|last)"
        r"|(?:adopt|assum|impos|chos|requir)\w* (?:\S+ ){0,3}(?:of|at)|rated at"
        r"|(?:capp|clipp)ed (?:at|to)"
        rf"|target(?: of)?)[ -]{_NUMBERS}$|\{{{_NUMBERS}$",
        "level to reach": r"(?:\bto (?:reach|achieve|hit|exceed)|(?:at which|when|until) "
        rf"(?:\S+ ){{1,4}}(?:reach|exceed)\w*) {_NUMBERS}$",
        "condition": rf"\b(?:at|under|beyond|with|for) {_NUMBERS}$",
        "metric before": rf"{_METRIC}[^,;]{{0,25}}$",
        "change before": r"(?:\b(?:by|from|vs\.?|had|only|above|\w+(?:ed|ing|s) an?)|% to|[+→]) ?$",
        "source before": r"(?:literature|published|reported (?:by|in|value)|reference value"
        r"|prior work|previous (?:work|stud)|original paper"
        r"|(?:accepted|canonical|textbook|known) value)[^;]{0,30}$",
    },
    "after": {
        "confidence level": r"^[ -]?(?:\w+ ){0,2}(?:ci|cis|confidence|credible|intervals?|hdi)\b",
        "parameter after": rf"^(?:[-–/,]| and| or| ?[\d.]++%?)*+ (?:\w+ )?(?:{_PARAMETER}|train\b"
        r"|for (?:train|val|test)|split|held.out|hold.?out|subset|sample[sd]?\b|level|label"
        r"|(?:validation|val|test|training)(?! (?:acc|loss|err|f1))\b|overlap|mask|operating)",
        "change after": r"^(?:[-–][\d.]+%)? ?(?:\w+ )?(?:lower|higher|fewer|less|more|faster|slower"
        r"|better|worse|improv|reduc|increas|decreas|gain|drop|times|×)",
    },
    "sentence": {
        "outcome words": _OUTCOME,
        "procedure words": r"\b(?:we (?:use|set|train|sample|fix|evaluate|apply|choose|define|vary)"
        r"|optimi[sz]er|adamw?\b|sgd|batch.size|swe(?:pt|ep)|grid|initiali[sz]|splits?\b|defin"
        r"|we (?:adopt|assume|generate|simulate|inject|add|keep|hold|reserve|retain|run|draw))",
        "cited source": r"et al\.?,? (?:[(\[]\d+\w?[)\]] )?(?:\w+ )?"
        r"(?:show|report|f[oi]u?nd|estimat|achiev)|^(?:published|previous|prior|earlier|recent) "
        r"(?:\w+ )?(?:work|stud|estimat|result|report)",
        "citation": r"et al\b|, (?:19|20)\d\d\w?[);]|\[\d+(?:, ?\d+)*\]",
        "own work": r"\b(?:we|ours?|this (?:work|paper|study)|propose[sd]?)\b",
        "aim words": r"\b(?:aims?|expect|hypothes[ie]|criteri|should|would|will|if|goal|must)",
    },
    "labels": {
        "parameter label": r"\(literature|hyper.?param|search space"
        r"|^(?:default|range|setting|bounds|nominal|learning rate|lr|weight decay)$",
        "cited label": r"literature|published|reported|\bpaper\b|reference value",
    },
    # A table's corner, its caption and the column's labels.
    "heading": {
        "parameter label": r"(?:^(?:hyper.?)?parameter|^setting|hyper.?param|configuration|set.?up)"
        r".*\| (?:values?|settings?|default)$",
    },
}
_SIGNS = {
    part: [(name, regex(pattern)) for name, pattern in patterns.items()]
    for part, patterns in _PATTERNS.items()
}
_OF_SHAPE = (
    "round value",
    "round percentage",
    "three digits",
    "four digits",
    "near a setting word",
    "value cell",
    "label cell",
    "formula",
    "bound",
    "only round neighbours",
    "repeats a cell",
    "repeats a label",
    "plain method prose",
)
_SETTING_WORDS = frozenset(
    ["parameter before", "parameter after", "chosen value", "level to reach", "confidence level"]
)
_OF_RESULTS = frozenset(["outcome words", "metric before", "change before", "change after"])
# Too few cited figures are labelled to fit this sign, so it decides alone.
ATTRIBUTED = "attributed"
_FOLDED = "cited source", "citation", "own work"
FEATURES = (
    *{name: None for patterns in _PATTERNS.values() for name in patterns if name not in _FOLDED},
    *_OF_SHAPE,
)


@dataclass(frozen=True, slots=True)
class _Headings:
    chapter: str
    section: str


def describe(blocks: Sequence[Block], claims: Sequence[Claim]) -> list[frozenset[str]]:
    """The names of the features that hold for each claim."""
    headings = list(_headings(blocks))
    labelling = {claim.index for claim in claims if _is_in_a_label(claim)}
    in_labels = {claims[index].text for index in labelling}
    in_cells = {c.text for c in claims if c.table and c.index not in labelling and not c.whole}
    precise = {(claim.block, claim.sentence) for claim in claims if not _is_round(claim)}
    described = []
    for claim in claims:
        worded = _resolved(
            frozenset[str]().union(*_worded(claim, headings[claim.block], blocks[claim.block]))
        )
        digits = len(_significant(claim))
        shape = (
            _is_round(claim),
            _is_round(claim) and _is_whole_percent(claim) and "change after" not in worded,
            digits >= 3,
            digits >= 4,
            _is_round(claim) and bool(worded & _SETTING_WORDS),
            bool(claim.table) and claim.index not in labelling and "parameter label" not in worded,
            claim.index in labelling,
            blocks[claim.block].kind == "formula" and not _is_computed(claim),
            bool(claim.notation.bound),
            not claim.table and (claim.block, claim.sentence) not in precise,
            not claim.table and claim.text in in_cells,
            not claim.table and claim.text in in_labels,
            not claim.table
            and bool(worded & {"method section", "method chapter"})
            and not worded & {"results section", "results chapter", *_OF_RESULTS},
        )
        held = {name for name, holds in zip(_OF_SHAPE, shape, strict=True) if holds}
        described.append(worded | held)
    return described


def _resolved(signs: frozenset[str]) -> frozenset[str]:
    """The words of a result say nothing where it is another's, or the number is named a setting."""
    if "own work" not in signs and "citation" in signs and "introduction" in signs:
        signs = signs - _OF_RESULTS - {"introduction"} | {"source before"}
    if "own work" not in signs and (
        "cited source" in signs or {"related work", "citation"} <= signs
    ):
        signs |= {ATTRIBUTED}
    if signs & _SETTING_WORDS:
        signs -= {"outcome words"}
    return signs.difference(_FOLDED)


def _worded(claim: Claim, headings: _Headings, block: Block) -> Iterator[frozenset[str]]:
    yield _found("section", headings.section)
    yield _found("chapter", headings.chapter)
    if claim.table:
        corner = next((cell.text[:40] for row in block.rows[:1] for cell in row), "")
        yield _found("labels", " | ".join(claim.table.column_labels))
        yield _found(
            "heading",
            f"{corner} | {claim.table.caption[:80]} | {' '.join(claim.table.column_labels)}",
        )
    if len(claim.sentence) > claim.end - claim.start:
        yield _found("sentence", claim.sentence)
        yield _found("before", claim.sentence[max(0, claim.start - _REACH) : claim.start])
        yield _found("after", claim.sentence[claim.end : claim.end + _REACH])


@lru_cache(maxsize=256)
def _found(part: str, text: str) -> frozenset[str]:
    text = text.lower()
    return frozenset(name for name, pattern in _SIGNS[part] if pattern.search(text))


def _headings(blocks: Sequence[Block]) -> Iterator[_Headings]:
    """For each block, the outermost heading above it, and the nearest."""
    above: list[Block] = []
    for block in blocks:
        if block.kind == "heading":
            above = [*(other for other in above if other.level < block.level), block]
        yield _Headings(above[0].text[:200] if above else "", block.section[:200])


def _significant(claim: Claim) -> str:
    return claim.text.replace(".", "").strip("-0")


def _is_round(claim: Claim) -> bool:
    """As people choose numbers: 0.50, 15%, 0.995. Zeros kept to a fixed width were measured."""
    digits = _significant(claim)
    chosen = len(digits) == 1 or (len(digits) == 2 and digits[1] == "5") or digits[:2] == "99"
    padded = "." in claim.text and (claim.text.endswith("00") or abs(claim.value) > 10)
    return chosen and not padded


def _is_whole_percent(claim: Claim) -> bool:
    return claim.percent and "." not in claim.text


def _is_computed(claim: Claim) -> bool:
    """Whether a formula gives the number as its outcome."""
    return claim.sentence[: claim.start].rstrip().endswith(("=", "≈", ":", "±"))


def _is_in_a_label(claim: Claim) -> bool:
    place = claim.table
    if place is None:
        return False
    labels = (*place.row_labels, *place.column_labels)
    own = claim.sentence[:_REACH]
    return any(label.startswith(own) or label.endswith(f" {own}") for label in labels)
