"""Turns an uploaded archive into submissions whose folders the study keeps."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from sqlalchemy import select

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import Submission
from annotator.study.lookups import MAX_NAME, free_name
from annotator.study.raters.roles import Person
from annotator.study.submissions.catalogue import record_metadata, upload_holding, uploads_folder
from annotator.study.submissions.intake import Added, FolderOptions, add_submissions
from annotator.study.submissions.recognition import holds_same_files
from checker.archives import archive_stem, unpack_archive
from checker.paper import collection_warning
from checker.whole_files import scratch_folder


@dataclass(frozen=True, slots=True)
class UploadOptions:
    """For every archive of one upload. `paper` is a path within the submission."""

    agent: str = ""
    paper: str = ""

    def __post_init__(self) -> None:
        path = PureWindowsPath(self.paper)
        if path.anchor or ".." in path.parts or not self.paper.isprintable():
            raise StudyError("Give the paper's path within its folder: paper/main.tex.", "paper")
        if len(self.agent) > MAX_NAME or not self.agent.isprintable():
            raise StudyError(
                f"An agent's name is one line of up to {MAX_NAME} characters.", "agent"
            )


@contextmanager
def unpacked(study: Study, archive: Path, options: UploadOptions) -> Iterator[dict[str, Path]]:
    """The archive's submissions by name: itself, or each folder if it is a collection."""
    uploads_folder(study).mkdir(exist_ok=True)
    with scratch_folder(uploads_folder(study)) as scratch:
        top = unpack_archive(archive, scratch / "unpacked")
        folders = {f.name: f for f in sorted(top.glob("[!.]*/")) if f.name != "__MACOSX"}
        # Two papers with results are enough if there is no other folder that they could share.
        pair = len(folders) == 2 and collection_warning(top, fewest=2)
        if not options.paper and (pair or collection_warning(top)):
            yield folders
        else:
            yield {archive_stem(archive.name) or "submission": top}


def add_unpacked(
    study: Study, name: str, folder: Path, options: UploadOptions, *, by: Person | None = None
) -> Added:
    """Move the folder into the study and add it. Nothing that the study has is replaced."""
    with study.reading() as session:
        filed = session.scalars(select(Submission).where(Submission.folder.is_not(None))).all()
        namesake = next((each for each in filed if each.name == name), None)
        kept = namesake and Path(namesake.folder or "").is_dir() and not options.paper
        if namesake and kept and holds_same_files(folder, namesake):
            return Added(name, "unchanged", len((namesake.paper or {})["claims"]))
    uploads = [upload.name for each in filed if (upload := upload_holding(study, each))]
    taken = [each.name for each in filed] + uploads
    home = uploads_folder(study) / free_name(name[: MAX_NAME - 10], taken)
    # No submission has it, so it is from an upload that broke off while it was being checked.
    shutil.rmtree(home, ignore_errors=True)
    folder.rename(home)
    reading = FolderOptions(Path(options.paper) if options.paper else None)
    [added] = add_submissions(study, [home], reading, by=by)
    notes = [warning.replace(str(home), name) for warning in added.warnings]
    if added.outcome == "failed":
        shutil.rmtree(home)
        return Added(name, "failed", warnings=tuple(notes))
    if namesake and added.name != name:
        notes.append(f"The study has another submission called {name}, which stays as it is.")
    if options.agent:
        record_metadata(study, {added.name: {"agent": options.agent}}, by=by)
    return replace(added, warnings=tuple(notes))
