"""A task's reference findings and frozen literature, which only the judge may see."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from annotator.errors import StudyError
from annotator.runs.grading.exhibits import Exhibits
from annotator.runs.tasks import LITERATURE, REFERENCE_FINDINGS, assets_folder
from labels.io import read_object

CARD_FIELDS = ("object", "scope", "direction_or_boundary", "one_liner", "quantities")
MAX_CARDS = 2


@dataclass(frozen=True, slots=True)
class ReferenceFinding:
    name: str
    card: dict[str, Any]
    # Earlier work, as titles and abstracts. None where no search was frozen.
    literature: Exhibits | None


def read_references(place: Path, task_id: str, room: int) -> tuple[ReferenceFinding, ...]:
    folder = assets_folder(place, task_id)
    if folder is None:
        raise StudyError(f"{place} has no {REFERENCE_FINDINGS} for the task {task_id!r}.")
    frozen = next(
        (path for path in (folder / "novelty" / LITERATURE, folder / LITERATURE) if path.is_file()),
        None,
    )
    try:
        searches = read_object(frozen)["cards"] if frozen else {}
        references = tuple(
            ReferenceFinding(
                str(card["card_id"]),
                {name: card[name] for name in CARD_FIELDS if name in card},
                _literature(searches.get(str(card["card_id"])), room),
            )
            for card in read_object(folder / REFERENCE_FINDINGS)["cards"]
        )
    except (KeyError, TypeError, AttributeError) as error:
        raise StudyError(f"The scoring assets in {folder} are damaged ({error!r}).") from None
    if not 0 < len({reference.name for reference in references}) == len(references) <= MAX_CARDS:
        raise StudyError(
            f"{folder / REFERENCE_FINDINGS} needs one or two cards, each with its own id."
        )
    return references


def _literature(search: dict[str, Any] | None, room: int) -> Exhibits | None:
    if search is None:
        return None
    hits = {str(hit["title"]): hit for query in search["queries"] for hit in query["hits"]}
    texts, not_shown = {}, {}
    for number, (title, hit) in enumerate(hits.items(), 1):
        text = "\n".join(str(hit.get(name) or "") for name in ("title", "date", "abstract"))
        if len(text) <= room:
            texts[f"paper {number}"] = text
            room -= len(text)
        else:
            not_shown[title] = "did not fit"
    return Exhibits(texts, not_shown)
