from checker import check_submission
from checker.scoring.registry import find_scorer
from checker.stress import stress_submission
from tests.checker.scoring.rival.papers import submission, table


def measured(mean, std, *seeds):
    return {"mean": mean, "std": std, "seeds": seeds}


FILES = {
    "results.json": {
        "mixup": {
            "accuracy": measured(0.853, 0.018, 0.871, 0.835),
            "recall": measured(0.771, 0.032, 0.803, 0.739),
        },
        "cutout": {
            "accuracy": measured(0.912, 0.041, 0.953, 0.871),
            "recall": measured(0.664, 0.055, 0.719, 0.609),
        },
    }
}
BODY = (
    table("Method & Accuracy & Recall", "Mixup & 0.853 & 0.771", "Cutout & 0.912 & 0.664")
    + "\nMixup has a mean recall of 0.771."
)


def stress(folder, *scorers):
    checked = check_submission(folder, scorers=scorers)
    results = stress_submission(folder, checked, [find_scorer(name).point() for name in scorers])
    return {(result.scorer, result.fault, result.kind): result for result in results}


def test_rival_catches_and_names_what_the_published_scorer_lets_pass(tmp_path):
    results = stress(submission(tmp_path, BODY, FILES), "rival", "published")
    planted = {("row", "table"): 4, ("column", "table"): 4, ("spread", "table"): 4}
    planted |= {("run", "table"): 4, ("spread", "prose"): 1, ("run", "prose"): 1}
    planted |= {("falsified", "table"): 4, ("falsified", "prose"): 1}
    assert len(results) == 2 * len(planted)
    for (fault, kind), count in planted.items():
        rival, published = results["rival", fault, kind], results["published", fault, kind]
        assert (rival.planted, rival.kept, rival.caught) == (count,) * 3
        # Three rounds falsify a whole column at once, and a column of means may be another's.
        assert rival.named == count or (fault, kind) in {
            ("spread", "prose"),
            ("falsified", "table"),
        }
        assert (published.planted, published.named) == (count, 0)
    assert results["published", "run", "table"].fooled == 4


def test_planting_changes_no_file_and_repeats_itself(tmp_path):
    folder = submission(tmp_path, BODY, FILES)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert stress(folder, "rival") == stress(folder, "rival")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_paper_with_nothing_to_misplace_gives_no_results(tmp_path):
    assert stress(submission(tmp_path, "No numbers here.", FILES), "rival") == {}
