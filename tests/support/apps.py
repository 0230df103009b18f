from zlib import crc32

import pytest
from jinja2 import FileSystemBytecodeCache

from annotator.study.raters.people import invite
from annotator.web import create_app
from tests.support.browsers import Browsers
from tests.support.servers import serving
from tests.support.world import build_world


@pytest.fixture(scope="session")
def make_app(tmp_path_factory):
    """`create_app`, but compiling each template only once, and raising what it would log."""
    compiled = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))

    def make(opened, url=None):
        app = create_app(opened, url)
        app.testing = True
        app.jinja_env.bytecode_cache = compiled
        return app

    return make


@pytest.fixture
def app(make_app, study):
    return make_app(study)


@pytest.fixture
def browsers(browser):
    with Browsers(browser) as opened:
        yield opened


@pytest.fixture
def served_study(request, monkeypatch):
    """The study behind a browser test, on the database that the test asks for, if it does.

    The others are divided between the two by their names, which keeps the suite short.
    """
    asked = [name for name in ("study", "sqlite_study") if name in request.fixturenames]
    by_name = "browsers" in request.fixturenames and crc32(request.node.name.encode()) % 2
    study = request.getfixturevalue([*asked, "one_study" if by_name else "sqlite_study"][0])
    monkeypatch.setenv("WHICHRUN_DATABASE_URL", study.database_url or "")
    return study


@pytest.fixture
def link(make_app, served_study):
    """Serves `served_study`, and makes sign-in links to it."""
    with serving(make_app(served_study)) as url:

        def make(name="rater-1", *role, **options):
            return f"{url}/sign-in/{invite(served_study, name, *role, **options).token}"

        yield make


@pytest.fixture
def world(make_app, served_study, tmp_path):
    return build_world(served_study, tmp_path, make_app)
