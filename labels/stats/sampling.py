"""Stratified draws of claims, and their weights. Each function is seeded and pure."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from labels.errors import InputError

CERTIFIED = "certified"
UNCERTIFIED = "uncertified"
SPLITS = ("submission", "alternate")
TUNE, TEST = "tune", "test"


@dataclass(frozen=True, slots=True)
class Stratum:
    """The claims of one submission that are certified, or those that are not."""

    submission: str
    name: str
    claims: tuple[int, ...]
    drawn: tuple[int, ...] = ()

    @property
    def weight(self) -> float:
        """N/n: how many of its claims each drawn one stands for."""
        return len(self.claims) / len(self.drawn)


def allocate(certified: int, uncertified: int, quota: int, share: float) -> tuple[int, int]:
    """How many claims to draw from a submission's two strata, given their sizes.

    Uncertified claims fill what the certified ones leave of the quota, but not the other way
    round, as in Alfaqeeh et al. (2026). A stratum with claims gets a draw, even past the quota.

    >>> allocate(50, 50, 22, 0.4), allocate(2, 50, 22, 0.4), allocate(50, 2, 22, 0.4)
    ((9, 13), (2, 20), (9, 2))
    >>> allocate(5, 5, 1, 0.0)
    (1, 1)
    """
    first = min(certified, max(1, min(round(share * quota), quota - bool(uncertified))))
    return first, min(uncertified, max(1, quota - first))


def draw_strata(
    submission: str, certified: Mapping[int, bool], quota: int, share: float, seed: int
) -> list[Stratum]:
    """Draw without replacement. What other submissions there are does not change the result."""
    chance = random.Random(f"draw {seed} {submission}")
    groups = [tuple(c for c in sorted(certified) if certified[c] == side) for side in (True, False)]
    sizes = allocate(len(groups[0]), len(groups[1]), quota, share)
    return [
        Stratum(submission, name, claims, tuple(chance.sample(claims, size)))
        for name, claims, size in zip((CERTIFIED, UNCERTIFIED), groups, sizes, strict=True)
        if claims
    ]


def draw_practice(
    strata: Sequence[Stratum], count: int, seed: int
) -> tuple[list[Stratum], list[tuple[str, int]]]:
    """Pick practice claims, as (submission, claim), and return the strata without them.

    They come from the claims that were not drawn. Where those run out they come from the draw,
    which stays a random sample with a smaller n, and never from a stratum's last claim.
    """
    chance = random.Random(f"practice {seed}")
    spare = [(s.submission, c) for s in strata for c in sorted(set(s.claims) - set(s.drawn))]
    practice = chance.sample(spare, min(count, len(spare)))
    yielding = [(s.submission, claim) for s in strata for claim in s.drawn[1:]]
    if count > len(spare) + len(yielding):
        raise InputError(
            f"These submissions can spare {len(spare) + len(yielding)} claims for practice, "
            f"not {count}. Ask for fewer, or add submissions."
        )
    taken = chance.sample(yielding, count - len(practice))
    gone = set(taken)
    kept = [
        replace(s, drawn=tuple(claim for claim in s.drawn if (s.submission, claim) not in gone))
        for s in strata
    ]
    return kept, practice + taken


def split_halves(submissions: Sequence[str], method: str, seed: int) -> list[str]:
    """Tune or test for each item, given the items' submissions in the order of labelling.

    >>> split_halves(["a", "a", "b"], "alternate", 0)
    ['tune', 'test', 'tune']
    """
    if method == "alternate":
        return [(TUNE, TEST)[place % 2] for place in range(len(submissions))]
    names = sorted(set(submissions))
    if len(names) < 2:
        raise InputError("A split by submission needs two submissions. Add one, or alternate.")
    tune = set(random.Random(f"split {seed}").sample(names, (len(names) + 1) // 2))
    return [TUNE if name in tune else TEST for name in submissions]


def pick_submissions(
    agents: Mapping[str, str | None], count: int, seed: int, *, per_agent: bool = False
) -> list[str]:
    """Pick `count` submissions at random, or up to that many of each agent's."""
    groups = defaultdict(list)
    for name in sorted(agents):
        if per_agent and not agents[name]:
            raise InputError(f"{name!r} has no agent. Record it with `whichrun add --meta FILE`.")
        groups[agents[name] if per_agent else None].append(name)
    chance = random.Random(f"pick {seed}")
    return sorted(
        n for names in groups.values() for n in chance.sample(names, min(count, len(names)))
    )
