"""A submission as a study holds it, without the database."""

import json
from dataclasses import dataclass
from pathlib import Path

from annotator.study.blinding.folders import SubmissionFolder, fingerprint
from annotator.study.blinding.snapshots import take_snapshots
from annotator.study.submissions.stored_papers import store_paper
from checker import check_submission
from checker.submission import Checked


@dataclass
class Added:
    checked: Checked
    paper: dict
    files: list
    indexes: Path
    secrets: list

    @property
    def folder(self):
        return SubmissionFolder(self.checked.folder, self.files, self.indexes, self.secrets)

    def snapshots(self, text):
        best = {
            claim.index: [
                getattr(scores[claim.index], kind)
                for kind in ("described", "entry")
                for scores in self.checked.scores.values()
            ]
            for claim in self.checked.paper.claims
            if claim.text == text
        }
        cited = {number: list(filter(None, entries)) for number, entries in best.items()}
        return list(take_snapshots(self.paper, self.folder, cited).values())

    def hits(self, query):
        return [(entry["file"], entry["value"]) for entry in self.folder.search(query)["entries"]]

    def view(self, path, **place):
        file = next(file for file in self.folder.list_files() if file["path"] == path)
        return self.folder.view_file(file["id"], **place)


def added(folder, indexes, secrets=()):
    checked = check_submission(folder, scorers=["published", "rival"])
    stored = [store_paper(checked.paper), fingerprint(folder, checked.files)]
    paper, files = json.loads(json.dumps(stored))
    return Added(checked, paper, files, indexes, [folder.name, *secrets, *paper["secrets"]])


def pairs(items):
    return {item["name"]: item["value"] for item in items}
