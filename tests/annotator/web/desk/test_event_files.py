"""TensorBoard puts the host in a file's name, which no view may show."""

from pathlib import Path

from annotator.study.blinding.screens import next_items
from tests.checker import evidence
from tests.support.folders import write_folder
from tests.support.pages import signed_in
from tests.support.world import run_command

WRITTEN = Path(evidence.__file__).parent / "written_by_tools" / "tensorboard"
PAPER = """# Mixing

## Results

| Method | Val accuracy | Test accuracy |
|---|---|---|
| Baseline | 0.6404 | 0.812 |
| Mixup | 0.655 | 0.834 |
"""


def test_the_host_is_in_no_entry_grid_hit_or_list(make_app, sqlite_study, tmp_path):
    study, folder = sqlite_study, tmp_path / "submission"
    write_folder(folder, {"paper.md": PAPER})
    for events in WRITTEN.glob("*/events.*"):
        (run := folder / events.parent.name).mkdir()
        for seed in range(2):
            name = f"events.out.tfevents.17{seed}.zqlab-{seed}.zqsite.edu.35.0"
            (run / name).write_bytes(events.read_bytes())
    run_command(study, "add", str(folder))
    run_command(study, "sample", "first")
    client = signed_in(make_app(study), study)
    urls = [f"/label/items/{screen.id}" for screen in next_items(study, client.person, 4)]
    for url in *urls, f"{urls[0]}/files", f"{urls[0]}/search?q=accuracy":
        page = client.get(url).text
        assert "[withheld].35.0" in page
        assert "zqlab" not in page
        assert "zqsite" not in page
    assert "No entry matches" in client.get(f"{urls[0]}/search?q=zqsite").text
