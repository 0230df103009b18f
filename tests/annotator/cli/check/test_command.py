import csv
import io
import json
import re
import subprocess
import sys

import pytest

from tests.annotator.cli.check.conftest import PAPER, RESULTS

PUBLISHED = ("--scorer", "published")
CONTRACT = ["submission", "file", "line", "text", "value", "kind", "verdict", "score", "p"]


def csv_rows(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_csv_and_json_hold_the_same_rows_as_the_contract_gives_them(check, make):
    folder = make()
    printed = check(folder, *PUBLISHED, "--format", "csv")
    rows = csv_rows(printed)
    assert [[row[name] for name in [*CONTRACT[:7], "source_file"]] for row in rows[:4]] == [
        ["study", "paper.md", "3", "0.853", "0.853", "prose", "certified", "results.json"],
        ["study", "paper.md", "3", "0.444", "0.444", "prose", "unattributed", "results.json"],
        ["study", "paper.md", "3", "12.5", "12.5", "prose", "untraced", ""],
        ["study", "paper.md", "7", "0.912", "0.912", "table", "certified", "results.json"],
    ]
    assert float(rows[0]["p"]) == 1 / 11
    assert "Decoy acceptance 0.0%" in printed.stderr
    listed = json.loads(check(folder, *PUBLISHED, "--format", "json").stdout)
    assert [{k: "" if v is None else str(v) for k, v in row.items()} for row in listed] == rows


def test_the_table_leads_with_what_needs_a_look(check, make):
    table = check(make(), *PUBLISHED, "--show", "claims").stdout
    assert "5 claims: 3 certified (60.0%), 1 unattributed, 1 untraced" in table
    assert (
        table.index("Untraced (1)") < table.index("Unattributed (1)") < table.index("Certified (3)")
    )


def test_a_suspected_misattribution_names_its_rival(check, swapped):
    folder = swapped
    row = csv_rows(check(folder, "--scorer", "rival", "--format", "csv"))[0]
    assert (row["verdict"], row["rival_value"]) == ("unattributed", "0.912")
    assert list(row)[-3:] == ["id", "role", "discrepancy"]
    assert (row["role"], row["discrepancy"]) == ("result", "misattributed")
    assert row["rival_file"] == "results.json" and "0.912" in row["explanation"]
    table = check(folder, "--scorer", "rival", "--show", "claims").stdout
    assert table.index("Discrepancy (2)") < table.index("Certified")


def test_a_seed_is_not_passed_off_as_the_mean(check, make):
    rows = "method,seed,recall\nalpha,1,0.9\nalpha,2,0.924\nbeta,1,0.7\nbeta,2,0.762\n"
    folder = make(**{"results.json": {"test_accuracy": 0.8531}, "seeds.csv": rows})
    printed = " ".join(check(folder, "--show", "claims").stdout.split())
    assert re.search(r"computed mean .*?: seeds.csv", printed)
    assert check(folder, "--format", "html").stdout.count(">computed by whichrun<") == 2


def test_decoy_acceptance_counts_made_up_values_that_would_pass(check, make):
    files = {"paper.md": "# T\n\nThe accuracy is 0.853.\n\nThe loss is 0.25."}
    folder = make(**files, **{"results.json": {"accuracy": 0.860, "loss": 0.25}})
    (summary,) = json.loads(
        check(folder, *PUBLISHED, "--show", "summary", "--format", "json").stdout
    )
    assert (summary["decoy_acceptance"], summary["certified_share"]) == (0.5, 0.5)


@pytest.mark.parametrize(
    ("share", "status"), [("0.6", 0), ("60%", 0), ("0.61", 1), ("60", 2), ("nan", 2)]
)
def test_the_gate(check, make, share, status):
    result = check(make(), *PUBLISHED, "--min-certified", share, status=status)
    assert ("3 of 5 claims are certified" in result.stderr) == (status == 1)


def test_whole_numbers_are_claims_that_the_gate_and_the_shares_leave_out(check, make):
    steps = (
        "\nResults:\n\n| Method | Steps to converge |\n|-|-|\n| Alpha | 4217 |\n| Beta | 3859 |\n"
    )
    folder = make(**{"paper.md": PAPER + steps})
    assert len(csv_rows(check(folder, *PUBLISHED, "--format", "csv"))) == 7
    options = ("--min-certified", "0.6", "--show", "summary", "--format", "csv")
    (row,) = csv_rows(check(folder, *PUBLISHED, *options))
    assert (row["claims"], row["certified_share"], row["whole_numbers"]) == ("5", "0.6", "2")


def test_a_paper_without_claims_says_so_and_does_not_pass_a_gate(check, make):
    folder = make(**{"paper.md": "# Title\n\nNothing was measured."})
    assert "No claims" in check(folder).stdout
    assert check(folder, "--format", "csv").stdout.startswith(",".join(CONTRACT))
    assert "no claims" in check(folder, "--format", "html").stdout
    check(folder, "--min-certified", "0.5", status=1)


def test_files_are_listed_with_reasons_and_can_be_overruled(check, make):
    folder = make(**{"notes.txt": "We think the gain is 12.5%."})

    def read(*options):
        rows = json.loads(check(folder, "--show", "files", "--format", "json", *options).stdout)
        assert len(rows) == 3 and all(row["reason"] for row in rows)
        return [row["path"] for row in rows if row["read"]]

    assert read() == ["results.json"]
    assert read("--include", "notes.txt", "--exclude", "*.json") == ["notes.txt"]
    assert "Not evidence: notes and code (1)" in check(folder, "--show", "files").stdout


def test_the_paper_can_be_named_from_the_folder_or_from_here(check, make, monkeypatch):
    folder = make(**{"drafts/other.md": "# Other\n\nThe test accuracy is 0.85."})
    assert "Took paper.md" in check(folder).stderr
    monkeypatch.chdir(folder.parent)
    for paper in ("drafts/other.md", "study/drafts/other.md"):
        (row,) = csv_rows(check("study", "--paper", paper, "--format", "csv"))
        assert row["file"] == "drafts/other.md"
    monkeypatch.chdir(folder)
    assert csv_rows(check(".", "--format", "csv"))[0]["submission"] == "study"


def test_bad_input_gets_a_message_and_status_2(check, make, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "--paper" in check(tmp_path / "empty", status=2).stderr
    assert "not a folder" in check(tmp_path / "absent", status=2).stderr
    assert "strict, balanced, broad" in check(make(), "--point", "lax", status=2).stderr


def test_ctrl_c_is_not_mistaken_for_a_failed_gate(check, make, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("checker.batch.jobs.check_submission", interrupted)
    assert "Stopped" in check(make(), "--min-certified", "10%", status=130).stderr


def test_markup_control_codes_and_formulas_stay_text(check, make):
    key = "[link=http://x]test[/link]\x1b]0;title\x07 accuracy"
    paper = "# T\n\nThe `[bold]test[/bold]` accuracy :smile: is -0.853."
    folder = make("=1+1", **{"paper.md": paper, "@sum.json": {key: -0.853}})
    table = check(folder, *PUBLISHED, "--show", "claims").stdout
    assert "[bold]test[/bold] accuracy :smile:" in table and "[link=http://x]" in table
    printed = check(folder, *PUBLISHED, "--format", "csv")
    (row,) = csv_rows(printed)
    assert (row["submission"], row["source_file"], row["text"]) == ("'=1+1", "'@sum.json", "-0.853")
    assert not {"\x1b", "\x07"} & set(table + printed.output)
    (row,) = json.loads(check(folder, *PUBLISHED, "--format", "json").stdout)
    assert (row["submission"], row["source_place"]) == ("=1+1", key)


def test_stress_reports_what_each_scorer_catches(check, make):
    folder = make()
    rows = json.loads(check(folder, "--stress", "--format", "json").stdout)
    by_scorer = {r["scorer"]: r for r in rows if (r["fault"], r["kind"]) == ("row", "table")}
    assert by_scorer["rival"]["caught"] == by_scorer["rival"]["kept"] == 2
    assert by_scorer["published"]["caught"] == 0
    assert "another row" in check(folder, "--stress").stdout
    assert "another row" in check(folder, "--stress", "--format", "html").stdout
    assert (folder / "paper.md").read_text() == PAPER
    assert json.loads((folder / "results.json").read_text()) == RESULTS


def test_check_imports_nothing_heavy(make, tmp_path):
    (tmp_path / "meta.csv").write_text("submission,agent\nstudy,a\n")
    script = (
        "import sys; from annotator.cli import main; main(sys.argv[1:], standalone_mode=False); "
        "heavy = {'pandas', 'sklearn', 'statsmodels', 'scipy', 'flask', 'dask'}; "
        "sys.exit(', '.join(heavy & set(sys.modules)) or 0)"
    )
    arguments = ["check", make(), "--meta", tmp_path / "meta.csv", "--format", "html"]
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True)
    assert done.returncode == 0, done.stderr
