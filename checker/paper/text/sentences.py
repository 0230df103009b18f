"""Splits a paragraph into sentences."""

from checker.patterns import regex

_END = regex(r"[.!?][\"”’)\]]? (?=[\"“(\[]?[^\W_])|[。！？]")
_ABBREVIATION = regex(
    r"(?i)(?:\b(?:e\.g|i\.e|vs|cf|al|figs?|eqs?|sec|tab|no|approx|resp|avg|acc|std|dev|val|rel"
    r"|abs|max|ref|incl|ca|abb|abschn|kap|gl|рис|табл|dr|prof|app|s\.[de]|w\.r\.t|i\.i\.d))$"
)


def sentence_starts(text: str) -> list[int]:
    """The offset at which each sentence begins."""
    starts = [0]
    for match in _END.finditer(text):
        stop, following = match.start(), text[match.end() : match.end() + 1]
        abbreviated = _ABBREVIATION.search(text, max(0, stop - 8), stop)
        # After "0.91." a small letter begins a name such as k-NN; after a word it may not.
        goes_on = following.islower() and not text[stop - 1 : stop].isdigit()
        if text[stop] != "." or not (abbreviated or goes_on):
            starts.append(match.end())
    return starts
