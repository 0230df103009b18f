"""Words with a fixed meaning in the reporting of experiments, as stems."""

from collections.abc import Collection, Iterable

from checker.scoring.rival.words import MEAN, SPREAD, name_terms, stem, stems

REPLICATES = stems("seed fold rep replicate repeat repetition")
STEPS = stems("epoch step iteration episode round")
SPLITS = stems("train validation test")
STATISTICS = stems(f"{MEAN} {SPREAD} median")
EXTREMES = stems("min max")
BEST, FINAL, INITIAL = stem("best"), stem("final"), stem("initial")
LOWER_IS_BETTER = stems("loss error perplexity mse mae rmse ece fid divergence latency time regret")
POINTS = STEPS | EXTREMES | {BEST, FINAL, INITIAL}
# Keys that say nothing about what was measured.
EMPTY_NAMES = STATISTICS | REPLICATES | stems("value score result metric standard raw data run")
# Fields whose text names what was measured.
QUANTITY_FIELDS = stems("metric measure quantity statistic")
SETTING_HOLDERS = stems(
    "config cfg configuration args arguments hparams hyperparameter hyperparams settings options"
)
_SETTING_NAMES = (
    "lr, learning_rate, weight_decay, wd, dropout, momentum, batch_size, temperature, top_p, top_k,"
    " threshold, tolerance, tol, sparsity, epsilon, lambda, k, n, rank, depth, width, noise,"
    " test_size, warmup_ratio, label_smoothing, seed, fold"
)
SETTINGS = frozenset(name_terms(name) for name in _SETTING_NAMES.split(","))


# Metrics that are never two names for one thing, as "loss" and "MSE" can be.
DISTINCT_METRICS = stems("accuracy precision recall auc bleu rouge perplexity mae rmse ece") | {
    "f#1"
}
_METRICS = LOWER_IS_BETTER | stems("accuracy precision recall f auc score reward")
_TIME = stem("time")


def is_under_a_metric(keys: tuple[str, ...]) -> bool:
    """In {"accuracy": {"lr": 0.9}}, "lr" names a method and is no setting."""
    return len(keys) > 1 and not _METRICS.isdisjoint(name_terms(keys[-2]))


def split_named(terms: Collection[str]) -> str:
    """The one split that a claim's words name. "Training time" names none."""
    named = SPLITS.intersection(terms)
    return min(named) if len(named) == 1 and _TIME not in terms else ""


def base(term: str) -> str:
    """The word of a numbered term: `run` for `run#2`."""
    return term.partition("#")[0]


def without(terms: Iterable[str], words: frozenset[str]) -> frozenset[str]:
    """The terms that are none of these words, numbered or not."""
    return frozenset(term for term in terms if base(term) not in words)
