"""Names and phrases that look like something else."""

import pytest

from tests.checker.scoring.rival.papers import certified, check, table

SPLITS = {"r.json": {"cnn": {"train": {"accuracy": 0.9912}, "test": {"accuracy": 0.8734}}}}


def results(*names):
    values = (0.7014, 0.8531, 0.9124, 0.6648)
    return {"r.json": {name: {"accuracy": v} for name, v in zip(names, values, strict=False)}}


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("After training, the CNN reaches an accuracy of {}.", "0.873", "0.991"),
        ("The CNN trained for 50 epochs has an accuracy of {}.", "0.873", "0.991"),
        ("We train a CNN and obtain {} accuracy.", "0.873", "0.991"),
        ("The CNN has a training accuracy of {}.", "0.991", "0.873"),
        ("The CNN has an accuracy of {} on the training set.", "0.991", "0.873"),
    ],
)
def test_to_train_is_not_the_training_split(tmp_path, sentence, right, wrong):
    assert certified(check(tmp_path / "right", sentence.format(right), SPLITS)) == [right]
    assert certified(check(tmp_path / "wrong", sentence.format(wrong), SPLITS)) == []


@pytest.mark.parametrize(
    ("keys", "labels"),
    [
        (("GCN", "GCN+", "GCN++"), ("GCN", "GCN+", "GCN++")),
        (("resnet", "seresnet", "vit"), ("ResNet", "SE-ResNet", "ViT")),
        (("full", "no_mixup", "no_ema"), ("Full", "$-$ Mixup", "$-$ EMA")),
        (("no_mixup", "no_ema", "no_mixup_no_ema"), ("w/o Mixup", "w/o EMA", "w/o Mixup and EMA")),
        (("baseline", "mixup", "proposed"), ("Baseline", "Mixup", "CalmNet")),
    ],
)
def test_rows_with_awkward_names_are_told_apart(tmp_path, keys, labels):
    def paper(values):
        rows = map("{} & {}".format, labels, values)
        return "\\title{CalmNet: a study}\\maketitle\n" + table("Method & Accuracy", *rows)

    right, wrong = ["0.701", "0.853", "0.912"], ["0.853", "0.912", "0.701"]
    assert certified(check(tmp_path / "right", paper(right), results(*keys))) == right
    assert certified(check(tmp_path / "wrong", paper(wrong), results(*keys))) == []


def test_a_model_that_was_never_run_gets_no_support_from_its_sibling(tmp_path):
    cells = table("Model & Accuracy", "ResNet-18 & 0.701", "ResNet-101 & 0.853")
    assert certified(check(tmp_path, cells, results("resnet18", "resnet50"))) == ["0.701"]


def test_a_metric_that_was_never_recorded_gets_no_support_from_another(tmp_path):
    text = "ViT has an AUC of 0.701, and good accuracy."
    assert certified(check(tmp_path, text, results("vit"))) == []


def test_fedavg_is_no_average(tmp_path):
    files = {"r.csv": "method,seed,accuracy\nfedavg,1,0.7014\nfedavg,2,0.7422\nsgd,1,0.6\n"}
    text = "The best seed of FedAvg has an accuracy of 0.742."
    assert certified(check(tmp_path, text, files)) == ["0.742"]


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        (("full", "no_mixup", "no_mixup_no_ema"), "Removing Mixup moves accuracy from {} to {}."),
        (("ridge", "lasso", "svm"), "Replacing Ridge with Lasso moves accuracy from {} to {}."),
    ],
)
def test_a_change_starts_from_what_was_replaced(tmp_path, keys, sentence):
    right, files = ["0.701", "0.853"], results(*keys)
    assert certified(check(tmp_path / "right", sentence.format(*right), files)) == right
    assert "0.853" not in certified(check(tmp_path / "wrong", sentence.format(*right[::-1]), files))


def test_a_bare_name_does_not_mean_its_variant(tmp_path):
    text = table("Method & Accuracy", "SGD & 0.70", "SGD momentum & 0.85") + "SGD has accuracy "
    files = results("sgd", "sgd_momentum")
    assert "0.701" in certified(check(tmp_path / "right", text + "0.701.", files))
    assert "0.853" not in certified(check(tmp_path / "wrong", text + "0.853.", files))


def test_a_sentence_can_name_one_epoch_of_a_long_curve(tmp_path):
    log = "".join(f"Epoch {n} val_acc: {0.5 + n / 100:.4f}\n" for n in range(1, 31))
    text, files = "At epoch 12, Adam has a validation accuracy of {}.", {"adam.log": log}
    assert certified(check(tmp_path / "right", text.format("0.620"), files)) == ["0.620"]
    assert certified(check(tmp_path / "wrong", text.format("0.800"), files)) == []


@pytest.mark.parametrize(("gain", "follows"), [("0.211", True), ("0.059", False)])
def test_a_column_of_gains_is_derived_from_the_row_that_it_names(tmp_path, gain, follows):
    header = "Method & Accuracy & Gain vs. Ridge"
    cells = table(header, "Ridge & 0.701 & --", "Lasso & 0.853 & 0.152", f"SVM & 0.912 & {gain}")
    found = certified(check(tmp_path, cells, results("ridge", "lasso", "svm")))
    assert found == ["0.701", "0.853", "0.152", "0.912"] + [gain] * follows


def test_a_stored_mean_is_cited_before_one_worked_out(tmp_path):
    files = {f"mixup/seed_{n}.json": {"accuracy": v} for n, v in enumerate((0.84, 0.86, 0.859))}
    files["summary.json"] = {"mixup": {"accuracy": 0.853}}
    (claim,) = check(tmp_path, "Mixup has a mean accuracy of 0.853.", files)
    assert (claim.verdict, claim.score.entry.file) == ("certified", "summary.json")


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("Cutout, which builds on Mixup, has an accuracy of {}.", "0.912", "0.853"),
        ("Using Cutout instead of Mixup gives an accuracy of {}.", "0.912", "0.853"),
        ("Adding Cutout to the baseline gives an accuracy of {}.", "0.912", "0.701"),
        ("Cutout improves on the baseline with an accuracy of {}.", "0.912", "0.701"),
        ("Cutout outperforms the baseline and achieves {} accuracy.", "0.912", "0.701"),
        ("Cutout outperforms the baseline, which has an accuracy of {}.", "0.701", "0.912"),
        ("Averaged over images Mixup has an accuracy of {}.", "0.853", "0.912"),
        ("Without Mixup, the accuracy is {}.", "0.701", "0.853"),
    ],
)
def test_the_nearest_name_is_not_always_the_subject(tmp_path, sentence, right, wrong):
    files = results("baseline", "mixup", "cutout")
    assert certified(check(tmp_path / "right", sentence.format(right), files)) == [right]
    assert certified(check(tmp_path / "wrong", sentence.format(wrong), files)) == []
