"""`whichrun serve` for a test that restarts it often. Each process is forked with imports done."""

import multiprocessing
import os
from urllib.parse import urlsplit

from sqlalchemy.orm import configure_mappers

import annotator.cli.study.server  # noqa: F401
from annotator.cli import main

configure_mappers()
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([__name__])


def _serve(folder, database_url, port, output):
    os.dup2(output.fileno(), 1)
    os.environ["WHICHRUN_DATABASE_URL"] = database_url or ""
    main(["serve", "--study", str(folder), "--port", str(port)])


class ForkedServer:
    def __init__(self, study):
        self.study, self.port = study, 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """Start it, on the same port if it has run before."""
        printed, output = FORKS.Pipe(duplex=False)
        arguments = (self.study.folder, self.study.database_url, self.port, output)
        self.process = FORKS.Process(target=_serve, args=arguments)
        with output:
            self.process.start()
        with printed, open(printed.fileno(), closefd=False) as lines:
            self.port = urlsplit(lines.readline().split()[-1]).port
        return self

    def kill(self):
        self.process.kill()
        self.process.join()
