"""Values that sum up others in a way that no file stores."""

from random import Random
from statistics import fmean, median, stdev

from tests.checker.scoring.rival.papers import certified, check, table


def test_a_long_table_is_averaged_by_its_numeric_conditions(tmp_path):
    rng = Random(1)
    runs = {(m, d): [rng.random() for _ in range(60)] for m in ("pc", "ges") for d in (10, 20, 50)}
    rows = "".join(f"{m},{d},{value}\n" for (m, d), own in runs.items() for value in own)
    means = {key: f"{fmean(own):.4f}" for key, own in runs.items()}
    lines = (" & ".join([m, *(means[m, d] for d in (10, 20, 50))]) for m in ("pc", "ges"))
    cells = table("Method & d=10 & d=20 & d=50", *lines, caption="Recall")
    found = check(tmp_path, cells, {"r.csv": "algo,d,recall\n" + rows})
    assert certified(found) == list(means.values())


def test_a_long_series_has_a_median_a_spread_and_a_mean_of_its_end(tmp_path):
    rng = Random(2)
    curve = [n + 100 * rng.random() for n in range(300)]
    wanted = [
        f"{own:.2f}" for own in (median(curve), fmean(curve), stdev(curve), fmean(curve[-20:]))
    ]
    text = (
        "The median reward is {}. The mean reward is {} ± {}. "
        "Over the last 20 episodes the reward is {}."
    )
    assert certified(check(tmp_path, text.format(*wanted), {"r.json": {"reward": curve}})) == wanted


def test_records_are_also_weighted_by_their_sizes(tmp_path):
    groups = {"easy": (0.9512, 800), "medium": (0.7034, 150), "hard": (0.3127, 50)}
    files = {"r.json": {name: {"accuracy": value, "n": n} for name, (value, n) in groups.items()}}
    (claim,) = check(tmp_path, "The weighted mean accuracy is 0.8821.", files)
    assert claim.verdict == "certified"
    assert claim.score.entry.computed == "weighted mean over easy, medium, hard"


def test_a_column_of_deviations_follows_the_means_beside_it(tmp_path):
    seeds = {"mixup": (0.84, 0.86, 0.859), "cutout": (0.9, 0.93, 0.906)}
    files = {f"{m}/seed_{n}.json": {"acc": v} for m in seeds for n, v in enumerate(seeds[m])}
    cells = table("Method & Accuracy & SD", "Mixup & 0.853 & 0.0113", "Cutout & 0.912 & 0.0159")
    assert len(certified(check(tmp_path, cells, files))) == 4


def test_the_best_trial_may_be_another_for_each_method(tmp_path):
    scores = {
        "ridge": (0.7014, 0.6532, 0.6217, 0.6109),
        "lasso": (0.7733, 0.7121, 0.6904, 0.6655),
        "forest": (0.8241, 0.8012, 0.7788, 0.7519),
        "boosting": (0.8106, 0.8377, 0.8862, 0.8423),
    }
    rows = "".join(
        f"{m},t{n},{v}\n" for m in scores for n, v in zip("wxyz", scores[m], strict=True)
    )
    lines = (f"{m} & {fmean(own):.4f} & {max(own)}" for m, own in scores.items())
    cells = table("Method & Mean accuracy & Top trial", *lines)
    found = check(tmp_path, cells, {"r.csv": "method,trial,accuracy\n" + rows})
    assert len(certified(found)) == 8


def test_each_group_of_rows_may_have_a_baseline_of_its_own(tmp_path):
    names = "Baseline", "Mixup", "Cutout", "Dropout"
    scores = {"Cars": (0.701, 0.853, 0.912, 0.734), "Pets": (0.412, 0.466, 0.538, 0.497)}
    files = {"r.json": {data: dict(zip(names, own, strict=True)) for data, own in scores.items()}}
    lines = [
        f"{data} & {name} & {value} & {f'{value - own[0]:.3f}' if value != own[0] else '--'}"
        for data, own in scores.items()
        for name, value in zip(names, own, strict=True)
    ]
    found = check(tmp_path, table("Data & Method & Accuracy & Gain", *lines), files)
    assert len(certified(found)) == len(found) == 14


def test_a_standard_error_is_not_set_against_the_stored_deviation(tmp_path):
    files = {"r.json": {"mixup": {"accuracy_mean": 0.8531, "accuracy_std": 0.0312}}}
    text = "Mixup has an accuracy of 0.853 ± {}."
    assert check(tmp_path / "error", text.format("0.014"), files)[1].rival is None
    assert check(tmp_path / "invented", text.format("0.0051"), files)[1].rival == 0.0312
