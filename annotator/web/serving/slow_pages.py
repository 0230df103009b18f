"""Has worker processes answer the pages whose cost grows with the study.

Python runs one thread at a time, so such a page would slow every save in the server's own process.
"""

import sys
import time
from functools import cache
from io import BytesIO
from typing import Any

from flask import Flask, Response, request
from werkzeug.test import run_wsgi_app

from annotator.study import Study
from annotator.web.access import current_workers

AREAS = ("results.", "lead.", "judges.", "adjudicate.")
# Revoking a link must not wait its turn, and only the server's own process follows an upload.
KEPT = ("lead.people.", "lead.batches.", "lead.submissions.")
ARRIVED = "whichrun.arrived"


def hand_over_slow_pages(app: Flask, url: str | None) -> None:
    @app.before_request
    def hand_over() -> Response | None:
        endpoint = request.endpoint or ""
        kept = endpoint.startswith(KEPT) and endpoint != "lead.submissions.paper"
        if kept or not endpoint.startswith(AREAS):
            return None
        sent = {name: value for name, value in request.environ.items() if isinstance(value, str)}
        sent |= {"PATH_INFO": sent["SCRIPT_NAME"] + sent["PATH_INFO"], "SCRIPT_NAME": ""}
        workers = current_workers()
        # One process has the results, so that it computes them once.
        run = workers.run_in_turn if endpoint.startswith("results.") else workers.run
        return Response(*run(_answer, url, sent | {ARRIVED: time.time()}, request.get_data()))


def arrival_time() -> float:
    return float(request.environ.get(ARRIVED) or time.time())


def _answer(
    study: Study, url: str | None, environ: dict[str, Any], body: bytes
) -> tuple[bytes, str, list[tuple[str, str]]]:
    environ = environ | {"wsgi.input": BytesIO(body), "wsgi.errors": sys.stderr}
    parts, status, headers = run_wsgi_app(_own_app(study, url), environ, buffered=True)
    return b"".join(parts), status, headers.to_wsgi_list()


@cache
def _own_app(study: Study, url: str | None) -> Flask:
    from annotator.web.app import create_app

    return create_app(study, url)
