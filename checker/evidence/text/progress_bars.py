"""Progress bars, as tqdm and Keras draw them. Only a bar's last state is a result."""

import numpy as np
from numpy.typing import NDArray

from checker.evidence.batches import Flags, Indices
from checker.evidence.text.numbers import Found

_SLASH, _BAR = b"/|"
# How Keras' bar starts, after the count: " [==>..]", " [.....]" or " ━━━━".
_KERAS = np.array([b" [=", b" [>", b" [.", " ━".encode()[:3]]).view(np.uint8).reshape(-1, 3)


def _following(text: NDArray[np.uint8], ends: Indices) -> NDArray[np.uint8]:
    return text.take(ends[:, None] + np.arange(3), mode="clip")


def _counts(text: NDArray[np.uint8], found: Found) -> tuple[Indices, Flags]:
    """The first number of each bar's count, such as 160/469, and whether tqdm drew it."""
    counts = np.flatnonzero(text[found.ends[:-1]] == _SLASH)
    counts = counts[found.starts[counts + 1] == found.ends[counts] + 1]
    after = _following(text, found.ends[counts + 1])
    tqdm = (text[found.starts[counts] - 2] == _BAR) & (after[:, 1] == ord("["))
    drawn = tqdm | (after[:, None] == _KERAS).all(axis=2).any(axis=1)
    return counts[drawn], tqdm[drawn]


def _endless_counts(data: bytes, text: NDArray[np.uint8], found: Found) -> Indices:
    """Where tqdm knows no total, it prints "160it [00:04, ..."."""
    ends = found.ends if b"it [" in data else found.ends[:0]
    return np.flatnonzero((_following(text, ends + 1) == list(b"t [")).all(axis=1))


def overwritten_lines(data: bytes, found: Found, lines: Indices, line_starts: Indices) -> Indices:
    """The lines with a state that a later state of the same bar replaces."""
    text = np.frombuffer(data, np.uint8)
    counts, tqdm = _counts(text, found)
    endless = _endless_counts(data, text, found)
    total = np.concatenate([found.values[counts + 1], np.full(len(endless), np.inf)])
    counts, tqdm = np.concatenate([counts, endless]), np.pad(tqdm, (0, len(endless)))
    # Bars of several lengths interleave, as those of training and validation do.
    order = np.argsort(total, kind="stable")
    counts, tqdm, total = counts[order], tqdm[order], total[order]
    done, own = found.values[counts], lines[counts]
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
