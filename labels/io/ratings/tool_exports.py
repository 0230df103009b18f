"""What Label Studio, Prodigy and doccano export, as a table with a row for each answer."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from labels.errors import InputError
from labels.io.files import cell_text
from labels.io.headers import Columns
from labels.io.ratings.columns import RATING_ALIASES, RATING_COLUMNS
from labels.io.table import Source, Table, read_table, records

Json = dict[str, Any]

# Label Studio's controls that give an item one label, each under the key of its type.
CHOICE_CONTROLS = ("choices", "rating", "taxonomy", "number")
# Label Studio's CSV and JSON-MIN have these beside the answers.
BOOKKEEPING = ["annotation_id", "created_at", "updated_at", "lead_time"]


class _NoSingleLabel(Exception):
    """The task was to mark parts of the item."""


def read_label_table(
    source: Source,
    columns: Sequence[str] = RATING_COLUMNS,
    aliases: Mapping[str, str] = RATING_ALIASES,
) -> Table:
    """As `read_table`, with a tool's nested answers laid out in the columns id, rater and label."""
    table = read_table(source, (), columns, aliases)
    if "data" in table and ("annotations" in table or "completions" in table):
        rows: Callable[[Json], Iterator[tuple[Json, Json]]] = _label_studio
    elif "answer" in table and "_task_hash" in table:
        rows = _prodigy
    else:
        return _without_lists(table)
    wanted, flat, controls = Columns.wanted((), columns, aliases), {}, set[str]()
    for row, cells in records(table.frame):
        try:
            answers = list(rows(cells))
        except _NoSingleLabel:
            problem = "this labels parts of an item, such as spans. It takes one label an item."
            raise table.error(row, problem) from None
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            problem = f"this is not as the tool exports it ({error!r}). Export it again."
            raise table.error(row, problem) from None
        for number, (item, answer) in enumerate(answers, 1):
            about = dict(zip(wanted.named(item), item.values(), strict=True))
            # The item's own label or rater is an input to the tool, and nobody's answer.
            about = {name: cell for name, cell in about.items() if name not in ("label", "rater")}
            controls |= answer.keys() - {"rater", "note"}
            place = f"{row}, answer {number}" if len(answers) > 1 else str(row)
            flat[place] = {name: cell_text(cell) for name, cell in (about | answer).items()}
    frame = pd.DataFrame(list(flat.values()), index=list(flat), dtype=object)
    if len(controls) == 1:
        frame = frame.rename(columns={controls.pop(): "label"})
    return _without_lists(table.with_frame(frame.where(frame.notna(), "")))


def _label_studio(task: Json) -> Iterator[tuple[Json, Json]]:
    data = json.loads(task["data"])
    item = {"id": task.get("id"), **data}
    given = json.loads(task.get("annotations") or task.get("completions") or "[]")
    given = [annotation for annotation in given if not annotation.get("was_cancelled")]
    if not given:
        yield item, {}
    for annotation in given:
        author = annotation["completed_by"]
        answer = {"rater": author.get("email") or author["id"] if type(author) is dict else author}
        for result in annotation["result"]:
            if result["type"] in CHOICE_CONTROLS:
                if result["from_name"] in answer:
                    raise _NoSingleLabel
                answer[result["from_name"]] = result["value"][result["type"]]
            elif result["type"] == "textarea":
                answer["note"] = "\n".join(result["value"]["text"])
        yield item, answer


def _prodigy(example: Json) -> Iterator[tuple[Json, Json]]:
    """An example with options is answered by the one accepted, any other by accept or reject."""
    has_options = "options" in example
    if not has_options and example.get("_view_id", "").endswith(("_manual", "relations")):
        raise _NoSingleLabel
    # The task's hash covers the order of the options, which a recipe may shuffle.
    hashed = example.get("_input_hash") if has_options else None
    own = ("options", "accept", "answer", "meta", "config", "tokens", "spans")
    item = {name: cell for name, cell in example.items() if name[0] != "_" and name not in own}
    item = {"id": hashed or example["_task_hash"], **json.loads(example.get("meta", "{}")), **item}
    if has_options:
        label = example.get("accept") if example["answer"] == "accept" else None
    else:
        label = None if example["answer"] == "ignore" else example["answer"]
    # `_annotator_id` has been read as rater.
    rater = example.get("rater") or example.get("_session_id")
    yield item, {"label": label, **({"rater": rater} if rater else {})}


def _without_lists(table: Table) -> Table:
    """These tools write one label as a list of one, and doccano its comments as a list too."""
    frame = table.frame.copy()
    if "annotation_id" in table:
        frame = frame.drop(columns=BOOKKEEPING, errors="ignore")
        _refuse_input_label(table.with_frame(frame))
    if "rater" in table and "label" not in table:
        listed = frame.columns.difference(["id", "rater", "text", "note"]).tolist()
    elif "label" in table and frame["label"].str.startswith(("[", "{")).any():
        listed = frame.columns.intersection(["label", "note"]).tolist()
    else:
        listed = []
    for name in listed:
        frame[name] = frame[name].map({cell: _listed(cell) for cell in frame[name].unique()})
    return table.with_frame(frame.astype(object))


def _refuse_input_label(table: Table) -> None:
    """These exports do not tell a task's fields from its answers. Only answers can differ."""
    if not all(name in table for name in ("id", "rater", "label")):
        return
    others = table.frame.drop(columns=["rater", "note", "comment", "comments"], errors="ignore")
    differs = others.mask(others.eq("")).groupby("id").nunique().gt(1).any()
    if differs.any() and not differs["label"]:
        raise InputError(
            f"In {table.name} the raters never differ on label, but do on {differs.idxmax()!r}. "
            "If label came with the tasks, remove it; otherwise remove the other column."
        )


def _listed(cell: str) -> str:
    if not cell.startswith(("[", "{")):
        return cell
    try:
        value = json.loads(cell)
    except (ValueError, RecursionError):
        return cell
    while isinstance(value, list | dict) and len(value) < 2:
        if isinstance(value, dict) and value.keys().isdisjoint(CHOICE_CONTROLS):
            break
        value = next(iter(value.values() if isinstance(value, dict) else value), "")
    return cell_text(value)
