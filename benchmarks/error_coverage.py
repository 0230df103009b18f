"""How often the intervals for errors hold the truth, and how many labels assistance saves.

Run `python -m benchmarks.error_coverage`. The submissions are those of benchmarks/populations.py,
drawn as a round draws them. The truth is that of all possible submissions. Coverage is among the
studies that get an interval, which takes two submissions with something to count.
"""

from itertools import product

import click
import numpy as np

from benchmarks.populations import SHARES, Population, Studies, World
from labels.stats.shares.designs import ERROR_CORRELATION

WORLDS = {
    "as audited": World(),
    "rarer errors": World(erring=0.1),
    "good predictions": World(found=0.9, false_flags=0.002, certified=0.9),
    "useless predictions": World(useless=True),
}
SUBMISSIONS = (8, 10, 30)
ASSISTED = ("error_rate", "traceable_share")
UNLABELLED = (0, 60, 300)
TARGET = 0.93
FEWEST_SHOWN = 100


def limits(studies, share):
    tally = studies.tally(share)
    low, high = tally.default_limits(assumed=ERROR_CORRELATION)
    return np.where(tally.submissions() > 1, [low, high], np.nan)


def coverage(truth, found):
    low, high = found[:, ~np.isnan(found).any(0)]
    return np.mean((low <= truth) & (truth <= high))


def topped_up(stages, share):
    """A lead whose interval leaves a target open doubles the labels, or the submissions.

    The target lies near the truth, where stopping at a lucky moment does most harm.
    """
    first, *later = stages
    generator, population, count = first.generator, first.population, len(first.chosen)
    low, high = before = limits(first, share)
    truth = population.truth(share)
    target = truth + generator.choice([-0.25, 0.25], count) * np.sqrt(truth * (1 - truth))
    settled = (low >= target) | (high < target)
    return [np.where(settled, before, limits(after, share)) for after in later]


def assisted(studies, share, unlabelled):
    """The intervals that the report would end on, and in which studies they are assisted."""
    low, high, shown = studies.class_sums(share, unlabelled).limits(studies.tally(share))
    return np.where(shown, [low, high], limits(studies, share)), shown


def labels_saved(larger, studies, share, found):
    """The further labels, from further submissions, that narrow plain intervals as much."""
    sizes = (studies.chosen.shape[1] * np.array([1, 1.25, 1.5, 2, 3, 4])).round().astype(int)
    widths = np.array([_width(limits(larger.first(size), share)) for size in sizes])
    needed = np.interp(-_width(found) / _width(limits(studies, share)), -widths / widths[0], sizes)
    return (needed - sizes[0]) * studies.drawn.sum(-1).mean()


def _width(found):
    return np.nanmean(found[1] - found[0])


def table(*columns):
    print("\n| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")


def line(*cells):
    print(
        "| "
        + " | ".join(f"{100 * c:.1f}" if isinstance(c, float) else str(c) for c in cells)
        + " |"
    )


@click.command(help=__doc__)
@click.option("--studies", "count", default=2000, show_default=True, help="For each cell.")
@click.option("--seed", default=2026, show_default=True)
def main(count, seed):
    np.seterr(all="ignore")
    generator, held = np.random.default_rng(seed), []
    populations = {name: Population(generator, world) for name, world in WORLDS.items()}
    cells = list(product(populations.items(), SUBMISSIONS))
    table(
        "world",
        "submissions",
        "share",
        "has interval",
        "uncapped",
        "coverage",
        "more labels",
        "more submissions",
    )
    for (name, population), submissions in cells:
        both = Studies.draw(generator, population, count, 2 * submissions)
        studies = both.first(submissions)
        stages = studies, studies.doubled(), both
        for share in SHARES:
            truth, found = population.truth(share), limits(studies, share)
            later = topped_up(stages, share)
            held += (three := [coverage(truth, each) for each in (found, *later)])
            uncapped = np.where(np.isnan(found), np.nan, studies.tally(share).default_limits())
            line(
                name,
                submissions,
                share,
                np.mean(~np.isnan(found[0])),
                coverage(truth, uncapped),
                *three,
            )
    table(
        "world",
        "submissions",
        "share",
        "unlabelled",
        "shown",
        "coverage where shown",
        "coverage",
        "with more labels",
        "labels",
        "saved",
    )
    for ((name, population), submissions), share in product(cells, ASSISTED):
        studies, truth = (
            Studies.draw(generator, population, count, submissions),
            population.truth(share),
        )
        denser = studies.doubled()
        larger = Studies.draw(generator, population, count // 4, 4 * submissions)
        for unlabelled in UNLABELLED:
            found, shown = assisted(studies, share, unlabelled)
            held += (
                two := [
                    coverage(truth, each)
                    for each in (found, assisted(denser, share, unlabelled)[0])
                ]
            )
            saved = labels_saved(larger, studies, share, found)
            labels = round(studies.drawn.sum((1, 2)).mean())
            where_shown = coverage(truth, found[:, shown]) if shown.sum() >= FEWEST_SHOWN else ""
            about = name, submissions, share, unlabelled
            line(*about, shown.mean(), where_shown, *two, labels, round(saved))
    below = sum(each < TARGET for each in held)
    print(
        f"\nLowest coverage {min(held):.1%}. Of {len(held)} cells, {below} are below {TARGET:.0%}."
    )


if __name__ == "__main__":
    main()
