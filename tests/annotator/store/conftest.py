from tests.support.factories import sqlite_study, study

__all__ = ["sqlite_study", "study"]
