"""Databases on the PostgreSQL server that the tests are given."""

import os
import uuid
from contextlib import contextmanager

import pytest
from sqlalchemy import make_url


@contextmanager
def new_postgres_database(options=""):
    server = os.environ.get("WHICHRUN_TEST_POSTGRES")
    if not server:
        pytest.skip("needs a PostgreSQL server's address in WHICHRUN_TEST_POSTGRES")
    import psycopg

    name = f"whichrun_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} {options}")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
