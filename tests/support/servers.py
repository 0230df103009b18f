"""Real servers: a `whichrun` process, or waitress in a thread of the test's own process."""

import os
import re
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import waitress

from annotator.web.serving.server import listen, local_url

ROOT = Path(__file__).resolve().parents[2]


class ServerProcess:
    """`whichrun serve` or `start` on a free port. `address` is the first one that it printed."""

    def __init__(self, study_folder, *arguments, database_url=None, port=0):
        self.command = [*map(str, arguments or ["serve"]), "--study", str(study_folder)]
        self.environment = {**os.environ, "WHICHRUN_DATABASE_URL": database_url or ""}
        self.port = port

    def __enter__(self):
        self.log = tempfile.TemporaryFile("w+", encoding="utf-8")
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self.log.close()

    def start(self):
        """Start it, on the same port if it has run before."""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "annotator", *self.command, "--port", str(self.port)],
            cwd=ROOT,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=self.log,
            text=True,
        )
        printed = re.search(r"http://\S+", self.process.stdout.readline())
        assert printed, self.errors()
        self.address = printed[0]
        self.port = urlsplit(self.address).port
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def stop(self, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.communicate(timeout=30)

    def errors(self):
        self.log.seek(0)
        return self.log.read()


@contextmanager
def serving(app):
    """Serve a WSGI application on loopback, and give its address."""
    with listen("127.0.0.1", 0) as listener:
        channels = {}
        server = waitress.create_server(
            app, map=channels, sockets=[listener], asyncore_use_poll=True
        )
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        try:
            yield local_url(listener)
        finally:
            server.task_dispatcher.shutdown()
            # Only the server's own thread may close its sockets. Its loop ends with the last.
            server.trigger.pull_trigger(lambda: [each.close() for each in list(channels.values())])
            thread.join(10)
