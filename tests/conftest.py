"""Fixtures for what the tests need from outside: shared data, Chromium and PostgreSQL."""

import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.databases import new_postgres_database

pytest_plugins = [f"tests.support.{name}" for name in ("factories", "apps", "examples")]

SHARED = Path(__file__).resolve().parents[2] / "shared"
# The headless shell is the same engine without the browser's own windows, at half the cost.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "chrome")
CHROMIUM_FLAGS = ["--disable-quic", "--disable-gpu", "--disable-software-rasterizer"]

# As the command line sets them, which a test does not pass through before NumPy is loaded.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(100_000, 20)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Otherwise each full collection of garbage walks every imported module.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("WHICHRUN_TEST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed in this run: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def no_study_from_the_environment(monkeypatch):
    monkeypatch.delenv("WHICHRUN_STUDY", raising=False)
    monkeypatch.delenv("WHICHRUN_DATABASE_URL", raising=False)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the outside data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def corpus(shared):
    return shared / "corpus"


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("WHICHRUN_TEST_CHROMIUM", ""), *CHROMIUMS)
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("needs Chromium on the PATH or in WHICHRUN_TEST_CHROMIUM")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def postgres_url():
    """The address of a new, empty PostgreSQL database."""
    with new_postgres_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """Each kind of database in turn; None stands for the study's own SQLite file."""
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None
