"""Draws a round of criteria for people to label."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
from sqlalchemy import select

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.large_changes import leads_changes, writing_if
from annotator.store.models import Submission
from annotator.study.judges.criterion_screens import CriterionScreens
from annotator.study.judges.verdicts import ImportedJudge, judges_verdicts, list_judges
from annotator.study.raters.roles import Person
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.rounds.protocols import Protocol, plan_round
from labels.judges import (
    INTEGRITY,
    INTEGRITY_GUIDE,
    RUBRIC_GUIDE,
    Undetermined,
    draw_criteria,
    population,
    rubric_scheme,
)
from labels.schemes import Scheme

DEFAULT_SAMPLE = 100


@dataclass(frozen=True, slots=True)
class CriterionSampling:
    """Without a `size`, every disagreement is drawn, or 100 of all criteria."""

    judges: tuple[str, ...] = ()
    disputed: bool = True
    size: int | None = None
    gate: str | None = None
    undetermined: Undetermined = "failed"
    seed: int = 0


@dataclass(frozen=True, slots=True)
class CriterionStratum:
    # The judges' verdicts, such as "pass / fail".
    name: str
    size: int
    drawn: int
    weight: float


@dataclass(frozen=True, slots=True)
class CriterionDraw:
    judges: tuple[str, ...]
    strata: tuple[CriterionStratum, ...]
    warnings: tuple[str, ...]

    @property
    def drawn(self) -> int:
        return sum(stratum.drawn for stratum in self.strata)


def draw_criterion_round(
    study: Study,
    name: str,
    sampling: CriterionSampling,
    protocol: Protocol | None = None,
    *,
    preview: bool = False,
    by: Person | None = None,
) -> CriterionDraw:
    """Draw and store a round, or with `preview` only say what it would hold."""
    protocol = protocol or Protocol()
    with study.reading() as session:
        plan_round(session, name, protocol, sampling.seed)
        known, changes = list_judges(study), leads_changes(session)
        judges, scheme_name = _choose(known, sampling)
        verdicts = judges_verdicts(session, scheme_name)
        submissions = {found.name: found for found in session.scalars(select(Submission))}
        everything = population(
            verdicts, judges, disputed=sampling.disputed, undetermined=sampling.undetermined
        )
        criteria, warnings = _readable(_in_gate(everything, sampling.gate), submissions)
        _require_criteria(criteria, judges)
        size = sampling.size or (None if sampling.disputed else DEFAULT_SAMPLE)
        drawn = draw_criteria(criteria, size, sampling.seed)
        scheme, guide = _scheme(verdicts[verdicts["judge"].isin(judges)])
        if not preview:
            screens = CriterionScreens(verdicts, submissions)
            items = [_item(row, screens) for row in drawn.to_dict("records")]
    if not preview:
        design = _design(sampling, judges, criteria) | {"last_verdict": verdicts["number"].max()}
        with writing_if(study, changes, lambda: list_judges(study) == known):
            create_round(
                study,
                name,
                items,
                protocol,
                scheme=scheme,
                subject="criterion",
                guide=guide,
                design=design,
                seed=sampling.seed,
                by=by,
            )
    strata = tuple(
        CriterionStratum(
            str(stratum), int(own["stratum_size"].iloc[0]), len(own), own["weight"].iloc[0]
        )
        for stratum, own in drawn.groupby("stratum")
    )
    return CriterionDraw(judges, strata, warnings)


def sampled_population(verdicts: pd.DataFrame, design: dict[str, Any]) -> pd.DataFrame:
    """The criteria that a round was drawn from, without those imported since."""
    verdicts = verdicts[verdicts["number"].le(design["last_verdict"])]
    # The first release drew without regard to the choice for undetermined.
    counting = {"disputed": design["disputed"], "undetermined": design.get("drawn_as")}
    criteria = population(verdicts, design["judges"], **counting)
    return _in_gate(criteria[criteria["submission"].isin(design["judged"])], design["gate"])


def _choose(known: list[ImportedJudge], sampling: CriterionSampling) -> tuple[tuple[str, ...], str]:
    names = list(dict.fromkeys(judge.name for judge in known))
    if not names:
        raise StudyError("The study has no judge yet. Add verdicts with `whichrun import PATH`.")
    chosen = tuple(dict.fromkeys(sampling.judges or names))
    if len(chosen) > 2 or not set(chosen) <= set(names):
        raise StudyError(f"Choose one or two of the study's judges: {', '.join(names)}.")
    if sampling.disputed and len(chosen) < 2:
        raise StudyError(
            "It takes two judges to disagree. Import or choose a second, or sample all criteria."
        )
    schemes = [{judge.scheme for judge in known if judge.name == name} for name in chosen]
    shared = set.intersection(*schemes)
    if len(shared) != 1:
        raise StudyError(
            "A round holds either verdicts of pass and fail or rubric levels. Choose judges who "
            "gave the same kind, and import each kind under its own judge's name."
        )
    return chosen, shared.pop()


def _in_gate(criteria: pd.DataFrame, gate: str | None) -> pd.DataFrame:
    if not gate:
        return criteria
    inside = criteria[criteria["gate"].astype(str).str.casefold().eq(gate.casefold())]
    if inside.empty and len(criteria):
        gates = ", ".join(sorted(criteria["gate"].dropna().unique())) or "none"
        raise StudyError(f"No criterion is in the gate {gate!r}. The gates are: {gates}.")
    return inside


def _readable(
    criteria: pd.DataFrame, submissions: dict[str, Submission]
) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """People need the paper and the files, so submissions that have them come first."""
    names = set(criteria["submission"])
    lacking = {name for name in names if submissions[name].folder is None}
    remedy = "Add their folders, under the same names, with `whichrun add`."
    if not lacking:
        return criteria, ()
    if lacking == names:
        return criteria, (f"Annotators will see no paper or files for these submissions. {remedy}",)
    left_out = f"{len(lacking)} of {len(names)} submissions have no folder, and are left out."
    return criteria[~criteria["submission"].isin(lacking)], (f"{left_out} {remedy}",)


def _require_criteria(criteria: pd.DataFrame, judges: tuple[str, ...]) -> None:
    if criteria.empty:
        raise StudyError(
            f"No criterion has a verdict from {' and '.join(judges)}. "
            "Their files must use the same names for submissions and criteria."
        )
    if criteria["stratum"].isna().all():
        raise StudyError(f"{' and '.join(judges)} never disagree. Sample all criteria instead.")


def _scheme(verdicts: pd.DataFrame) -> tuple[Scheme, str]:
    scales = {tuple(levels) for levels in verdicts["levels"].dropna()}
    if len(scales) > 1:
        raise StudyError("These verdicts use rubrics with different levels. Give each a study.")
    return (rubric_scheme(scales.pop()), RUBRIC_GUIDE) if scales else (INTEGRITY, INTEGRITY_GUIDE)


def _design(
    sampling: CriterionSampling, judges: tuple[str, ...], criteria: pd.DataFrame
) -> dict[str, Any]:
    return {
        "judges": list(judges),
        "disputed": sampling.disputed,
        "gate": sampling.gate,
        "undetermined": sampling.undetermined,
        "drawn_as": sampling.undetermined,
        "judged": sorted(set(criteria["submission"])),
    }


def _item(row: dict[Any, Any], screens: CriterionScreens) -> NewItem:
    return NewItem(
        screens.snapshot(row),
        submission_id=screens.submissions[row["submission"]].id,
        criterion=row["criterion"],
        stratum=row["stratum"],
        stratum_size=int(row["stratum_size"]),
        weight=row["weight"],
    )
