"""A quicker `postgres_url`, for packages whose tests never need a database without tables."""

import pytest

from annotator.store.models import Base
from annotator.study import open_study
from tests.support.databases import new_postgres_database

FILLED = [table for table in Base.metadata.sorted_tables if table.name != "settings"]
EMPTY_AGAIN = "".join(
    [f"DELETE FROM {table.name};" for table in reversed(FILLED)]
    + [f"SELECT setval('{table.name}_id_seq', 1, false);" for table in FILLED if "id" in table.c]
)


@pytest.fixture(scope="session")
def reused_study(tmp_path_factory):
    with (
        new_postgres_database() as url,
        open_study(tmp_path_factory.mktemp("reused"), url) as opened,
    ):
        yield opened, url


@pytest.fixture
def postgres_url(reused_study):
    """An empty study's address. Emptying one is far quicker than making a database."""
    opened, url = reused_study
    with opened.writing() as session:
        session.connection().exec_driver_sql(EMPTY_AGAIN)
    return url
