import pytest

from checker.evidence import PaperFiles, survey
from checker.facts import read_facts, spreads
from checker.facts.fact import SEED
from tests.support.folders import write_folder

SEEDS = {"mixup": (0.84, 0.86, 0.859), "cutout": (0.9, 0.93, 0.906)}
RUNS = [(method, n, value) for method in SEEDS for n, value in enumerate(SEEDS[method])]


def facts_of(folder, files, run_names=None):
    write_folder(folder, files)
    return read_facts(folder, survey(folder, PaperFiles((), "")), run_names)


@pytest.mark.parametrize(
    "files",
    [
        {f"{method}/seed_{n}.json": {"acc": value} for method, n, value in RUNS},
        {"r.json": {f"{method}_seed{n}": {"acc": value} for method, n, value in RUNS}},
        {"r.json": [{"name": f"{m}-{n}", "method": m, "seed": n, "acc": v} for m, n, v in RUNS]},
    ],
    ids=["files", "keys", "records"],
)
def test_a_seed_is_one_axis_wherever_it_is_named(tmp_path, files):
    facts = facts_of(tmp_path, files)
    (number,) = (n for n, fact in enumerate(facts) if fact.value == 0.86)
    assert facts[number].seed == "seed 1"
    assert [fact.value for fact in facts.siblings(number, SEED)] == list(SEEDS["mixup"])
    (mean,) = (fact for fact in facts if fact.value == pytest.approx(0.853))
    assert mean.entry.computed == "mean over 3 seeds"
    assert spreads(mean)[0].fact.value == pytest.approx(0.01127, abs=1e-5)


def test_an_author_can_name_a_run(tmp_path):
    files = {"run_3/r.json": {"acc": 0.853}, "run_4/r.json": {"acc": 0.912}}
    facts = facts_of(tmp_path, files, {"run_3": "Mixup"})
    assert {facts[n].value for n in facts.named("mixup")} == {0.853}
