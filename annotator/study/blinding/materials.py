"""The paper and files behind an item, for those who hold that item. All of it is blind."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy.orm import Session

from annotator.store.database import Study
from annotator.store.models import Item, StoredClaim, Submission
from annotator.study.blinding.agents import agents_in, sparing_subjects
from annotator.study.blinding.folders import SubmissionFolder
from annotator.study.blinding.printed_tables import printed_table
from annotator.study.blinding.screens import own_assignment
from annotator.study.blinding.snapshots import blind_paper
from annotator.study.labelling.cases import find_case
from annotator.study.raters.roles import Person, annotating
from annotator.study.submissions.stored_papers import is_topic_word, load_paper


@dataclass(frozen=True, slots=True)
class Materials:
    """An imported item may have neither a folder nor a paper."""

    folder: SubmissionFolder | None = None
    _paper: dict[str, Any] | None = None
    _secrets: tuple[str, ...] = ()
    _claim: int | None = None

    def paper(self) -> dict[str, Any] | None:
        """The whole paper without its byline, and with the item's claim marked."""
        return self._paper and blind_paper(self._paper, self._secrets, self._claim)

    def printed_table(self) -> bytes | None:
        if not (self._paper and self.folder) or self._claim is None:
            return None
        return printed_table(load_paper(self._paper), self._claim, self.folder)


def item_materials(study: Study, person: Person, item_id: str) -> Materials:
    with study.reading() as session:
        item = own_assignment(session, annotating(session, person), item_id)[1]
        return materials_of(study, session, item)


def case_materials(study: Study, person: Person, case_id: str) -> Materials:
    with study.reading() as session:
        return materials_of(study, session, find_case(study, session, person, case_id)[0])


def secrets_of(submission: Submission) -> tuple[str, ...]:
    """The words that would tell an annotator whose work this is."""
    paper = submission.paper
    names = [submission.name, *submission.options.get("names", ())]
    names = [name for name in names if not is_topic_word(name, paper)] + [submission.agent or ""]
    if paper:
        names = sparing_subjects(names, paper["secrets"]) + paper["secrets"]
    else:
        names += agents_in(names)
    return tuple(dict.fromkeys(filter(None, names)))


def folder_of(study: Study, submission: Submission) -> SubmissionFolder | None:
    if submission.folder is None or submission.files is None:
        return None
    indexes = study.folder / "indexes"
    return SubmissionFolder(
        Path(submission.folder), submission.files, indexes, secrets_of(submission)
    )


def materials_of(study: Study, session: Session, item: Item) -> Materials:
    if item.submission_id is None:
        return Materials()
    submission = session.get_one(Submission, item.submission_id)
    number = session.get_one(StoredClaim, item.claim_id).number if item.claim_id else None
    return Materials(folder_of(study, submission), submission.paper, secrets_of(submission), number)
