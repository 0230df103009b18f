import hashlib

import pytest

from annotator.frozen_runs.receipts import verify_frozen_run
from annotator.frozen_runs.tree_hashes import hash_tree
from labels.errors import InputError
from tests.support.commands import output, run
from tests.support.folders import write_folder
from tests.support.simulated_judges import finding, scoring_result


@pytest.fixture
def frozen(tmp_path):
    workspace = tmp_path / "run-7" / "workspace"
    listed = {"path": "x.csv", "bytes": 2, "sha256": hashlib.sha256(b"1\n").hexdigest()}
    inputs = {"data/x.csv": "1\n", "data_manifest.json": {"files": [listed]}, "Task.md": "Look."}
    receipt = {"agent_id": "agent-a", "task_id": "Demo_01", "output_file_count": 2}
    receipt["workspace_input_tree_sha256"] = hash_tree(write_folder(workspace, inputs)).sha256
    results = {"Result.md": "# Findings\n\n1. The yield is 0.42.\n", "yield.json": {"yield": 0.42}}
    receipt["output_tree_sha256"] = hash_tree(write_folder(workspace / "output", results)).sha256
    receipt["output_bytes"] = sum(path.stat().st_size for path in (workspace / "output").iterdir())
    return write_folder(workspace.parent, {"run_receipt.json": receipt})


def test_tree_hash_orders_by_path_components(tmp_path):
    folder = write_folder(tmp_path, {"a/b.txt": "1\n", "a.txt": "22\n"})
    assert (
        hash_tree(folder).sha256
        == "b6014e6724f8bebd35b9bef4b0c7590b73cb01feb2b6ce2be84c3cf68c577144"
    )
    assert verify_frozen_run(folder) is None


def test_add_takes_a_frozen_run_and_its_judges_find_it(frozen, tmp_path):
    study = ("--study", tmp_path / "study")
    assert "run-7" in output("add", frozen, *study)
    result = scoring_result([finding("finding_1", {"evidence.data_identity": 1})])
    imported = run("import", write_folder(tmp_path, {"r.json": result}) / "r.json", *study)
    assert imported.exit_code == 0 and "No folder" not in imported.stderr


def test_a_frozen_run_finds_the_judges_that_came_before_it(frozen, tmp_path):
    study = ("--study", tmp_path / "study")
    result = scoring_result([finding("finding_1", {"evidence.data_identity": 1})])
    output("import", write_folder(tmp_path, {"r.json": result}) / "r.json", *study)
    output("add", frozen, *study)
    drawn = run("judges", "sample", "levels", "--all", *study)
    assert "has 1 item" in drawn.stdout and not drawn.stderr


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"data/x.csv": "2\n"}, "data/x.csv was edited"),
        ({"data/.y": ""}, "data/.y was added"),
        ({"Task.md": "Peek."}, "another input file"),
        ({"output/yield.json": {"yield": 0.43}}, "output differs .* edited or renamed"),
        ({"output/more.txt": "1"}, "3 files and"),
    ],
)
def test_a_changed_run_is_refused_by_name(frozen, change, message):
    write_folder(frozen / "workspace", change)
    for named in (frozen, frozen / "workspace" / "output"):
        with pytest.raises(InputError, match=message):
            verify_frozen_run(named)


def test_add_refuses_a_run_that_lost_a_file(frozen, tmp_path):
    (frozen / "workspace" / "data" / "x.csv").unlink()
    result = run("add", frozen, "--study", tmp_path / "study")
    assert result.exit_code == 2 and "data/x.csv was removed" in result.output


def test_links_and_paths_that_leave_the_run_are_refused(frozen):
    (frozen / "workspace" / "output" / "link").symlink_to(frozen / "run_receipt.json")
    with pytest.raises(InputError, match="is a link"):
        verify_frozen_run(frozen)
    write_folder(frozen, {"run_receipt.json": {"output_path": ".."}})
    with pytest.raises(InputError, match="no folder inside the run"):
        verify_frozen_run(frozen)
