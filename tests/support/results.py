"""Result files written on the spot, and short views of what is read from them."""

from checker import check_submission
from checker.evidence import read_batches, survey
from checker.scoring.registry import find_scorer
from tests.support.folders import write_folder
from tests.support.papers import document

SENTENCE = "The test accuracy is 0.853."


def read_folder(folder):
    """The entries of every evidence file, and the readers' warnings."""
    entries, warnings = [], []
    for file in survey(folder):
        if file.role == "evidence":
            for batch in read_batches(folder, file, warnings.append):
                entries += map(batch.entry, range(len(batch)))
    return entries, warnings


def read_file(folder, name, content):
    return read_folder(write_folder(folder, {name: content}))


def entries_of(folder, name, content):
    """The entries of a file that must be read without a warning."""
    entries, warnings = read_file(folder, name, content)
    assert warnings == []
    return entries


def values(entries):
    return [entry.value for entry in entries]


def named(entries):
    return [(" > ".join(entry.context.keys), entry.value) for entry in entries]


def check(folder, files, body=SENTENCE, **options):
    write_folder(folder, {"main.tex": document(body), **files})
    return check_submission(folder, scorers=["published"], **options)


def verdicts(checked, point="strict"):
    judge = find_scorer("published").point(point)
    return [judge.verdict(score.claimed) for score in checked.scores["published"]]
