"""Ratings as other tools export them and as people lay them out. Two raters give κ = 0.5."""

import json

import pytest

from labels.io.ratings.sources import read_ratings
from tests.support.commands import output, refusal
from tests.support.folders import write_folder

T, W = "traceable", "wrong-source"
GIVEN = {"one": [T, T, W, W], "two": [T, W, W, W]}
ANSWERS = [(n, rater, own[n]) for n in range(4) for rater, own in GIVEN.items()]


def lines(rows):
    return "".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows)


def choice(label, control="verdict_given"):
    return {"from_name": control, "type": "choices", "value": {"choices": [label]}}


def label_studio(author=lambda rater: rater, more=()):
    def annotations(n):
        given = [
            {"completed_by": author(rater), "result": [choice(own[n]), *more]}
            for rater, own in GIVEN.items()
        ]
        return [*given, {"completed_by": author("one"), "was_cancelled": True, "result": []}]

    tasks = [
        {"id": n, "data": {"text": f"Claim {n}", "label": T}, "annotations": annotations(n)}
        for n in range(4)
    ]
    return json.dumps([*tasks, {"id": 9, "data": {"text": "Not begun"}, "annotations": []}])


def prodigy(n, rater, label, answer="accept"):
    hashes = {"_input_hash": -n - 1, "_task_hash": f"{n}{rater}", "_annotator_id": rater}
    return {"text": f"Claim {n}", "options": [], "accept": [label], "answer": answer, **hashes}


def doccano(rater):
    rows = enumerate([*([label] for label in GIVEN[rater]), []])
    return lines({"id": n, "text": f"Claim {n}", "label": own, "Comments": []} for n, own in rows)


def form(header, *leads):
    rows = (f"{lead},{','.join(own)}" for lead, own in zip(leads, GIVEN.values(), strict=True))
    return lines([header, *rows])


NOTE = {"from_name": "why", "type": "textarea", "value": {"text": ["Run 2"]}}
EXPORTS = {
    "label studio": {"a.json": label_studio()},
    "label studio, with people and more controls": {
        "a.json": label_studio(
            lambda rater: {"id": 1, "email": f"{rater}@example.org"}, [NOTE, choice("sure", "how")]
        )
    },
    "label studio csv": {
        "a.csv": lines(
            ["annotation_id,annotator,choice,id,lead_time"]
            + [f"{n}{rater},{rater},{label},{n},4.2" for n, rater, label in ANSWERS]
        )
    },
    "label studio json-min": {
        "a.json": json.dumps(
            [{"id": n, "annotator": r, "answer": {"choices": [label]}} for n, r, label in ANSWERS]
        )
    },
    "prodigy": {
        "a.jsonl": lines([*(prodigy(*given) for given in ANSWERS), prodigy(0, "x", W, "ignore")])
    },
    "doccano": {f"{rater}.jsonl": doccano(rater) for rater in GIVEN},
    "google forms": {"a.csv": form("Timestamp,Your name,1,2,3,4", "3/4/2025,one", "3/5/2025,two")},
    "an anonymous grid": {"a.csv": form("Zeitstempel,Q [a],Q [b],Q [c],Q [d]", "10:11", "10:12")},
    "microsoft forms": {
        "a.csv": form(
            "ID,Start time,Completion time,Email,Name,a,b,c,d",
            *(f"{n},10:11,10:12,anonymous," for n in (1, 2)),
        )
    },
    "one question under each item": {
        "a.csv": form("Timestamp,Name,Label,Label,Label,Label", "10:11,one", "10:12,two")
    },
    "label studio, with a control called verdict": {
        "a.json": label_studio().replace("verdict_given", "verdict")
    },
    "label studio, with a model's guess among the fields": {
        "a.json": label_studio().replace('"label"', '"guess"')
    },
    "a form with its time moved": {"a.csv": form("Name,Timestamp,a,b,c,d", "one,9:11", "two,9:12")},
    "raters in rows": {"a.csv": form("Annotator,a,b,c,d", "one", "two")},
    "no id": {"a.csv": lines(["one,two", *map(",".join, zip(*GIVEN.values(), strict=True))])},
}


def agreement(tmp_path, files, *options):
    found = output("agree", write_folder(tmp_path / "in", files), *options, "--format", "json")
    rows = [row for row in json.loads(found) if row.get("labels", "all") == "all"]
    return {row["metric"]: row["value"] for row in reversed(rows)}


@pytest.mark.parametrize("files", EXPORTS.values(), ids=EXPORTS)
def test_every_export_is_measured_and_imported_alike(tmp_path, files):
    assert agreement(tmp_path, files)["kappa"] == pytest.approx(0.5)

    output("import", tmp_path / "in", "--study", tmp_path / "study")
    stored = json.loads(output("export", "--format", "json", "--study", tmp_path / "study"))
    assert sorted(row["label"] for row in stored) == [T] * 3 + [W] * 5
    assert len({row["id"] for row in stored}) == 4
    assert len({row["rater"] for row in stored}) == 2
    assert {row["note"] for row in stored} <= {"", "Run 2"}


@pytest.mark.parametrize("files", EXPORTS.values(), ids=EXPORTS)
def test_an_export_may_have_labels_of_its_own(tmp_path, files):
    own = {name: text.replace(T, "Pass").replace(W, "Fail") for name, text in files.items()}

    assert agreement(tmp_path, own, "--labels", "pass,fail")["kappa"] == pytest.approx(0.5)


def test_label_studios_stars_are_their_numbers(tmp_path):
    rows = [
        {"id": n, "annotator": rater, "stars": [{"rating": 5 if label == T else 1}]}
        for n, rater, label in ANSWERS
    ]

    found = agreement(tmp_path, {"a.json": json.dumps(rows)}, "--labels", "1,5")

    assert found["kappa"] == pytest.approx(0.5)


def test_two_anonymous_forms_have_different_raters(tmp_path):
    files = {f"{name}.csv": form("Timestamp,a,b,c,d", "10:11", "10:12") for name in "xy"}

    assert read_ratings([write_folder(tmp_path, files)]).frame["rater"].nunique() == 4


@pytest.mark.parametrize(
    "table",
    [
        "id,a,b\n1,0,0\n2,0,1\n3,1,1\n4,1,1\n",
        "a,b\n0,0.0\n0,1.0\n1,1.0\n1,1.0\n",
        "id,a,b\n1,-1,-1\n2,-1,1\n3,1,+1\n4,1,1\n",
        "doc,a,b,year\n1,1,1,2024\n2,1,2,2024\n3,2,2,2025\n4,2,2,2025\n",
        "id,a,b\n1,A,a\n2,A,A-\n3,A-,A-\n4,A-,A-\n",
        "id,rater,label\n1,a,no\n1,b,No\n2,a,no\n2,b,yes\n3,a,yes\n3,b,yes\n4,a,yes\n4,b,yes\n",
    ],
)
def test_codes_are_found_in_the_table(tmp_path, table):
    assert agreement(tmp_path, {"a.csv": table})["kappa"] == pytest.approx(0.5)
    assert "The labels were taken to be" in output("agree", tmp_path / "in")


def test_a_rater_whose_codes_pandas_wrote_as_decimals_counts(tmp_path):
    table = "id,r1,r2,r3\n1,0,0,1.0\n2,1,1,0.0\n3,1,1,\n4,0,0,1.0\n5,2,2,0.0\n6,2,2,1.0\n"

    found = agreement(tmp_path, {"a.csv": table}, "--labels", "0,1,2")

    assert found["alpha"] == pytest.approx(0.1489, abs=1e-4)


def test_codes_are_imported_as_the_labels_that_they_stand_for(tmp_path):
    folder = write_folder(tmp_path / "in", {"a.csv": "id,a,b\n1,1,2.0\n2,2,\n"})
    command = ("import", folder, "--study", tmp_path / "study")

    assert "give --codes" in refusal(*command)
    assert "row 3: a is '2'" in refusal(*command, "--codes", "1=traceable,3=not-found")
    output(*command, "--codes", "1=Traceable,2=wrong source")

    stored = json.loads(output("export", "--format", "json", *command[2:]))
    assert {(row["id"], row["rater"], row["label"]) for row in stored} == {
        ("1", "a", T),
        ("1", "b", W),
        ("2", "a", W),
    }


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.json": label_studio(more=[choice(T, "second")])}, "has labels in the columns"),
        ({"a.json": label_studio().replace('"result"', '"other"')}, "not as the tool exports"),
        ({"a.jsonl": lines([prodigy(0, "a", T), prodigy(0, "b", T) | {"accept": [T, W]}])}, W),
        ({"a.json": label_studio(more=[choice(T)])}, "parts of an item"),
        (
            {"a.jsonl": lines([{"_task_hash": 1, "answer": "accept", "_view_id": "ner_manual"}])},
            "parts of an item",
        ),
        (
            {"a.csv": f"annotation_id,annotator,choice,id,label\n1,a,{T},1,{T}\n2,b,{W},1,{T}\n"},
            "never differ on label",
        ),
        (
            {"a.jsonl": doccano("one"), "b.jsonl": doccano("two").replace("Claim 2", "Other")},
            "id '2' has another text",
        ),
        ({"a.csv": "Timestamp,a,Sure?,b,Sure?\n1,yes,4,no,4\n2,no,5,no,3\n"}, "several scales"),
        ({"a.csv": "id,a,b\n1,none,minor\n2,minor,major\n3,major,major\n"}, "a label or not"),
        ({"a.csv": "id,a,b\n1,+,-\n2,+,+\n3,-,-\n"}, "a label or not"),
        ({"a.csv": "id,a,b\n1,0,#REF!\n2,0,1\n3,1,1\n"}, "row 2: '#REF!' may be a label"),
        ({"a.csv": "id,a,b\n1,0,0\n2,0,1\n3,1,1\nTotal,1,2\n"}, "row of totals"),
        ({"a.csv": f"{T},{W}\n{T},{T}\n"}, "Add a header"),
        ({"a.csv": "id,a,b,c,d\n1,0,0,x,x\n2,0,1,x,y\n3,1,1,y,y\n"}, "The labels are"),
        ({"a.csv": form("Timestamp,Name,1,2,3,4", "1,x", "2,y") + f"3,x,{W}\n"}, "Keep one"),
        ({f"{n}.csv": f"id,rater,label\n1,a,{n}\n" for n in (T, W)}, "two labels by 'a'"),
    ],
)
def test_what_could_be_misread_is_refused(tmp_path, files, message):
    assert message in refusal("agree", write_folder(tmp_path, files))
