import gzip

import pytest

from tests.support.results import entries_of, named, read_file, values

CLEAN = "method,acc,f1\nalpha,0.91,0.88\nbeta,0.87,-0.5\n"
SAVED = {
    "clean": CLEAN,
    "excel": "\ufeffmethod;acc;f1\r\nalpha;0,91;0,88\r\nbeta;0,87;-0,5\r\n;;\r\n",
    "declared": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "padded": CLEAN.replace(",", " , "),
    "old mac": CLEAN.replace("\n", "\r"),
    "quoted": '"method","acc","f1"\n"alpha","0.91","0.88"\n"beta","0.87","-0.5"',
    "quoted commas": 'method,acc,f1\nalpha,"0,91","0,88"\nbeta,"0,87","-0,5"\n',
    "title": "Results of 2025\n\n" + CLEAN,
    "padded title": "Results,,\n,,\n" + CLEAN,
    "comments": "# seeds: 1, 2, 3\n# made by run.py\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n"),
    "empty columns": ",method,acc,f1,\n,alpha,0.91,0.88,\n,beta,0.87,-0.5,\n",
    "R table": '"acc" "f1"\n"alpha" 0.91 0.88\n"beta" 0.87 -0.5\n',
    "R row names": "acc\tf1\nalpha\t0.91\t0.88\nbeta\t0.87\t-0.5\n",
    "missing": CLEAN + "gamma,NA,\n",
    "minus sign": CLEAN.replace("-", "−"),
    "exponents": "method,acc,f1\nalpha,9.1E-01,+.88\nbeta,8.7e-1,-5e-1\n",
}


@pytest.mark.parametrize("name", ["a.csv", "A.TSV", "a.csv.gz"])
@pytest.mark.parametrize("style", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, style, name):
    data = SAVED[style].encode()
    entries = entries_of(tmp_path, name, gzip.compress(data) if name.endswith("gz") else data)
    assert [(entry.context.text, entry.value) for entry in entries] == [
        *(("acc alpha", 0.91), ("f1 alpha", 0.88), ("acc beta", 0.87), ("f1 beta", -0.5))
    ]


def test_pandas_stacked_headers(tmp_path):
    text = ",acc,acc,f1\n,mean,std,mean\nmethod,,,\nalpha,0.91,0.02,0.88\n"
    entries = entries_of(tmp_path, "a.csv", text)
    assert named(entries) == [("acc > mean", 0.91), ("acc > std", 0.02), ("f1 > mean", 0.88)]
    assert entries[0].context.fields == (("method", "alpha"),)


def test_a_first_row_of_labels_is_not_taken_for_a_second_header(tmp_path):
    entries = entries_of(tmp_path, "a.csv", ",acc,f1\nalpha,NA,NA\nbeta,0.5,0.25\n")
    assert named(entries) == [("acc", 0.5), ("f1", 0.25)]


@pytest.mark.parametrize("text", ["0.91,0.88\n0.87,0.5\n", "alpha,0.91,0.88\nbeta,0.87,0.5\n"])
def test_a_table_without_a_header_keeps_its_first_row(tmp_path, text):
    assert values(entries_of(tmp_path, "a.csv", text)) == [0.91, 0.88, 0.87, 0.5]


def test_numbers_can_head_columns(tmp_path):
    entries = entries_of(tmp_path, "a.csv", "method,0.1,0.5\nalpha,0.912,0.853\n")
    assert named(entries) == [("0.1", 0.912), ("0.5", 0.853)]


def test_cells_with_more_than_a_bare_number(tmp_path):
    text = 'name,a,b,c,d,e\nrun 3,85.3%,0.85 ± 0.02,"1,234.5",tensor(0.7),2025-01-02\n'
    entries = entries_of(tmp_path, "a.csv", text)
    assert named(entries) == [
        ("a", 85.3),
        ("b", 0.85),
        ("b > std", 0.02),
        ("c", 1234.5),
        ("d", 0.7),
    ]
    assert entries[0].context.unit == "%"
    assert ("name", "run 3") in entries[0].context.fields


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("0.81+-0.01", [0.81, 0.01]),
        ("0.81 +/-0.01", [0.81, 0.01]),
        ("$0.85\\pm0.02$", [0.85, 0.02]),
        ("\\textbf{91.2\\%}", [91.2]),
        ("4.1 GFLOPs", [4.1]),
        ("0.85 (best)", [0.85]),
        ("p=0.031", [0.031]),
        ("GPT-3.5", []),
        ("2.1.0", []),
    ],
)
def test_a_cell_with_a_unit_a_remark_or_markup(tmp_path, cell, expected):
    assert values(entries_of(tmp_path, "a.csv", f"name,x\na,{cell}\n")) == expected


def test_a_label_that_starts_with_a_decimal_stays_a_label(tmp_path):
    entry = entries_of(tmp_path, "a.csv", "model,acc\n1.5B,0.81\n")[-1]
    assert entry.context.fields == (("model", "1.5B"),)


@pytest.mark.parametrize("between", ["\n", ",,\nTranslation,,\n"])
def test_a_second_table_has_its_own_header(tmp_path, between):
    text = f"name,acc,f1\na,0.5,0.25\n\nb,NA,NA\nc,1,2\n{between}model,BLEU,TER\nd,31.2,44.1\n"
    entries = entries_of(tmp_path, "a.csv", text)
    assert [key for key, _ in named(entries)] == ["acc", "f1", "acc", "f1", "BLEU", "TER"]
    assert entries[-1].locator.line == text.count("\n")


def test_a_seed_is_a_field_and_a_row_is_a_record(tmp_path):
    entry = entries_of(tmp_path, "a.csv", 'note,seed,acc\n"two\nlines",1,0.5\nb,7,0.25\n')[-1]
    assert entry.context.fields == (("note", "b"), ("seed", "7"))
    assert (entry.locator.line, entry.locator.column) == (4, 3)


def test_grouped_digits_beside_a_decimal_comma(tmp_path):
    text = "a;b;c\n1.234,5;1\u00a0234,5;1,234\n"
    assert values(entries_of(tmp_path, "a.csv", text)) == [1234.5, 1234.5, 1.234]


def test_an_ambiguous_comma_is_named(tmp_path):
    entries, warnings = read_file(tmp_path, "a.csv", "name;loss\na;1,234\n")
    assert values(entries) == [1.234]
    assert "1,234 is ambiguous" in warnings[0]


def test_an_open_quote_does_not_swallow_the_rest(tmp_path):
    entries, warnings = read_file(tmp_path, "a.csv", 'name,acc\na,0.5\n"b,0.25\nc,0.75\n')
    assert values(entries) == [0.5, 0.25, 0.75]
    assert "quote in line 3" in warnings[0]


@pytest.mark.parametrize(("rows", "bulk"), [(200, False), (201, True)])
def test_more_than_200_rows_are_bulk(tmp_path, rows, bulk):
    text = "name,acc\n" + '"a\nb",0.5\n\n' * rows
    assert {entry.bulk for entry in entries_of(tmp_path, "a.csv", text)} == {bulk}


def test_a_blank_label_repeats_the_one_above_but_a_total_has_none(tmp_path):
    text = "task,method,acc\nBirds,a,0.1\n\n,b,0.2\n,Total,0.3\n"
    texts = [entry.context.text for entry in entries_of(tmp_path, "a.csv", text)]
    assert texts == ["acc Birds a", "acc Birds b", "acc Total"]
    assert entries_of(tmp_path, "a.csv", "task,acc\nBirds,0.1\n,0.2\n")[1].context.text == "acc"


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("acc;steps\n0,85;12.000\n", [0.85, 12000]),
        ("acc;loss;f1\n0,85;1.234;0.5\n", [0.85, 1.234, 0.5]),
    ],
)
def test_points_group_thousands_only_if_commas_are_the_one_decimal_mark(tmp_path, table, expected):
    assert values(entries_of(tmp_path, "a.csv", table)) == expected
