"""The study database: models and migrations."""
