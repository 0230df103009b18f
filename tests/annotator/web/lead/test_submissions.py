import io
import socket
import zipfile
from concurrent.futures import Future
from urllib.parse import urlsplit

import pytest

import whichrun
from annotator.errors import StudyError
from annotator.study.sampling.draw import Sampling, draw_round
from annotator.study.sampling.eligibility import reserve
from annotator.study.submissions import batches
from annotator.study.submissions.catalogue import list_submissions, uploads_folder
from annotator.study.submissions.intake import add_submissions
from annotator.study.submissions.removal import remove_submission
from annotator.web.lead.submissions.batches import RUNNING
from tests.annotator.web.lead.forms import marked, press, rows, soup, words, zipped
from tests.support.examples import EXAMPLES
from tests.support.factories import label_all, label_next, make_person
from tests.support.folders import write_folder
from tests.support.servers import ServerProcess
from tests.support.stored import stored_labels
from tests.support.world import PAPER, run_command, write_submission

LIST = "/lead/submissions/"


def finished(lead):
    lead.application.extensions[RUNNING].result()
    return lead.get(f"{LIST}progress")


def upload(lead, agent="", paper="", **archives):
    files = [(content, f"{name}.zip") for name, content in archives.items()]
    press(lead, lead.get(LIST), "Upload and check", archives=files, agent=agent, paper=paper)
    return {name: outcome for name, outcome, _ in rows(finished(lead), "Outcomes")}


def test_each_archive_is_added_or_named_as_failed_and_leaves_nothing_behind(
    sqlite_study, lead_of, tmp_path
):
    with zipfile.ZipFile(escaping := io.BytesIO(), "w") as archive:
        archive.writestr("../outside.txt", "1")
    escaping.seek(0)
    outcomes = upload(
        lead_of(sqlite_study),
        agent="agent-a",
        broken=io.BytesIO(b"PK"),
        escaping=escaping,
        paperless=zipped(write_folder(tmp_path / "x", {"results.json": {"loss": 0.1}})),
        größe=zipped(write_submission(tmp_path / "inner"), flat=True),
        three=zipped(*(write_submission(tmp_path / name) for name in "abc")),
    )
    added = ["a", "b", "c", "größe"]
    assert {name: outcome.split()[0] for name, outcome in outcomes.items()} == {
        **dict.fromkeys(("broken.zip", "escaping.zip", "paperless"), "failed"),
        **dict.fromkeys(added, "added"),
    }
    stored = list_submissions(sqlite_study, verify=True)
    assert [(s.name, s.agent, s.problem) for s in stored] == [(n, "agent-a", None) for n in added]
    assert sorted(path.name for path in uploads_folder(sqlite_study).iterdir()) == added
    assert list((sqlite_study.folder / "incoming").iterdir()) == []


def test_an_upload_never_replaces_a_submission_and_goes_with_it(sqlite_study, lead_of, tmp_path):
    lead, folder = lead_of(sqlite_study), write_submission(tmp_path / "Run")
    upload(lead, Run=zipped(folder))
    assert upload(lead, Run=zipped(folder))["Run"].startswith("unchanged")
    write_folder(folder, {"run_3/results.json": {"loss": 0.5}})
    assert list(upload(lead, Run=zipped(folder))) == ["Run-2"]
    asked = press(lead, lead.get(LIST), "Remove Run")
    assert "uploaded are deleted" in words(asked) and len(list_submissions(sqlite_study)) == 2
    press(lead, asked, "Remove it")
    assert [row.name for row in list_submissions(sqlite_study)] == ["Run-2"]
    assert [path.name for path in uploads_folder(sqlite_study).iterdir()] == ["Run-2"]


def test_two_papers_in_an_archive_are_two_submissions(sqlite_study, lead_of, tmp_path):
    lead, pair = lead_of(sqlite_study), [write_submission(tmp_path / name) for name in "ab"]
    assert set(upload(lead, pair=zipped(*pair))) == {"a", "b"}
    assert "If they are one, remove both" in words(finished(lead))
    shared = write_folder(tmp_path / "data", {"results.json": {"loss": 0.1}})
    assert set(upload(lead, versions=zipped(*pair, shared))) == {"versions"}


def test_an_upload_that_broke_off_can_be_sent_again_under_its_name(sqlite_study, lead_of, tmp_path):
    write_folder(uploads_folder(sqlite_study) / "run", {"left.json": {"loss": 0.1}})
    archive = zipped(write_submission(tmp_path / "run"))
    assert list(upload(lead_of(sqlite_study), run=archive)) == ["run"]
    assert not (uploads_folder(sqlite_study) / "run" / "left.json").exists()


def test_an_upload_can_name_its_paper_but_none_outside_it(sqlite_study, lead_of, tmp_path):
    lead, folder = lead_of(sqlite_study), write_submission(tmp_path / "run")
    write_folder(folder, {"other/short.md": "# Short\n\nThe accuracy is 0.912.\n"})
    assert upload(lead, paper="other/short.md", run=zipped(folder)) == {"run": "added 1 claim"}
    outside = {"archives": (zipped(folder), "run.zip"), "paper": "../run/paper.tex"}
    assert list(marked(press(lead, lead.get(LIST), "Upload and check", **outside))) == ["paper"]


def test_a_file_that_is_no_archive_is_refused_at_once(sqlite_study, lead_of):
    lead = lead_of(sqlite_study)
    # It is also larger than any other form may be.
    paper = (io.BytesIO(bytes(3_000_000)), "paper.pdf")
    reply = press(lead, lead.get(LIST), "Upload and check", archives=paper, agent="kept")
    assert list(marked(reply)) == ["archives"] and 'value="kept"' in reply.text
    assert "Up to 2.0 GB" in words(reply)


def test_progress_reloads_itself_and_says_when_the_work_broke_off(sqlite_study, lead_of):

    lead = lead_of(sqlite_study)
    batches.begin_batch(sqlite_study, "Rescoring", ["a", "b"])
    assert "broke off at a" in words(lead.get(f"{LIST}progress"))
    lead.application.extensions[RUNNING] = Future()
    page = lead.get(f"{LIST}progress")
    assert "Refresh" in page.headers and "0 of 2 done. Now: a" in words(page)
    assert "stops after this one" in words(press(lead, page, "Stop"))
    batches.rescore_each(sqlite_study, batches.last_batch(sqlite_study), (), lead.person)
    assert batches.last_batch(sqlite_study).done == []


def test_only_someone_signed_in_may_send_the_server_a_large_body(sqlite_study, lead_of):
    def first_reply(path, cookie):
        with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as connection:
            head = f"POST {path} HTTP/1.1\r\nHost: x\r\nCookie: {name}={cookie}\r\n"
            connection.sendall(f"{head}Content-Length: 500000000\r\n\r\n".encode())
            connection.shutdown(socket.SHUT_WR)
            return connection.recv(12)

    lead = lead_of(sqlite_study)
    name = lead.application.config["SESSION_COOKIE_NAME"]
    cookie = lead.get_cookie(name).value
    with ServerProcess(sqlite_study.folder) as server:
        # The server waits for the body, and finds the connection closed.
        assert first_reply(f"{LIST}upload", cookie) == b""
        assert first_reply(f"{LIST}upload", "forged").endswith(b"413")
        assert first_reply(f"{LIST}remove", cookie).endswith(b"413")


def test_the_list_gives_the_counts_that_check_gives_and_sorts_by_them(examples, lead_of, tmp_path):

    add_submissions(examples, [write_folder(tmp_path / "zero", {"paper.tex": PAPER})])
    lead = lead_of(examples)
    listed = rows(lead.get(f"{LIST}?sort=discrepancies"), "Submissions")
    counts = [int(row[3]) for row in listed]
    assert counts == sorted(counts, reverse=True) and counts[0] > counts[-1]
    claims = [c for c in whichrun.check(EXAMPLES[0]).claims if c.role == "result"]
    [row] = [row for row in listed if row[0].startswith(EXAMPLES[0].name)]
    verdicts = ("certified", "unattributed", "untraced")
    assert list(map(int, row[3:7])) == [
        sum(bool(claim.discrepancy) for claim in claims),
        *(sum(c.verdict == verdict and not c.discrepancy for c in claims) for verdict in verdicts),
    ]
    most = lead.get(soup(lead.get(f"{LIST}?sort=discrepancies")).select_one("tbody a")["href"])
    assert "{} certified, {} unattributed, {} untraced".format(*listed[0][4:7]) in words(most)
    first = rows(lead.get(f"{LIST}?sort=caveats"), "Submissions")[0]
    assert first[0].startswith("zero") and first[7] == "no-results"


def test_counts_keep_to_the_seals_and_cost_a_lead_who_labels_their_blindness(examples, lead_of):
    def shown(page):
        return [row[3] if len(row) == 6 else "counts" for row in rows(page, "Submissions")]

    lead, names = lead_of(examples, annotates=True), [path.name for path in EXAMPLES]
    draw_round(examples, "first", Sampling(2, submissions=(names[0],)))
    page = lead.get(f"{LIST}?sort=discrepancies")
    assert shown(page) == ["Sealed for you", *["Hidden"] * 3]
    assert [row[0].split()[0] for row in rows(page, "Submissions")] == names
    assert shown(press(lead, page, "Show the counts")) == ["Sealed for you", *["counts"] * 3]
    # Taking a paper out and adding it again does not clear the record.
    remove_submission(examples, names[1])
    add_submissions(examples, EXAMPLES[1:2])
    draw_round(examples, "second", Sampling(2, submissions=(names[1],)))
    label_all(examples, lead.person)
    assert [label.blind for label in stored_labels(examples)] == [True, True, False, False]


def test_a_preview_shows_a_lead_who_labels_no_count_of_one_paper(examples, lead_of):
    lead = lead_of(examples, annotates=True)
    assert {row[0] for row in rows(lead.get("/lead/draw"), "Strata")} == {"All"}
    one = press(lead, lead.get("/lead/draw"), "Update the preview", submissions="clusters")
    for page in one, lead.get("/lead/triage?submission=clusters"):
        assert "without seeing them" in words(page) and not soup(page).select("table")


def test_what_a_round_or_the_locked_reserve_rests_on_cannot_be_removed(study, tmp_path):
    add_submissions(study, [write_submission(tmp_path / name) for name in "abcd"])
    early, locked = reserve(study, 2)
    assert f"Its folder stays, at {tmp_path / early}" in run_command(study, "remove", early)
    drawn, free = sorted(set("abcd") - {early, locked})
    draw_round(study, "first", Sampling(1, submissions=(drawn,)))
    label_next(study, make_person(study), "A")
    for name, cause in (drawn, "round 'first' has items"), (locked, "reserve has been locked"):
        with pytest.raises(StudyError, match=cause):
            remove_submission(study, name)
    remove_submission(study, free)
    assert {row.name for row in list_submissions(study)} == {drawn, locked}
    assert (tmp_path / free / "paper.tex").is_file()


def test_agents_are_recorded_from_a_table(examples, lead_of):
    lead, table = lead_of(examples), (io.BytesIO(b"Submission;Agent\nclusters;a\n"), "agents.csv")
    assert "no row for" in words(press(lead, lead.get(LIST), "Record", table=table))
    assert [row.name for row in list_submissions(examples) if row.agent == "a"] == ["clusters"]
