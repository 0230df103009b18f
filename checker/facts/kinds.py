"""Words with a fixed meaning in the reporting of experiments, as stems."""

from functools import lru_cache

from checker.facts.words import MEAN, SPREAD, name_terms, stems

REPLICATES = stems("seed fold rep replicate repeat repetition")
STEPS = stems("epoch step iteration episode round")
SPLITS = stems("train validation test")
STATISTICS = stems(f"{MEAN} {SPREAD} median")
EXTREMES = stems("min max")
INTERVALS = stems("ci interval")
ENDS = stems("low lower lo high upper hi") | EXTREMES
# A value under such a name sums up others, which can be summed up in more than one way.
SUMMARIES = stems(f"{MEAN} median overall total aggregate macro micro pooled")
LOWER_IS_BETTER = stems(
    "loss error perplexity mse mae rmse ece fid wer cer divergence latency time regret"
)
# Metrics that are never two names for one thing, as "loss" and "MSE" can be.
DISTINCT_METRICS = stems("accuracy precision recall auc bleu rouge perplexity mae rmse ece") | {
    "f#1"
}
METRICS = LOWER_IS_BETTER | DISTINCT_METRICS | stems("score reward")
# Keys that say nothing about what was measured.
EMPTY_NAMES = (
    STATISTICS | REPLICATES | stems("value score result metric standard raw data run final best")
)
TOTALS = stems("n number count size support total")
_COUNTS = TOTALS | stems("test sample example item question prompt")
# Folders and files so named hold trials, or runs that were done again.
DISCARDED = stems("old bak backup buggy deprecated stale archive smoke pilot debug dry tmp")
SETTING_HOLDERS = stems(
    "config cfg configuration args arguments hparams hyperparameter hyperparams settings options"
)
_SETTING_NAMES = (
    "lr, learning_rate, weight_decay, wd, dropout, momentum, batch_size, temperature, top_p, top_k,"
    " threshold, tolerance, tol, sparsity, epsilon, lambda, alpha, beta, gamma, k, n, rank, depth,"
    " width, noise, test_size, warmup_ratio, label_smoothing, seed, fold"
)
SETTINGS = frozenset(name_terms(name) for name in _SETTING_NAMES.split(","))


@lru_cache(maxsize=1 << 12)
def is_step(name: str) -> bool:
    terms = name_terms(name) - name_terms("global")
    return len(terms) == 1 and terms <= STEPS


def may_be_condition(name: str) -> bool:
    return not is_step(name) and name_terms(name).isdisjoint(METRICS | STATISTICS)


@lru_cache(maxsize=1 << 12)
def is_count(name: str) -> bool:
    """Whether a name says how many samples its record stands for."""
    return bool(terms := name_terms(name)) and terms <= _COUNTS


def base(term: str) -> str:
    """The word of a numbered term: `run` for `run#2`."""
    return term.partition("#")[0]
