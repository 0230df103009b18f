"""The pages, as thin Flask blueprints."""

from annotator.web.app import create_app

__all__ = ["create_app"]
