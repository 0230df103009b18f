import json

import pytest

from annotator.study.blinding.screens import next_items
from annotator.study.exchange.importing import imports
from annotator.study.rounds.teams import set_team
from tests.support.browsers import label_to_the_end
from tests.support.commands import run
from tests.support.factories import A, B, make_person, make_round
from tests.support.pages import signed_in

ITEMS = "id,text,claim\n1,The loss is 0.25.,0.25\n2,The gain is 1.5.,1.5\n3,We reach 91%.,91%\n"
LONG = "id,rater,label\n1,ann,traceable\n2,ann,Wrong Source\n1,bo,wrong_source\n"
WIDE = "Round one;;\r\nID;ann;bo\r\n1;Traceable;wrong source\r\n2;wrong-source;\r\n;;\r\n"
RATINGS = [("1", "ann", A), ("1", "bo", B), ("2", "ann", B)]


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize("ratings", [LONG, WIDE], ids=["long", "wide"])
def test_items_and_ratings_go_in_once(any_desk, ratings):
    files = {"ratings.csv": ratings, "items.csv": ITEMS}
    assert "3 items, 3 labels" in any_desk.load(files)
    assert "No new" in any_desk.load(files)
    assert any_desk.rows("labels", "id", "rater", "label") == RATINGS
    assert any_desk.rows("items", "id", "start", "end") == [
        ("1", 12, 16),
        ("2", 12, 15),
        ("3", 9, 12),
    ]


def test_ratings_alone_are_asked_of_nobody_until_their_text_comes(desk, sqlite_study):
    desk.load({"ratings.csv": LONG})
    person = make_person(sqlite_study)
    assert next_items(sqlite_study, person) == []
    assert "1 item" in desk.load({"items.csv": ITEMS})
    assert sorted(s.snapshot["text"] for s in next_items(sqlite_study, person)) == [
        "0.25",
        "1.5",
        "91%",
    ]
    assert desk.rows("labels", "id", "rater", "label") == RATINGS


def test_importing_again_keeps_the_rounds_team(desk, sqlite_study):
    desk.load({"items.csv": ITEMS})
    inside, outside = make_person(sqlite_study), make_person(sqlite_study, "rater-2")
    set_team(sqlite_study, "imported", [inside.name])
    desk.load({"ratings.csv": LONG})
    assert next_items(sqlite_study, inside) and not next_items(sqlite_study, outside)


def test_a_later_file_divides_ratings_among_rounds_and_adds_scores(any_desk):
    any_desk.load({"ratings.csv": LONG + "3,ann,traceable\n", "s.csv": "id,S\n1,0.5\n2,0\n3,0\n"})
    any_desk.load({"s.csv": "id,round,submission,p\n1,confirmation,x,0.1\n2,dev,y,1\n3,dev,y,1\n"})
    columns = ("id", "round", "rater", "submission", "published_score", "published_p")
    assert any_desk.rows("labels", *columns, options=["--scores"]) == [
        ("1", "confirmation", "ann", "x", 0.5, 0.1),
        ("1", "confirmation", "bo", "x", 0.5, 0.1),
        ("2", "dev", "ann", "y", 0, 1),
        ("3", "dev", "ann", "y", 0, 1),
    ]
    assert "1 item, 1 label" in any_desk.load(
        {"m.csv": "id,round,rater,label\n4,dev,bo,traceable\n"}
    )


@pytest.mark.parametrize(
    ("ratings", "message"),
    [
        (LONG + "3,ann,maybe\n", "ratings.csv, row 5: label is 'maybe'"),
        (LONG + "1,ann,not found\n", "ratings.csv, row 5"),
        (LONG + "4,ann,not found\n", "row 5: no item has the id '4'"),
        (LONG + "3,,not found\n", "row 5: rater is empty"),
        ("id,ann,bo\n1,traceable,tracable\n2,traceable,traceable\n", "row 2: bo is 'tracable'"),
        ("id,ann,bo\n1,yes,no\n", "no text, scores or labels"),
        ("key,rater,label\n1,ann,traceable\n", "needs a column called id"),
        ("id,rater,label\n", "no rows"),
        ("id,rater,label,note\n1,ann,traceable,±\n".encode("cp1252"), "line 2"),
    ],
    ids=range(9),
)
def test_a_refused_file_stores_nothing(desk, sqlite_study, ratings, message):
    assert message in desk.refuse({"items.csv": ITEMS, "ratings.csv": ratings})
    assert desk.rows("items", "id") == []


def test_columns_that_are_not_imported_are_named(desk):
    files = desk.write({"r.csv": "id,ann,bo,spare\n1,traceable,tracable,\n"})
    assert (
        "r.csv: these columns were not imported: bo." in run("import", *files, *desk.study).stderr
    )


def test_a_claim_that_is_not_in_its_text_is_named(desk):
    files = desk.write(
        {"i.csv": "id,round,text,claim\n1,Dev,It is 0.90.,0.9\n2,dev,It is 0.5.,0.5\n"}
    )
    assert "row 2: the claim is not in the text" in run("import", *files, *desk.study).stderr
    assert desk.rows("items", "round", "start") == [("Dev", 6), ("Dev", None)]


def test_the_last_of_an_items_rulings_stands(desk):
    rulings = "id,ruling\n1,traceable\n1,not found\n1,traceable\n"
    desk.load({"items.csv": ITEMS, "ratings.csv": LONG, "rulings.csv": rulings})
    assert ("1", A) in desk.rows("labels", "id", "ruling")


def test_an_interruption_stores_nothing(any_desk, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(imports, "_store_rulings", interrupt)
    assert run(
        "import", *any_desk.write({"i.csv": ITEMS, "r.csv": LONG}), *any_desk.study
    ).exit_code
    assert any_desk.rows("items", "id") == any_desk.rows("history", "id") == []


def test_nothing_in_the_study_is_overwritten(desk):
    desk.load({"items.csv": ITEMS, "ratings.csv": LONG})
    assert "never overwritten" in desk.refuse({"r.csv": "id,rater,label\n1,ann,not found\n"})
    changed = {"items.csv": ITEMS.replace("loss", "cost")}
    assert "another --round" in desk.refuse(changed)
    desk.load(changed, "--round", "second")
    assert "Add a round column" in desk.refuse({"ratings.csv": LONG})
    revised = "id,rater,pass,label\n1,ann,final,not found\n1,ann,first,traceable\n"
    assert "1 label" in desk.load({"r.csv": revised}, "--round", "imported")
    assert ("ann", A, "not-found") in desk.rows("labels", "rater", "first_pass", "label")


def test_sheets_are_named_after_their_files_and_models_are_marked(desk):
    sheet = "id,text,LABEL,notes\n1,It is 0.5.,traceable,seen twice\n2,It is 0.7.,,\n"
    desk.load({"ann.csv": sheet, "bo.csv": sheet, "bot.csv": sheet}, "--model", "bot")
    desk.load({"x.csv": sheet}, "--rater", "cy")
    kinds = [("ann", "person"), ("bo", "person"), ("bot", "model"), ("cy", "person")]
    assert desk.rows("labels", "rater", "rater_kind", "note") == [(*k, "seen twice") for k in kinds]
    assert "no rater 'bt'" in desk.refuse({"bot.csv": sheet}, "--model", "bt")


def test_labels_join_a_round_that_was_drawn_here(desk, sqlite_study):
    make_round(sqlite_study)
    assert "3 labels" in desk.load({"ratings.csv": LONG})
    assert set(desk.rows("labels", "round")) == {("development",)}
    assert "has no item '9'" in desk.refuse({"i.csv": "id,round,text\n9,development,New.\n"})


def test_a_repeated_substring_needs_its_span(desk):
    text = "10.5 then 0.5 then 0.5"
    assert "row 2: '0.5' is ambiguous" in desk.refuse({"a.csv": f"id,text,claim\n1,{text},0.5\n"})
    assert "no span" in desk.refuse({"a.csv": f"id,text,start,end\n1,{text},19,23\n"})
    assert "not '0.7'" in desk.refuse({"a.csv": f"id,text,claim,start,end\n1,{text},0.7,19,22\n"})
    desk.load({"a.csv": "id,text,claim\n1,10.5 then 0.55 then 0.5.,0.5\n"})
    assert desk.rows("items", "start", "end") == [(20, 23)]


def test_the_browser_marks_exactly_the_span(desk, link, browsers):
    spans = [
        ("📈 F1 was 0.91", 9, 13),
        ("Run 1\r\nF1 0.91", 10, 14),
        ("10.5 then 0.5 then 0.5", 19, 22),
    ]
    rows = ({"id": n, "text": t, "start": a, "end": b} for n, (t, a, b) in enumerate(spans))
    desk.load({"items.jsonl": jsonl(*rows)})
    assert desk.rows("items", "text", "start", "end") == sorted(spans, key=str)
    seen = []

    def look(page):
        mark = page.locator("main mark")
        seen.append((mark.evaluate("mark => mark.previousSibling.data"), mark.text_content()))
        return "1"

    label_to_the_end(browsers.sign_in(link()), look)
    assert sorted(seen) == sorted((t[:a].replace("\r", ""), t[a:b]) for t, a, b in spans)


def test_scores_strata_and_names_stay_from_annotators(desk, sqlite_study, make_app):
    item = {
        "id": "IDCANARY",
        "submission": "subcanary",
        "agent": "agentcanary",
        "stratum": "CANARY",
    }
    item |= {
        "text": "Subcanary scores 0.5.",
        "claim": "0.5",
        "S": 0.731942,
        "cand1_score": 0.731942,
    }
    item |= {"cand1_file": "agentcanary/a.json", "cand1_value": "0.501", "cand1_context": "mean"}
    desk.load({"items.jsonl": jsonl(item)})
    client = signed_in(make_app(sqlite_study), sqlite_study)
    url = client.next_item()
    pages = "".join(
        client.get(u).text for u in (url, f"{url}/paper", f"{url}/files", "/label/upcoming")
    )
    assert "0.501" in pages and "0.731942" not in pages and "canary" not in pages.lower()
    assert desk.rows("items", "text") == [("Subcanary scores 0.5.",)]


def test_rubric_levels_are_read_as_numbers(desk):
    rubric = desk.write({"rubric.csv": "id,dimension,weight,levels\nq,d,1,-1|0.5|1\n"})
    desk.load({"v.csv": "submission,item,level\na,q,1\nb,q,1\nc,q,1\n"}, "--rubric", *rubric)
    run("judges", "sample", "levels", "--all", *desk.study)
    rows = (
        f"{name};finding:q;ann;{n}\n" for name, n in zip("abc", ("-1", "0,5", "1.0"), strict=True)
    )
    desk.load({"ann.csv": "submission;criterion;rater;label\n" + "".join(rows)})
    assert desk.rows("labels", "submission", "label") == [("a", "-1"), ("b", "0.5"), ("c", "1")]
