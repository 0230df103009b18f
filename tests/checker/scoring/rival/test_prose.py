import pytest

from tests.checker.scoring.rival.papers import certified, check, table

FILES = {
    "results.json": {
        "baseline": {"accuracy": 0.7014, "recall": 0.6022, "train_seconds": 41.27},
        "mixup": {"accuracy": 0.8531, "recall": 0.7712, "train_seconds": 132.06},
        "cutout": {"accuracy": 0.9124, "recall": 0.6648, "train_seconds": 0.0456},
    }
}


@pytest.mark.parametrize(
    ("sentence", "first", "second"),
    [
        ("Mixup reaches an accuracy of {}, while Cutout reaches {}.", "0.853", "0.912"),
        ("The accuracy is {} for Mixup and {} for Cutout.", "0.853", "0.912"),
        ("Accuracy differs between Mixup ({}) and Cutout ({}).", "0.853", "0.912"),
        ("Mixup and Cutout reach accuracies of {} and {}, respectively.", "0.853", "0.912"),
        ("Cutout beats Mixup in accuracy ({} vs. {}).", "0.912", "0.853"),
        ("Mixup has {} accuracy and {} recall.", "0.853", "0.771"),
        ("Mixup has an accuracy of {} and a recall of {}.", "0.853", "0.771"),
        ("Cutout reaches an accuracy of {}, compared to {} for Mixup.", "0.912", "0.853"),
        ("Mixup raises the accuracy from {} to {}.", "0.701", "0.853"),
        ("Cutout outperforms Mixup, with accuracy {} and recall {}.", "0.912", "0.665"),
    ],
)
def test_each_number_gets_the_words_that_belong_to_it(tmp_path, sentence, first, second):
    right = check(tmp_path / "right", sentence.format(first, second), FILES)
    assert certified(right) == [first, second]
    assert certified(check(tmp_path / "wrong", sentence.format(second, first), FILES)) == []


def test_a_rival_is_named_in_prose(tmp_path):
    (claim,) = check(tmp_path, "Mixup reaches an accuracy of 0.912.", FILES)
    assert (claim.verdict, claim.rival) == ("unattributed", 0.8531)


@pytest.mark.parametrize(
    ("phrase", "value", "off", "calculation"),
    [
        ("a gain of {}", "0.152", "0.157", "difference 0.853 − 0.701"),
        ("a gain of {} percentage points", "15.2", "15.7", "in points"),
        ("a relative gain of {}\\%", "21.6", "22.6", "(0.853 − 0.701) / 0.701"),
        ("or {}$\\times$ as much", "1.22", "1.32", "ratio 0.853 / 0.701"),
    ],
)
def test_a_derived_value_is_shown_with_its_calculation(tmp_path, phrase, value, off, calculation):
    sentence = f"Mixup has an accuracy of 0.853 and the baseline 0.701, {phrase}."
    derived = check(tmp_path / "right", sentence.format(value), FILES)[2]
    assert derived.verdict == "certified"
    assert calculation in derived.score.explanation
    assert check(tmp_path / "off", sentence.format(off), FILES)[2].verdict == "untraced"


def test_nothing_is_derived_from_a_misattributed_value(tmp_path):
    sentence = "Mixup has an accuracy of 0.912 and the baseline 0.701, a gain of 0.211."
    assert certified(check(tmp_path, sentence, FILES)) == ["0.701"]


def test_a_gain_is_derived_from_the_table_cells_that_the_sentence_names(tmp_path):
    cells = table("Method & Accuracy", "Baseline & 0.701", "Mixup & 0.853", "Cutout & 0.912")
    sentence = "Mixup improves the accuracy over the baseline by {}\\%."
    assert "21.6" in certified(check(tmp_path / "a", cells + sentence.format(21.6), FILES))
    assert "30.1" not in certified(check(tmp_path / "b", cells + sentence.format(30.1), FILES))


@pytest.mark.parametrize(("gap", "follows"), [("21.1", True), ("5.9", False)])
def test_a_gap_is_between_the_subject_and_what_it_is_compared_with(tmp_path, gap, follows):
    rows = "Baseline & 0.701 & 0.602", "Mixup & 0.853 & 0.771", "Cutout & 0.912 & 0.665"
    text = f"Cutout is {gap} points more accurate than the baseline."
    found = check(tmp_path, table("Method & Accuracy & Recall", *rows) + text, FILES)
    assert (gap in certified(found)) == follows


def test_a_column_of_gains_or_averages_is_derived_from_its_row(tmp_path):
    rows = "Metric & Baseline & Mixup & Gain", "Accuracy & 0.701 & 0.853 & 0.152"
    assert len(certified(check(tmp_path / "gain", table(*rows), FILES))) == 3
    rows = "Metric & Baseline & Mixup & Average", "Accuracy & 0.701 & 0.853 & 0.777"
    assert len(certified(check(tmp_path / "mean", table(*rows), FILES))) == 3


def test_a_change_of_unit_is_followed(tmp_path):
    text = "Mixup has a training time of 2.20 minutes. Cutout has a training time of 45.6 ms."
    assert certified(check(tmp_path, text, FILES)) == ["2.20", "45.6"]


@pytest.mark.parametrize("path", ["mixup/run_{}/r.json", "mixup/trial{}.json", "mixup_{}.json"])
def test_numbered_runs_are_averaged(tmp_path, path):
    files = {path.format(n): {"acc": value} for n, value in enumerate((0.84, 0.86, 0.859))}
    (claim,) = check(tmp_path, "Mixup has a mean accuracy of 0.853.", files)
    assert claim.verdict == "certified"
    assert [entry.value for entry in claim.score.entry.inputs] == [0.84, 0.86, 0.859]


def test_spelled_out_names_find_their_keys(tmp_path):
    files = {"results.json": {"mse": {"mean": 0.274, "stderr": 0.012}, "auc": 0.931}}
    text = "The mean squared error is 0.274, with a standard error of 0.012."
    assert certified(check(tmp_path, text, files)) == ["0.274", "0.012"]


def test_a_nested_list_item_takes_its_subject_from_the_item_above(tmp_path):
    text = (
        "\\begin{itemize}\\item Mixup \\begin{itemize}\\item Accuracy: 0.853 \\item Recall: 0.665"
        "\\end{itemize}\\end{itemize}"
    )
    assert certified(check(tmp_path, text, FILES)) == ["0.853"]


def test_neighbours_say_which_of_two_unnamed_quantities_is_meant(tmp_path):
    pairs = {"x0": (0.874, 0.912), "k_pos": (0.381, 0.402), "k_neg": (0.623, 0.655)}
    files = {"r.json": {name: {"dv": a, "dq": b} for name, (a, b) in pairs.items()}}
    text = "The sensitivities are largest for x0 (0.87), then k neg (0.62) and k pos (0.38)."
    assert certified(check(tmp_path, text, files)) == ["0.87", "0.62", "0.38"]


def test_a_match_that_chance_cannot_explain_needs_no_name(tmp_path):
    files = {"fit.json": {"wamp": 11.4312}}
    assert certified(check(tmp_path, "Write amplification is 11.43.", files)) == ["11.43"]


@pytest.mark.parametrize("printed", ["0.853", "0.912"])
def test_a_repeated_gain_has_the_verdict_of_its_calculation(tmp_path, printed):
    cells = table(
        "Method & Accuracy & Recall", "Baseline & 0.701 & 0.602", f"Mixup & {printed} & 0.771"
    )
    gain = f"{(float(printed) - 0.701) / 0.00701:.1f}"
    text = f"Augmentation gives a relative accuracy gain of {gain}\\%.\n\n{cells}\n\n"
    text += (
        f"Mixup has an accuracy of {printed} and the baseline 0.701, a relative gain of {gain}\\%."
    )
    first, last = (own for own in check(tmp_path, text, FILES) if own.text == gain)
    assert (first.verdict, first.rival) == (last.verdict, last.rival)
    assert (first.verdict == "certified") == (printed == "0.853") != bool(first.rival)


@pytest.mark.parametrize(
    ("key", "value", "phrase", "printed"),
    [
        ("latency_us", 913.2, "a latency of {} ms", "0.913"),
        ("latency_minutes", 152.4, "a latency of {} hours", "2.54"),
        ("strength", 304.6, "a strength of {} MPa", "0.305"),
        ("memory", 132_958_000, "a memory of {} MB", "126.8"),
        ("throughput", 224_612, "a throughput of {} thousand", "224.6"),
    ],
)
def test_metric_prefixes_are_followed(tmp_path, key, value, phrase, printed):
    text = f"Mixup has {phrase.format(printed)}."
    assert certified(check(tmp_path, text, {"r.json": {"mixup": {key: value}}})) == [printed]


@pytest.mark.parametrize(
    "sentence",
    [
        "Cutout is right on 17 (87.2\\%) of the hard accuracy tests.",
        "With an accuracy like that of Cutout, the prevalence is 0.872.",
        "The accuracy is 0.872.",
    ],
)
def test_a_number_of_another_or_an_open_kind_is_not_accused(tmp_path, sentence):
    assert [own.rival for own in check(tmp_path, sentence, FILES)] == [None]


def test_a_number_close_to_the_one_thing_that_it_names_is_contradicted(tmp_path):
    (claim,) = check(tmp_path, "Cutout has an accuracy of 0.872.", FILES)
    assert (claim.score.discrepancy, claim.rival) == ("contradicted", 0.9124)


@pytest.mark.parametrize(("share", "follows"), [("33.8", True), ("35.8", False)])
def test_a_share_is_worked_out_from_a_count_and_its_total(tmp_path, share, follows):
    files = {"r.json": {"n_frames": 1737, "positives": {"attack": 587, "sniffing": 231}}}
    found = check(tmp_path, f"Attack has a prevalence of {share}\\%.", files)
    assert certified(found) == [share] * follows
