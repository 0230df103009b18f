"""How often each kind of interval holds the true precision and recall, in simulated studies.

Run `python -m benchmarks.coverage`. Submission sizes are log-normal. A quarter of each submission's
claims is certified, and 60% of the rest is traceable. Each submission has its own rates, drawn from
beta distributions that give the stated correlation. The truth is that of all possible submissions.
"""

from itertools import product

import click
import numpy as np

from labels.stats.shares.designs import TAIL, SubmissionSums
from labels.stats.shares.intervals import RESAMPLES

# Submissions, and the certified and uncertified claims drawn from each.
DESIGNS = ((8, 4, 5), (10, 9, 13), (30, 9, 13))
PRECISIONS = (0.8, 0.9, 0.98)
CORRELATIONS = (0, 0.15, 0.3)
CERTIFIED_SHARE = 0.25
UNCERTIFIED_TRACEABLE = 0.6
TARGET = 0.93
COLUMNS = (
    "submissions",
    "precision",
    "correlation",
    "of",
    "default",
    "plain",
    "bootstrap",
    "width",
)


def traceable_counts(generator, drawn, mean, correlation, shape):
    if correlation == 0:
        return generator.binomial(drawn, mean, shape)
    strength = 1 / correlation - 1
    return generator.binomial(drawn, generator.beta(mean * strength, (1 - mean) * strength, shape))


def simulate(generator, studies, design, precision, correlation, sigma=0.9):
    """The truth and the tally of every study, for precision and for recall."""
    submissions, certified, uncertified = design
    shape = (studies, submissions)
    sizes = generator.lognormal(0, sigma, shape)
    w, v = sizes * CERTIFIED_SHARE / certified, sizes * (1 - CERTIFIED_SHARE) / uncertified
    found = traceable_counts(generator, certified, precision, correlation, shape)
    missed = traceable_counts(generator, uncertified, UNCERTIFIED_TRACEABLE, correlation, shape)
    right = CERTIFIED_SHARE * precision
    recall = right / (right + (1 - CERTIFIED_SHARE) * UNCERTIFIED_TRACEABLE)
    drawn = np.full(shape, certified)
    traceable = (w * found + v * missed, w**2 * found + v**2 * missed, found, found + missed)
    return {
        "precision": (precision, SubmissionSums(w * found, w * drawn, w**2 * drawn, found, drawn)),
        "recall": (recall, SubmissionSums(w * found, *traceable)),
    }


def bootstrap_limits(generator, tally, studies):
    submissions = tally.weight.shape[1]
    counts = generator.multinomial(submissions, [1 / submissions] * submissions, RESAMPLES).T
    with np.errstate(invalid="ignore"):
        draws = (tally.hit_weight[:studies] @ counts) / (tally.weight[:studies] @ counts)
    return np.nanquantile(draws, [TAIL, 1 - TAIL], axis=1)


def held(truth, limits):
    low, high = limits
    return np.mean((low <= truth) & (truth <= high))


def mean_width(limits):
    low, high = limits
    return np.mean(high - low)


@click.command(help=__doc__)
@click.option("--studies", default=40_000, show_default=True, help="Simulated for each cell.")
@click.option("--bootstrapped", default=2000, show_default=True, help="Of them, also resampled.")
@click.option("--sigma", default=0.9, show_default=True, help="Spread of the log sizes.")
@click.option("--seed", default=2026, show_default=True)
def main(studies, bootstrapped, sigma, seed):
    generator = np.random.default_rng(seed)
    print("Coverage in %; width is the default's mean width over that of plain Korn–Graubard.\n")
    print("| " + " | ".join(COLUMNS) + " |\n" + "|---" * len(COLUMNS) + "|")
    short = []
    for design, precision, correlation in product(DESIGNS, PRECISIONS, CORRELATIONS):
        cell = simulate(generator, studies, design, precision, correlation, sigma)
        for metric, (truth, tally) in cell.items():
            default, plain = tally.default_limits(), tally.korn_graubard_limits()
            resampled = bootstrap_limits(generator, tally, bootstrapped)
            coverages = [f"{100 * held(truth, kind):.1f}" for kind in (default, plain, resampled)]
            width = mean_width(default) / mean_width(plain)
            line = [design[0], precision, correlation, metric, *coverages, f"{width:.3f}"]
            print("| " + " | ".join(map(str, line)) + " |")
            if held(truth, default) < TARGET or width > 1:
                short.append(line)
    print(f"\nCells below {TARGET:.0%} coverage, or wider than plain Korn–Graubard: {len(short)}")
    for line in short:
        print(
            "  " + ", ".join(f"{name} {value}" for name, value in zip(COLUMNS, line, strict=True))
        )


if __name__ == "__main__":
    main()
