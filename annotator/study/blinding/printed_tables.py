"""A PDF's table as a picture, in which whatever the text withholds is blanked."""

from annotator.study.blinding.folders import SubmissionFolder
from checker.errors import CheckError
from checker.paper import Paper, table_picture


def printed_table(paper: Paper, claim: int, folder: SubmissionFolder) -> bytes | None:
    """A PNG of the table that holds the claim, if an unchanged PDF has one."""
    table = paper.blocks[paper.claims[claim].block]
    if table.region is None or table.identifying or folder.problem():
        return None
    try:
        return table_picture(folder.path / paper.file, table, folder.redact)
    except CheckError:
        return None
