import json

from benchmarks.reference import UNEXPLAINED, compare


def test_every_corpus_folder_is_checked_and_has_claims(check, corpus):
    folders = sorted(corpus.glob("*-*"))
    rows = json.loads(check(*folders, "--format", "json").stdout)
    assert len(folders) == 23
    assert {row["submission"] for row in rows} == {folder.name for folder in folders}
    for row in rows:
        assert (corpus / row["submission"] / row["file"]).is_file()
        if row["verdict"] == "certified":
            assert (corpus / row["submission"] / row["source_file"]).is_file()


def test_published_finds_the_references_claims_and_each_difference_has_a_cause(shared):
    result = compare(shared)
    assert result.counts["reproduced"] == result.counts["reference"] == 1098
    assert result.counts["found"] >= 0.95 * 1098
    assert result.missing[UNEXPLAINED] == []
    assert result.differences[UNEXPLAINED] == []
