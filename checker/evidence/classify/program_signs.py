"""Signs that a program wrote a file, which outweigh a misleading name or samples of text in it."""

from collections import Counter

from checker.evidence.formats.transcripts import OPENS, TURN
from checker.evidence.text.prose import is_sentence, prose_share, speaks
from checker.patterns import regex

_METRIC_NAME = (
    rb"(?<![a-z])(?:acc|accuracy|loss|f1|auc|auroc|precision|recall|r?mse|mae|psnr|ssim|bleu|rouge"
    rb"|perplexity|ppl|reward|success.rate|exact.match)(?![a-z])\w{0,20}"
)
_METRIC = regex(_METRIC_NAME + rb"['\"]?[ :=]+-?\d+\.\d")
_METRIC_KEY = regex(_METRIC_NAME + rb'": ?-?\d+\.\d')
_COMPARED = regex(
    _METRIC_NAME + rb"|(?<![a-z])(?:method|system|variant|condition|baseline|dataset|win.rate)"
    # A review may name the model that wrote it, but has no row for each of several.
    rb"|\Amodel[,;\t]"
)
_OF_A_PAPER = regex(
    rb"paper|manuscript|submission|claim|criteri|rubric|reviewer|verdict|decision|accept|reject"
    rb"|soundness|novelty|originality|significance|presentation|contribution|weakness|hallucinat"
)
_WISH = regex(rb"target|expect|goal|estimate|todo|\*\*|~")
_RESULT = regex(rb"\d\.\d|\d ?%")
_PRINTED = regex(rb"[:=]\s*-?\d+\.\d|\d\.\d+%?\s*$")
_PRINTED_IN_WORDS = regex(rb"\d\.\d{3,}\s*$")
_MARKED_UP = regex(rb"^\s*[-*|] |\*\*\w")
_REPEATS = 3


def has_metric_key(head: bytes) -> bool:
    """Whether JSON has a decimal under a usual metric's name, outside its strings."""
    return bool(_METRIC_KEY.search(head.lower()))


def reports_experiment(head: bytes) -> bool:
    """Whether scores name a metric or what was compared, and have nothing to say of a paper."""
    lowered = head.lower()
    return bool(_COMPARED.search(lowered)) and not (
        _OF_A_PAPER.search(lowered) or prose_share(head)
    )


def is_printed(line: bytes) -> bool:
    """Whether a line gives a number the way a program prints one."""
    return bool((_PRINTED_IN_WORDS if is_sentence(line) else _PRINTED).search(line))


def only_measures(sample: bytes, least: int) -> bool:
    """Whether a text gives at least so many metrics, and neither talks nor sets goals."""
    if len(_METRIC.findall(sample.lower())) < least or _WISH.search(sample.lower()):
        return False
    return not prose_share(sample) and not speaks(sample)


def prints_samples(sample: bytes) -> bool:
    """Whether the talk in a log is what a model under test generated.

    The program then repeats a line with other numbers, while the talk gives no result and calls
    no tool.
    """
    printed: Counter[bytes] = Counter()
    for line in sample.splitlines():
        if OPENS.match(line) and not line.lower().startswith(b"output"):
            return False
        if not _RESULT.search(line):
            continue
        if TURN.match(line) or _MARKED_UP.search(line) or is_sentence(line) or speaks(line):
            return False
        printed[line.translate(None, b"0123456789")] += 1
    return max(printed.values(), default=0) >= _REPEATS
