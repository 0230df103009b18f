"""A data set as the files of a Hugging Face repository, with its data card."""

import io
import json
import shlex
from importlib.metadata import version
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import yaml
from jinja2 import Environment, FileSystemLoader

from annotator.render.exports import as_jsonl
from annotator.resources import resource_folder
from annotator.study.exchange.data_sets import DataSet
from annotator.study.exchange.exports import Export


def data_set_files(data: DataSet) -> dict[str, bytes]:
    files = {f"{name}.jsonl": as_jsonl(table) for name, table in data.tables.items()}
    texts = {"README.md": _card(data), "guide.md": _guides(data)}
    if data.points:
        points = {p.name: {"scorer": p.scorer, "tau": p.tau, "rho": p.rho} for p in data.points}
        texts["points.json"] = json.dumps(points, indent=2) + "\n"
    return files | {name: text.encode() for name, text in texts.items()}


def as_zip(files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()


def _card(data: DataSet) -> str:
    header = {
        "pretty_name": "Labelled numbers from research papers",
        "task_categories": ["text-classification"],
        "configs": [
            {"config_name": name, "data_files": f"{name}.jsonl", "default": name == "items"}
            for name in data.tables
        ],
        # Stated, since a loader that guesses the types fails on a column that begins empty.
        "dataset_info": [
            {"config_name": name, "features": _features(table)}
            for name, table in data.tables.items()
        ],
    }
    templates = Environment(
        loader=FileSystemLoader(resource_folder("templates")), trim_blocks=True, lstrip_blocks=True
    )
    templates.filters["quote"] = shlex.quote
    body = templates.get_template("report/data_card.md").render(data=data, v=version("whichrun"))
    return f"---\n{yaml.safe_dump(header, sort_keys=False)}---\n\n{body}\n"


def _features(table: Export) -> list[dict[str, Any]]:
    def dtype(column: str) -> str:
        kinds = {type(row[column]) for row in table.rows} - {type(None)}
        if not kinds or str in kinds:
            return "string"
        return "bool" if kinds == {bool} else "int64" if kinds == {int} else "float64"

    return [{"name": column, "dtype": dtype(column)} for column in table.columns]


def _guides(data: DataSet) -> str:
    return "\n\n---\n\n".join(
        f"*Guide for {guide['scheme']}, version {guide['version']}*\n\n{guide['text'].strip()}\n"
        for guide in data.guides
    )
