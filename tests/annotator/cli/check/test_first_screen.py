from pathlib import Path

from tests.annotator.cli.check.conftest import ENSEMBLES

CHECKOUT = Path(__file__).resolve().parents[4]


def test_a_sound_paper_takes_a_few_lines_and_passes_the_gates(check):
    screen = check(
        ENSEMBLES.with_name("scalers"), "--fail-on=discrepancy", "--fail-on=caveat"
    ).stdout
    assert "No discrepancy found" in screen and len(screen.splitlines()) <= 5


def test_no_results_is_said_first_and_not_as_a_share(check, make):
    folder = make()
    (folder / "results.json").unlink()
    screen = check(folder).stdout
    assert screen.splitlines()[2].startswith("Caveat, no-results") and "certified" not in screen
    page = check(folder, "--format", "html").stdout
    assert page.index("Caveat, no-results") < page.index('class="paper"')
