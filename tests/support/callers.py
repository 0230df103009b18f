"""An annotator who talks to a real server as the labelling script does, without a browser."""

import json
from http.client import HTTPConnection
from urllib.parse import urlencode

from tests.support.pages import JSON, field


class ServerError(Exception):
    """The server answered, and not with success."""


class Caller:
    def __init__(self, port, token, timeout=120):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=timeout)
        self.cookie, self.queue = "", []
        link = f"/sign-in/{token}"
        self.request(link, {"csrf_token": field(self.request(link), "csrf_token")})

    def request(self, path, form=None):
        headers = {**JSON, "Cookie": self.cookie}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        body = form and urlencode(form, doseq=True).encode()
        try:
            self.connection.request("POST" if form else "GET", path, body, headers)
            reply = self.connection.getresponse()
            text = reply.read().decode()
        except Exception:
            self.connection.close()
            raise
        if reply.status >= 400:
            raise ServerError(f"{reply.status} from {path}: {text}")
        self.cookie = reply.getheader("Set-Cookie", self.cookie).partition(";")[0]
        return text

    def fetch_queue(self):
        reply = json.loads(self.request("/label/upcoming"))
        self.csrf_token, self.queue = reply["csrf_token"], reply["upcoming"]
        return self.queue

    def label(self, label, **form):
        """Label the first item in hand, and return its id once the server has acknowledged it."""
        item, *have = self.queue
        form |= {"label": label, "have": have, "csrf_token": self.csrf_token}
        self.queue = json.loads(self.request(f"/label/items/{item}", form))["upcoming"]
        return item

    def close(self):
        self.connection.close()
