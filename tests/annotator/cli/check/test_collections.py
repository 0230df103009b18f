from tests.support.folders import write_folder


def test_a_folder_of_submissions_is_pointed_out(check, make, tmp_path):
    for name in "abc":
        make(f"all/{name}")
    assert "holds 3 folders with a paper" in check(tmp_path / "all").stderr


def test_runs_with_write_ups_beside_a_paper_are_one_submission(check, make, tmp_path):
    for name in "abc":
        make(f"one/run_{name}")
    paper = r"\documentclass{article}\begin{document}The test accuracy is 0.853.\end{document}"
    write_folder(tmp_path / "one", {"latex/main.tex": paper})
    assert "folders with a paper" not in check(tmp_path / "one").stderr
