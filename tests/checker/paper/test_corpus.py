"""The readers on the real papers of ../shared/corpus."""

import csv
import re
from collections import Counter

import pytest

from checker.paper import read_paper


@pytest.fixture(scope="module")
def papers(corpus):
    return {folder: read_paper(folder) for folder in sorted(corpus.glob("*-*/"))}


def test_the_paper_that_the_corpus_lists_is_taken_and_has_claims(corpus, papers):
    listed = re.findall(r"(?m)^\| ([\w-]+) \| `([^`]+)`", (corpus / "README.md").read_text("utf-8"))
    assert {folder.name: paper.file for folder, paper in papers.items()} == dict(listed)
    assert all(paper.claims for paper in papers.values())


def test_every_offset_leads_back_to_the_printed_number(papers):
    for folder, paper in papers.items():
        texts = {name: (folder / name).read_bytes().decode("utf-8-sig") for name in paper.sources}
        for claim in paper.claims:
            position, text = claim.position, texts[claim.position.file]
            written = text[position.start : position.end]
            assert text.count("\n", 0, position.start) + 1 == position.line
            if re.fullmatch(r"\\[A-Za-z]+", written):
                definition = rf"{re.escape(written)}\}}\{{.*{re.escape(claim.text)}"
                assert re.search(definition, "".join(texts.values()))
            else:
                assert re.sub(r"[${},]", "", written).replace("−", "-") == claim.text


def test_every_claim_is_marked_once_in_its_block(papers):
    for paper in papers.values():
        marked = [
            (mark.claim, number, holder.text[mark.start : mark.end])
            for number, block in enumerate(paper.blocks)
            for holder in (block, *(cell for row in block.rows for cell in row))
            for mark in holder.marks
        ]
        assert marked == [(c.index, c.block, c.sentence[c.start : c.end]) for c in paper.claims]


def test_table_claims_have_both_labels(papers):
    places = [claim.table for paper in papers.values() for claim in paper.claims if claim.table]
    labelled = [place for place in places if place.row_labels and place.column_labels]
    assert len(places) > 1000
    assert len(labelled) >= 0.98 * len(places)


def test_the_claims_of_the_published_checker_are_found(shared, papers):
    """Even counting those that it garbles or that are no claims."""
    with (shared / "checker" / "reference.csv").open(encoding="utf-8") as file:
        wanted = Counter((row["submission"], float(row["value"])) for row in csv.DictReader(file))
    found = Counter((f.name, claim.value) for f, paper in papers.items() for claim in paper.claims)
    assert (wanted & found).total() >= 0.95 * wanted.total()


def test_no_agent_is_named_outside_identifying_blocks(papers):
    for paper in papers.values():
        shown = " ".join(block.text for block in paper.blocks if not block.identifying)
        assert not re.search("AI Scientist|GPT-4o & Claude|University of LLMs", shown)


def test_a_pdf_gives_the_claims_and_labels_of_its_source(corpus, papers):
    def seen(paper):
        return Counter(
            (
                c.value,
                c.table and re.sub(r"\W", "", str([c.table.row_labels, c.table.column_labels])),
            )
            for c in paper.claims
        )

    pdfs = sorted(corpus.glob("*/*.pdf"))
    assert len(pdfs) == 3
    for pdf in pdfs:
        assert seen(read_paper(pdf.parent, pdf)) == seen(papers[pdf.parent])
