"""The address of a PostgreSQL database, as connection settings."""

import re
from contextlib import suppress
from typing import Any

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from annotator.errors import StudyError


def postgres_settings(address: str) -> dict[str, Any]:
    """Reads every form that libpq does, and SQLAlchemy's URLs."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    with suppress(ProgrammingError, ValueError):
        settings = conninfo_to_dict(address.strip())
        # A password with a bare / in it is SQLAlchemy's form, which libpq would misread.
        misread = re.match(r"\w+://[^/@:,]*:[^/@]*/[^=]*@", address)
        if re.fullmatch(r"[\d,]*", str(settings.get("port", ""))) and not misread:
            return settings
    with suppress(ArgumentError, ValueError):
        url = make_url(address)
        if url.get_backend_name() in ("postgresql", "postgres"):
            url = url.set(drivername="postgresql+psycopg")
            return dict(url.get_dialect()().create_connect_args(url)[1])
    # The drivers' own messages can quote the password.
    raise StudyError(
        "WHICHRUN_DATABASE_URL must look like postgresql://user:password@host/database, or be "
        "another connection string that psql takes. Unset it to keep the study in its folder."
    )
