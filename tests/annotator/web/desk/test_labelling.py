"""Labelling over HTTP, as a browser without JavaScript does it, on both databases."""

import re
from concurrent.futures import ThreadPoolExecutor

from annotator.study.raters.people import deactivate
from annotator.study.rounds.guides import edit_guide
from annotator.study.rounds.oversight import close_round, send_back
from annotator.web.prose import markdown
from tests.annotator.web.stored import stored_labels
from tests.support.factories import A, B, C, make_round
from tests.support.pages import JSON, field, signed_in


def pressed(page):
    return re.findall(r'value="([^"]+)"[^>]*aria-pressed="true"', page)


def test_a_submission_sent_again_in_turn_or_at_once_is_stored_once(app, study):
    make_round(study)
    client = signed_in(app, study)
    url, form = client.next_item(), {"label": B, "csrf_token": client.csrf_token()}
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: client.post(url, data=form, headers=JSON), range(4)))
    replies.append(client.post(url, data=form, headers=JSON))
    assert [reply.json["progress"]["development"]["done"] for reply in replies] == [1] * 5
    assert stored_labels(study, "revision") == [("rater-1", "1", B, 1)]


def test_a_stale_form_is_refused_and_shows_what_was_typed(app, study):
    make_round(study)
    client = signed_in(app, study)
    url = client.label(A)
    reply = client.submit(url, label=B, replaces=0, note="my <b>note")
    assert reply.status_code == 409 and "my &lt;b&gt;note" in reply.text
    assert stored_labels(study) == [("rater-1", "1", A)]


def test_undo_walks_back_and_a_revision_keeps_the_first_pass(app, study):
    make_round(study)
    client = signed_in(app, study)
    first, second = client.label(A), client.label(C)
    assert client.get("/label/undo").location == second
    assert client.get(f"/label/undo?from={second.split('/')[-1]}").location == first
    assert pressed(client.get(first).text) == [A]
    client.label(B, first, reason="Misread the row.")
    client.label(A, first)
    assert [row[2:] for row in stored_labels(study, "reason") if row[1] == "1"] == [
        (A, ""),
        (B, "Misread the row."),
        (A, ""),
    ]
    assert "2 of 3" in client.get(client.next_item()).text


def test_a_new_sign_in_resumes_and_no_item_comes_twice(app, study):
    make_round(study, items=10)
    before, after = signed_in(app, study), signed_in(app, study)
    urls = [client.label(A) for client in [before] * 4 + [after] * 6]
    assert len(set(urls)) == 10
    assert "All done" in after.get("/label/").text


def test_a_detail_is_kept_only_with_the_label_that_it_belongs_to(app, study):
    make_round(study)
    client = signed_in(app, study)
    for label in A, B, C:
        client.label(label, support="a.json: f1 = 0.9", kind="run", tags=["derived"], note="x\r\ny")
    assert [row[3:] for row in stored_labels(study, "detail", "tags", "note")] == [
        (detail, ["derived"], "x\ny") for detail in ("a.json: f1 = 0.9", "run", "")
    ]


def test_an_item_left_for_later_is_offered_at_the_end(app, study):
    make_round(study, items=2)
    client = signed_in(app, study)
    later = client.next_item()
    client.submit(later, defer="yes", flag="on", note="Which table?")
    assert client.label(A) != later
    assert later in client.get("/label/").text
    assert re.search(r"flagged.*left for later.*Which table", client.get("/my-labels/").text, re.S)
    client.label(C, later, was_flagged="")
    assert "flagged" not in client.get("/my-labels/").text


def test_practice_shows_the_leads_answer_only_after_ones_own(app, study):
    make_round(study, practice=1)
    client = signed_in(app, study)
    url = client.next_item()
    assert "Why." not in client.get(url).text + client.get("/label/upcoming").text
    page = client.submit(url, label=B).text
    assert "You chose Wrong source" in page and "Traceable.</b>" in page and "Why." in page


def test_a_changed_guide_is_shown_before_the_next_label(app, study):
    make_round(study)
    client = signed_in(app, study)
    client.label(A)
    edit_guide(study, "# Rules\n\nA <script>new</script> rule.", summary="Bounds are stricter.")
    assert client.get("/label/upcoming").json["guide_changed"]
    news = client.get("/label/", follow_redirects=True).text
    assert "Bounds are stricter." in news and "<ins>" in news and "<script>new" not in news
    page = client.submit("/guide/", round="development", version=field(news, "version")).text
    client.label(B, guide_version=field(page, "guide_version"))
    assert [row[3] for row in stored_labels(study, "guide_version")] == [1, 2]


def test_an_item_sent_back_comes_next_with_the_comment(app, study):
    make_round(study)
    client = signed_in(app, study)
    url = client.label(A)
    send_back(study, "development", "1", "rater-1", "Look at run 4.")
    assert client.next_item() == url
    assert "Look at run 4." in client.get(url).text
    client.label(A)
    assert client.next_item() != url


def test_a_closed_round_shows_its_labels_and_takes_none(app, study):
    make_round(study, items=1)
    client = signed_in(app, study)
    url = client.label(A)
    close_round(study, "development")
    assert "This round is closed" in client.get(url).text
    assert client.submit(url, label=B, replaces=1, headers=JSON).json["final"]
    assert stored_labels(study) == [("rater-1", "1", A)]


def test_another_persons_item_is_out_of_reach(app, study):
    make_round(study)
    url, other = signed_in(app, study).next_item(), signed_in(app, study, "rater-2")
    for page in "", "/paper", "/files", "/files/1", "/search?q=1":
        assert other.get(url + page).status_code == 404
    assert other.submit(url, label=A).status_code == 404
    assert stored_labels(study) == []


def test_five_people_at_once_give_each_item_exactly_two_raters(app, study):
    make_round(study, items=10, raters=2)
    clients = [signed_in(app, study, f"rater-{n}") for n in range(5)]

    def work(client):
        while queue := client.get("/label/upcoming").json["upcoming"]:
            client.label(A, f"/label/items/{queue[0]}")

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(work, clients))
    pairs = [(item, rater) for rater, item, _ in stored_labels(study)]
    assert len(set(pairs)) == 20
    assert sorted(int(item) for item, _ in pairs) == sorted([*range(1, 11)] * 2)


def test_items_fetched_ahead_return_to_the_pool_when_a_rater_leaves(app, study):
    make_round(study, items=5, raters=1)
    leaver, other = signed_in(app, study), signed_in(app, study, "rater-2")
    assert len(leaver.get("/label/upcoming").json["upcoming"]) == 5
    leaver.label(A), leaver.label(A)
    late = leaver.next_item()
    deactivate(study, "rater-1")
    for _ in range(3):
        other.label(B)
    signed_in(app, study).label(A, late)
    counted = [(item, label) for _, item, label, counts in stored_labels(study, "counts") if counts]
    assert sorted(counted) == list(zip("12345", (A, A, B, B, B), strict=True))


def test_nonsense_in_a_form_or_an_address_is_refused_or_ignored(app, study):
    make_round(study)
    client = signed_in(app, study)
    url, huge = client.next_item(), "9" * 30
    for form in (
        {},
        {"label": "maybe"},
        {"label": A, "tags": "x"},
        {"label": A, "note": "x" * 30_000},
    ):
        assert client.submit(url, **form).status_code == 400
    client.label(A, seconds="nan", guide_version=huge, replaces=huge, note="a\0b")
    for address in (
        f"/my-labels/?page={huge}",
        "/my-labels/?round=%00&page=x",
        f"{url}/search?page=-1",
    ):
        assert client.get(address).status_code == 200
    for address in "/label/items/%00", "/guide/?round=%00":
        assert client.get(address).status_code == 404
    assert stored_labels(study, "seconds", "guide_version") == [("rater-1", "1", A, None, 1)]


def test_markdown_cannot_bring_markup_scripts_or_other_hosts():
    html = markdown("### A\n<b>x</b> [y](javascript:z) ![i](http://a.test/i.png)\n\n|h|\n|-:|\n|1|")
    assert html.startswith("<h2>A</h2>")
    assert not re.search(r"<b>|href=\"javascript|<img|style=", html)


def test_without_a_script_marks_are_kept_between_views_and_dropped_only_after_asking(app, study):
    make_round(study)
    client = signed_in(app, study)
    url, source, correct = (
        client.next_item(),
        "a.json: run 2 = 0.001",
        "a.log, line 3: “run 1: 0.25”",
    )
    page = client.submit(url, keep="yes", support=source, note="Swapped?").text
    assert field(page, "support") == source and "Swapped?" in page
    form = {"support": source, "correct_entry": correct, "asked": ""}
    page = client.submit(url, label=A, **form).text
    assert (field(page, "asked"), field(page, "correct_value"), stored_labels(study)) == (
        A,
        "0.25",
        [],
    )
    client.label(B, url, **form)
    client.label(A, url, **{**form, "asked": A})
    assert [row[2:] for row in stored_labels(study, "detail", "origin", "correct_value")] == [
        (B, "", source, 0.25),
        (A, source, "", None),
    ]


def test_a_typed_value_is_read_as_people_write_it_or_refused(app, study):
    typed = {"0,862": 0.862, " 86.2 %": 86.2, "−1.5e-3": -0.0015, ".5": 0.5, "1234": 1234, "0": 0}
    make_round(study, items=len(typed))
    client = signed_in(app, study)
    for text in "1,234", "1,234.5", "about 3", "nan", "1e999":
        reply = client.submit(client.next_item(), label=C, correct_value=text)
        assert reply.status_code == 400 and text in reply.text
    for text in typed:
        client.label(C, correct_value=text)
    assert [row[3] for row in stored_labels(study, "correct_value")] == list(typed.values())
