"""Progress bars, as tqdm and Keras draw them. Only a bar's last state is a result."""

import numpy as np

from checker.evidence.batches import Indices
from checker.evidence.text.numbers import Found

_SLASH, _BAR = b"/|"
# How Keras' bar starts, after the count: " [==>..]", " [.....]" or " ━━━━".
_KERAS = np.array([b" [=", b" [>", b" [.", " ━".encode()[:3]]).view(np.uint8).reshape(-1, 3)


def overwritten_lines(data: bytes, found: Found, lines: Indices, line_starts: Indices) -> Indices:
    """The lines with a state that a later state of the same bar replaces."""
    text = np.frombuffer(data, np.uint8)
    # Each count such as 160/469.
    counts = np.flatnonzero(text[found.ends[:-1]] == _SLASH)
    if len(counts) < 2:
        return counts[:0]
    counts = counts[found.starts[counts + 1] == found.ends[counts] + 1]
    after = text.take(found.ends[counts + 1, None] + np.arange(3), mode="clip")
    tqdm = (text[found.starts[counts] - 2] == _BAR) & (after[:, 1] == ord("["))
    drawn = tqdm | (after[:, None] == _KERAS).all(axis=2).any(axis=1)
    counts, tqdm = counts[drawn], tqdm[drawn]
    # Bars of several lengths interleave, as those of training and validation do.
    order = np.argsort(found.values[counts + 1], kind="stable")
    counts, tqdm = counts[order], tqdm[order]
    done, total, own = found.values[counts], found.values[counts + 1], lines[counts]
    goes_on = (total[1:] == total[:-1]) & (done[1:] >= done[:-1])
    finished = (done == total)[:-1]

    def title(line: int) -> bytes:
        return data[line_starts[line] : line_starts[line + 1]].partition(b"%|")[0]

    replaced = goes_on & ~finished
    # tqdm draws a full bar again when its text changes and when it closes.
    for place in np.flatnonzero(goes_on & finished & tqdm[:-1] & (np.diff(own) == 1)).tolist():
        replaced[place] = title(own[place]) == title(own[place + 1])
    overwritten: Indices = own[:-1][replaced]
    return overwritten
