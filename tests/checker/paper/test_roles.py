import pytest

from checker.paper import read_paper
from tests.support.folders import write_folder

SETTINGS = "| Hyperparameter | Value |\n|---|---|\n| Dropout | 0.25 |\n| Margin | 0.35 |"


@pytest.mark.parametrize(
    ("heading", "text", "role"),
    [
        (
            "Introduction",
            "Wang et al. (2023) showed that voting gains 17.9%.",
            "cited",
        ),
        ("Related work", "About 38% of web labels are wrong (Song et al., 2022).", "cited"),
        ("Introduction", "We improve accuracy by 17.9% on GSM8K (Cobbe et al., 2021).", "result"),
        ("Experimental setup", "We adopt a label smoothing of 0.15.", "setting"),
        ("Experimental setup", SETTINGS, "setting"),
        ("Results", SETTINGS.replace("Hyperparameter", "Metric"), "result"),
        ("Results", "Mixup reaches an accuracy of 0.853.", "result"),
    ],
)
def test_a_number_has_the_role_that_its_place_and_words_give_it(tmp_path, heading, text, role):
    folder = write_folder(tmp_path, {"paper.md": f"# A study\n\n## {heading}\n\n{text}\n"})
    assert {claim.role for claim in read_paper(folder).claims} == {role}
