"""Lets a signed-in person, and nobody else, send the server a large upload.

Waitress stores a request's body on disk before the application sees any of it.
"""

from copy import copy

from flask import Flask
from flask.wrappers import Request
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

UPLOAD_ENDPOINT = "lead.batches.upload"
LARGEST_UPLOAD = 2_000_000_000


def upload_channel(app: Flask) -> type[HTTPChannel]:
    [route] = app.url_map.iter_rules(UPLOAD_ENDPOINT)

    def is_signed_in(cookies: str) -> bool:
        session = app.session_interface.open_session(app, Request({"HTTP_COOKIE": cookies}))
        return session is not None and "_user_id" in session

    class UploadParser(HTTPRequestParser):
        path: str

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.path.endswith(route.rule) and is_signed_in(self.headers.get("COOKIE", "")):
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = LARGEST_UPLOAD

    return type("UploadChannel", (HTTPChannel,), {"parser_class": UploadParser})
