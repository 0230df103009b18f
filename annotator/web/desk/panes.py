"""The paper, the files and the search of an item, for labelling and adjudication alike."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from annotator.study import Study
from annotator.study.blinding.folders import FolderUnavailable, SubmissionFolder
from annotator.study.blinding.materials import Materials
from annotator.study.raters.roles import Person
from annotator.web.access import current_person, current_study

View = dict[str, Any]
FindMaterials = Callable[[Study, Person, str], Materials]

NO_FILES = "This item came without its submission's files. Judge it on what is shown."
NO_PAPER = "This item came without its paper. Judge it on what is shown."


def paper_view(materials: Materials) -> View:
    paper = materials.paper()
    return {"name": "paper", **(paper or {"problem": NO_PAPER})}


def folder_view(name: str, materials: Materials, read: Callable[[SubmissionFolder], Any]) -> View:
    if materials.folder is None:
        return {"name": name, "problem": NO_FILES}
    try:
        return {"name": name, "found": read(materials.folder)}
    except FolderUnavailable as error:
        return {"name": name, "problem": str(error)}


def home_views(subject: str, find_materials: FindMaterials, item_id: str) -> dict[str, View]:
    """A claim has its snapshot to start from; a criterion starts from the paper and the files."""
    if subject == "claim":
        return {}
    materials = find_materials(current_study(), current_person(), item_id)
    files = folder_view("files", materials, SubmissionFolder.list_files)
    return {"left": paper_view(materials), "right": files}


def add_pane_routes(
    blueprint: Blueprint, rule: str, find_materials: FindMaterials, render: Callable[..., str]
) -> None:
    """Add routes under `rule` that each `render` the item's screen with one pane changed."""

    def materials(item_id: str) -> Materials:
        return find_materials(current_study(), current_person(), item_id)

    @blueprint.get(f"{rule}/paper")
    def paper(item_id: str) -> str:
        return render(item_id, left=paper_view(materials(item_id)))

    @blueprint.get(f"{rule}/table.png")
    def printed_table(item_id: str) -> ResponseReturnValue:
        if picture := materials(item_id).printed_table():
            return picture, {"Content-Type": "image/png"}
        return redirect(url_for(".item", item_id=item_id))

    @blueprint.get(f"{rule}/search")
    def search(item_id: str) -> str:
        query, page = request.args.get("q", ""), request.args.get("page", 1, type=int)
        view = folder_view("search", materials(item_id), lambda folder: folder.search(query, page))
        return render(item_id, right={**view, "query": query})

    @blueprint.get(f"{rule}/files")
    def files(item_id: str) -> str:
        view = folder_view("files", materials(item_id), SubmissionFolder.list_files)
        return render(item_id, right=view)

    @blueprint.get(f"{rule}/files/<file_id>")
    def file(item_id: str, file_id: str) -> str:
        page, line = request.args.get("page", type=int), request.args.get("line", type=int)
        view = folder_view("file", materials(item_id), lambda f: f.view_file(file_id, page, line))
        return render(item_id, right=view)
