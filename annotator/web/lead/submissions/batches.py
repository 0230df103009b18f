"""Uploading and rescoring submissions, and the page that follows that work."""

import shutil
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

from flask import Blueprint, current_app, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from annotator.errors import Conflict, StudyError
from annotator.study.submissions import batches
from annotator.study.submissions.scores import outdated_submissions
from annotator.study.submissions.uploads import UploadOptions
from annotator.web.access import current_person, current_study, current_workers, wants_json
from annotator.web.lead.common.feedback import done, refusal_shown
from annotator.web.lead.common.staging import stage, staged
from annotator.web.lead.submissions.catalogue import listing
from annotator.web.serving.upload_limit import LARGEST_UPLOAD, UPLOAD_ENDPOINT
from checker.archives import SUFFIXES, archive_stem

RUNNING = "whichrun.batch"
REFRESH_SECONDS = 3

blueprint = Blueprint("batches", __name__, url_prefix="/submissions")
_starting = threading.Lock()


@blueprint.url_value_preprocessor
def allow_archives(endpoint: str | None, _: Any) -> None:
    """This runs before the CSRF check reads the form."""
    if endpoint == UPLOAD_ENDPOINT:
        request.max_content_length = LARGEST_UPLOAD


@blueprint.post("/upload")
def upload() -> ResponseReturnValue:
    """The script that shows the bytes sent asks for JSON, and keeps the chosen files itself."""
    if wants_json():
        _start_upload()
        return jsonify(next=url_for(".progress"))
    with refusal_shown():
        _start_upload()
        return redirect(url_for(".progress"), 303)
    return listing(), 400


@blueprint.post("/rescore")
def rescore() -> ResponseReturnValue:
    scorers = [name for name in request.form.getlist("scorer") if name]
    with refusal_shown():
        names = outdated_submissions(current_study(), scorers)
        if not names:
            return done("Every submission has today's scores already.", "lead.submissions.listing")
        _start("Rescoring", names, batches.rescore_each, scorers)
        return redirect(url_for(".progress"), 303)
    return listing(), 400


@blueprint.get("/progress")
def progress() -> ResponseReturnValue:
    # In this order, so that a batch that ends in between is not taken for one that broke off.
    work, running = current_app.extensions.get(RUNNING), is_running()
    batch = batches.last_batch(current_study())
    if batch is None:
        return redirect(url_for("lead.submissions.listing"))
    fault = work.exception() if work and not running and not work.cancelled() else None
    page = render_template(
        "lead/submissions/progress.html",
        batch=batch,
        running=running,
        stopping=batches.is_stopping(current_study()),
        fault=fault,
    )
    return page, {"Refresh": str(REFRESH_SECONDS)} if running else {}


@blueprint.post("/stop")
def stop() -> ResponseReturnValue:
    batches.stop_batch(current_study())
    return redirect(url_for(".progress"), 303)


@blueprint.app_template_global("batch_is_running")
def is_running() -> bool:
    work: Future[None] | None = current_app.extensions.get(RUNNING)
    return work is not None and not work.done()


def _start_upload() -> None:
    names = [file.filename or "" for file in request.files.getlist("archives") if file]
    if not names:
        raise StudyError("Choose at least one archive.", "archives")
    if other := next((name for name in names if archive_stem(name) is None), None):
        raise StudyError(
            f"{other} is not an archive, so nothing was added. Pack each submission's folder, with "
            f"its paper and result files, as one of: {', '.join(SUFFIXES)}.",
            "archives",
        )
    options = UploadOptions(*(request.form.get(name, "").strip() for name in ("agent", "paper")))
    folder = stage("archives")
    archives = staged(folder, "archives")
    try:
        names = [archive.name for archive in archives]
        _start("Checking uploads", names, batches.check_uploads, archives, folder, options)
    except StudyError:
        shutil.rmtree(folder)
        raise


def _start(title: str, names: Sequence[str], work: Callable[..., None], *arguments: Any) -> None:
    with _starting:
        if is_running():
            raise Conflict("Other submissions are being checked. Try again when they are done.")
        batch = batches.begin_batch(current_study(), title, names)
        started = current_workers().start(work, batch, *arguments, current_person())
        current_app.extensions[RUNNING] = started
