from tests.support.factories import sqlite_study, study  # noqa: F401
from tests.web.conftest import browsers, link, make_app  # noqa: F401
