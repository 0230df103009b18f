"""What the labelling screen shows of a criterion. Nothing in it depends on a judge's verdict."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from annotator.store.models import Submission
from annotator.study.blinding.redaction import Redactor

Json = dict[str, Any]


class CriterionScreens:
    """Makes the snapshots of the criteria among `verdicts`."""

    def __init__(self, verdicts: pd.DataFrame, submissions: Mapping[str, Submission]) -> None:
        self.submissions = submissions
        self.redactors: dict[str, Redactor] = {}
        unworded = set(verdicts.loc[verdicts["question"].isna(), "judge"])
        # Wordings by task and criterion, each with the submission whose verdict it would betray.
        self.questions: dict[tuple[Any, str], list[tuple[str | None, str]]] = {}
        worded = verdicts.dropna(subset=["question"])
        for row in worded.sort_values(
            "judge", key=lambda names: names.isin(unworded), kind="stable"
        ).to_dict("records"):
            betrays = row["submission"] if row["judge"] in unworded else None
            self.questions.setdefault(self._key(row), []).append((betrays, row["question"]))

    def snapshot(self, row: Mapping[Any, Any]) -> Json:
        redact = self._redactor(row["submission"])
        return {
            "kind": "criterion",
            "criterion": redact(row["criterion"]),
            "family": redact(in_words(row["family"])),
            "question": redact(self._question(row)),
            "detail": redact(row["detail"] or in_words(row["finding"])),
        }

    def _key(self, row: Mapping[Any, Any]) -> tuple[Any, str]:
        return self.submissions[row["submission"]].facts.get("task"), row["criterion"]

    def _question(self, row: Mapping[Any, Any]) -> str:
        """Grade files word a criterion only where it failed, so a submission's own is not used."""
        wordings = self.questions.get(self._key(row), ())
        neutral = (text for betrays, text in wordings if betrays != row["submission"])
        return next(neutral, in_words(row["criterion"].split(":")[-1].split(".")[-1]))

    def _redactor(self, name: str) -> Redactor:
        if name not in self.redactors:
            self.redactors[name] = redactor_for(self.submissions[name])
        return self.redactors[name]


def redactor_for(submission: Submission, *other_names: str) -> Redactor:
    byline = (submission.paper or {}).get("secrets", ())
    return Redactor([submission.name, submission.agent or "", *byline, *other_names])


def in_words(name: str) -> str:
    """
    >>> in_words("number_traceability")
    'Number traceability'
    """
    words = re.sub(r"_+", " ", name).strip()
    return words[:1].upper() + words[1:]
