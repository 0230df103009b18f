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
def link(make_app, sqlite_study):
    """Serves `sqlite_study`, and makes sign-in links to it."""
    with serving(make_app(sqlite_study)) as url:

        def make(name="rater-1", *role, **options):
            return f"{url}/sign-in/{invite(sqlite_study, name, *role, **options).token}"

        yield make


@pytest.fixture
def world(make_app, sqlite_study, tmp_path):
    return build_world(sqlite_study, tmp_path, make_app)
