"""Stratified draws of claims, and their weights. Each function is seeded and pure."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

from labels.errors import InputError

CERTIFIED = "certified"
UNCERTIFIED = "uncertified"
DISCREPANCY = "discrepancy"
SET_ASIDE = "set-aside"
STRATA = (CERTIFIED, UNCERTIFIED, DISCREPANCY, SET_ASIDE)
SPLITS = ("submission", "alternate")
TUNE, TEST = "tune", "test"


@dataclass(frozen=True, slots=True)
class Stratum:
    """The claims of one submission that are of one of the kinds in `STRATA`."""

    submission: str
    name: str
    claims: tuple[int, ...]
    drawn: tuple[int, ...] = ()

    @property
    def weight(self) -> float:
        """N/n: how many of its claims each drawn one stands for."""
        return len(self.claims) / len(self.drawn)


@dataclass(frozen=True, slots=True)
class Quota:
    """The claims to draw from a submission, and the shares of them that go to three strata.

    Discrepancies, or claims that are set aside, have no stratum of their own at a share of 0.
    """

    claims: int
    certified: float
    discrepancy: float = 0.0
    set_aside: float = 0.0


def allocate(sizes: Mapping[str, int], quota: Quota) -> dict[str, int]:
    """How many claims to draw from each of a submission's strata, given their sizes.

    Certified claims get their share and no more, as in Alfaqeeh et al. (2026). Of the rest,
    discrepancies and set-aside claims get theirs. What is left goes to uncertified claims, then
    discrepancies, then set-aside claims. A stratum with claims gets a draw, even past the quota.

    >>> def drawn(quota, *sizes):
    ...     return list(allocate(dict(zip(STRATA, sizes)), Quota(quota, 0.4, 0.3, 0.1)).values())
    >>> drawn(22, 50, 50), drawn(22, 2, 50), drawn(22, 50, 2), drawn(1, 5, 5)
    ([9, 13], [2, 20], [9, 2], [1, 1])
    >>> drawn(22, 50, 50, 50, 50), drawn(22, 50, 1, 50, 50), drawn(22, 50, 2, 0, 50)
    ([9, 4, 7, 2], [9, 1, 10, 2], [9, 2, 0, 11])
    """
    drawn = {name: min(size, 1) for name, size in sizes.items()}
    for name, share in (
        (CERTIFIED, quota.certified),
        (DISCREPANCY, quota.discrepancy),
        (SET_ASIDE, quota.set_aside),
        (UNCERTIFIED, 1),
        (DISCREPANCY, 1),
        (SET_ASIDE, 1),
    ):
        if name in drawn:
            room = quota.claims - sum(drawn.values()) + drawn[name]
            drawn[name] = max(drawn[name], min(sizes[name], round(share * quota.claims), room))
    return drawn


def stratify(claims: Mapping[int, Sequence[str]], quota: Quota) -> dict[str, tuple[int, ...]]:
    """`claims` gives the strata that each could be in, the rarest first.

    A quota with no room for every stratum does without the set-aside one, and then without
    that of discrepancies, so that it stays the most that is drawn.
    """
    shares = {DISCREPANCY: quota.discrepancy, SET_ASIDE: quota.set_aside}
    used = [CERTIFIED, UNCERTIFIED, *(name for name, share in shares.items() if share)]
    while True:
        kinds = {n: next(name for name in claims[n] if name in used) for n in sorted(claims)}
        if len(used) == 2 or len(set(kinds.values())) <= quota.claims:
            groups = {name: tuple(n for n in kinds if kinds[n] == name) for name in used}
            return {name: group for name, group in groups.items() if group}
        used.pop()


def draw_strata(
    submission: str, claims: Mapping[int, Sequence[str]], quota: Quota, seed: int
) -> list[Stratum]:
    """Draw without replacement. What other submissions there are does not change the result."""
    chance = random.Random(f"draw {seed} {submission}")
    groups = stratify(claims, quota)
    sizes = allocate({name: len(group) for name, group in groups.items()}, quota)
    return [
        Stratum(submission, name, group, tuple(chance.sample(group, sizes[name])))
        for name, group in groups.items()
    ]


def top_up(
    strata: Sequence[Stratum], more: int, taken: Mapping[str, Set[int]], seed: int
) -> list[Stratum]:
    """The strata with up to `more` further draws, shared in proportion to their draws so far.

    A random sample of what is left, with the earlier one, is a random sample of its stratum.
    `taken` holds each submission's claims that cannot be drawn, such as its practice items.
    """
    left = [sorted({*s.claims} - {*s.drawn} - {*taken.get(s.submission, ())}) for s in strata]
    # Each further draw goes where it leaves the smallest ratio to the earlier ones.
    turns = sorted(
        ((step + 0.5) / len(stratum.drawn), -stratum.weight, place)
        for place, stratum in enumerate(strata)
        for step in range(len(left[place]))
    )
    counts = Counter(place for *_, place in turns[:more])
    chance = random.Random(f"top up {seed} {sum(len(s.drawn) for s in strata)}")
    return [
        replace(stratum, drawn=(*stratum.drawn, *chance.sample(left[place], counts[place])))
        for place, stratum in enumerate(strata)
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
