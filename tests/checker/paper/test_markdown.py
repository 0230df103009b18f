import pytest

from tests.support.papers import labels, markdown, source_at, values

PLAIN = "| M | A | B |\n|---|--:|:-:|\n| X | 0.1 | 0.853 |\n"


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (PLAIN, "X | B"),
        ("Text right above\n" + PLAIN + "Text right below", "X | B"),
        (PLAIN.replace("\n", "  \r\n"), "X | B"),
        ("- item\n\n" + "".join(f"    {line}\n" for line in PLAIN.splitlines()), "X | B"),
        ("".join(f"> {line}\n" for line in PLAIN.splitlines()), "X | B"),
        ("M | A | B\n--|--|--\nX | 0.1 | 0.853", "X | B"),
        ("| M | A | B |\n| X | 0.1 | 0.853 |", "X | B"),
        ("| M | A | B |\n|-|-|-|\n| W | 1 | 2 |\n\n| X | 0.1 | 0.853 |", "X | B"),
        ("| M | $|d|$ | a\\|b |\n|-|-|-|\n| **X** 🏆 | 0.1 | **0.853** ✅ |", "X 🏆 | a|b"),
        ("| M | A | B |\n|-|-|-|\n| X | $1.5 | $0.853 |", "X | B"),
        ("| M | A | B |\n|-|-|-|\n| **Small** | | |\n| X | 0.1 | 0.853 |", "Small > X | B"),
        ("| D | M | A |\n|-|-|-|\n| P | W | 0.1 |\n| | X | 0.853 |", "P > X | A"),
        (
            "| | P | | Q | |\n|-|-|-|-|-|\n| M | A | B | A | B |\n| X | 1 | 2 | 3 | 0.853 |",
            "X | Q > B",
        ),
        (
            "| Metric | X | Y |\n|-|-|-|\n| Loss | 1 | 2 |\n| Test<br>acc | 0.1 | 0.853 |",
            "Test acc | Y",
        ),
        ("| | model | acc |\n|-|-|-|\n| 0 | W | 0.1 |\n| 1 | X | 0.853 |", "X | acc"),
        ("| Rank | Model | A |\n|-|-|-|\n| 1 | X | 0.853 |", "X | A"),
        ("| M | A | B |\n|-|-|-|\n| W | - | - |\n| - | - | - |\n| X | 0.1 | 0.853 |", "X | B"),
        (f"```\n{PLAIN}```", "X | B"),
        (f"```markdown\n# Title\n\n{PLAIN}```", "X | B"),
        (
            "```text\nModel      Val loss   Acc\n-------------------------\nBig net    0.1   "
            "     0.853\n```",
            "Big net | Acc",
        ),
        ("```\n      precision    recall\n\ncat        0.10     0.853\n```", "cat | recall"),
        ("+---+-------+\n| M | A     |\n+===+=======+\n| X | 0.853 |\n+---+-------+", "X | A"),
        ("```\n┌───┬───┐\n│ M │ A │\n├───┼───┤\n│ X │ 0.853 │\n└───┴───┘\n```", "X | A"),
        (
            "```\nRuns: 5\n\nMethod Pass@1 Exec Rate\n   Big 0.1000     0.853\n```",
            "Big | Exec Rate",
        ),
        ("```csv\nmodel,acc\nX,0.853\n```", "X | acc"),
        ("Model\tA\tB\nX\t0.1\t0.853", "X | B"),
        ("Model    A      B\n------   ----   -----\nX        0.1    0.853", "X | B"),
        ("\\begin{tabular}{lc}\nM & A \\\\\nX & 0.853\n\\end{tabular}", "X | A"),
        ("$$\n\\begin{array}{lc}\nM & A \\\\ \\hline\nX & 0.853\n\\end{array}\n$$", "X | A"),
        ("<TABLE><TR><TD>M<TD>A<TR><TD>X<TD>0.853</TABLE>", "X | A"),
    ],
)
def test_table_styles(tmp_path, table, expected):
    paper = markdown(tmp_path, table)
    assert labels(paper)["0.853"] == expected
    assert source_at(tmp_path, paper.claims[-1]) == "0.853"


def test_an_html_table_with_spans(tmp_path):
    paper = markdown(
        tmp_path,
        """<table style="width:85.5%"><caption>Table 2: Scores</caption>
        <thead><tr><th rowspan="2">Data</th><th rowspan=2>Method<th colspan="2">Test</th></tr>
        <tr><th>Loss</th><th>Accuracy (%)</th></tr></thead>

        <tbody><tr><th rowspan="2">Wine</th><td>Alpha</td><td>0.11</td><td>85.3</td></tr>
        <tr><td>Beta</td><td>0.21</td><td><b>91.2</b> &plusmn; 1.2</td></tr></tbody></table>""",
    )
    assert values(paper) == [0.11, 85.3, 0.21, 91.2, 1.2]
    assert labels(paper)["91.2"] == "Wine > Beta | Test > Accuracy (%)"
    assert (paper.blocks[0].name, paper.blocks[0].text) == ("Table 2", "Scores")
    assert paper.claims[3].percent and paper.claims[3].position.line == 6


@pytest.mark.parametrize(
    "form",
    [
        "Table 1: {0}\n{1}",
        "**Table 1.** {0}\n\n{1}",
        "{1}\n*Table 1: {0}*",
        "**{0}**\n{1}",
        "### Table 1: {0}\n{1}",
        "{1}\n: {0}",
    ],
)
def test_captions_above_or_below(tmp_path, form):
    text = form.format("Wine", PLAIN) + "\n\n" + form.format("Iris", PLAIN)
    assert [claim.table.caption for claim in markdown(tmp_path, text).claims] == ["Wine", "Iris"]


def test_an_uncaptioned_table_keeps_what_introduces_it(tmp_path):
    paper = markdown(tmp_path, f"# T\n## Wine\n{PLAIN}\nSo far. On iris we get:\n\n{PLAIN}")
    assert [claim.table.lead_in for claim in paper.claims] == ["Wine", "On iris we get:"]


def test_section_numbers_code_and_references_claim_nothing(tmp_path):
    paper = markdown(
        tmp_path,
        "Title: A Study\n\n- [4.2 Results](#42)\n\n4.1 Setup  \nText.\n\n4.2 "
        "Results\n\n**4.3 More**\n\n"
        "```python\nlr = 0.25\n```\n\n```\naccuracy: 0.853\n```\n\n"
        "9. References  \n[1] Volume 12.3, 2403.02509.\n\n## Appendix\n\n0.91 is the best.",
    )
    assert values(paper) == [0.853, 0.91]
    assert (paper.blocks[0].kind, paper.blocks[0].text) == ("title", "A Study")
    assert paper.blocks[paper.claims[0].block].section == "4.3 More"


@pytest.mark.parametrize(
    "line",
    [
        "- 12.5 GB of memory",
        "- 1.5 F1 points",
        "12.5 Hz was best",
        "- 85.3 Accuracy on wine",
        "## 85.3% Accuracy",
    ],
)
def test_a_result_at_the_start_of_a_line_is_no_section_number(tmp_path, line):
    assert len(markdown(tmp_path, f"# T\n\nWe got:\n\n{line}").claims) == 1


def test_positions_in_wrapped_and_quoted_paragraphs(tmp_path):
    paper = markdown(tmp_path, "> 📈 F1 was\r\n> $x =\r\n> 0.91$ and\r\n> 0.91")
    assert [(source_at(tmp_path, c), c.position.line) for c in paper.claims] == [
        ("0.91", 3),
        ("0.91", 4),
    ]
    assert paper.claims[0].sentence == "📈 F1 was x = 0.91 and 0.91"


def test_colour_codes_and_decomposed_accents_change_nothing(tmp_path):
    (claim,) = markdown(tmp_path, "Cafe\u0301 has \x1b[32m0.853\x1b[0m.").claims
    assert (claim.sentence, source_at(tmp_path, claim)) == ("Café has 0.853.", "0.853")


def test_markup_that_is_not_known_stays_text(tmp_path):
    paper = markdown(tmp_path, "If a<b and c>d, val_acc is &lt;img&gt; 0.853 for <answer>.")
    assert paper.blocks[0].text == "If a<b and c>d, val_acc is <img> 0.853 for <answer>."
