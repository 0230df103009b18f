from tests.support.reused_database import postgres_url, reused_study

__all__ = ["postgres_url", "reused_study"]
