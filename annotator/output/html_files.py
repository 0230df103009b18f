"""Pages that stand alone: one file, with the served pages' own styles and scripts inside it."""

from functools import cache

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from annotator.resources import resource_folder


def render_file(template: str, **context: object) -> str:
    """Render a template in which `inline("app.css")` gives the text of a static file."""
    return _environment().get_template(template).render(**context)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(resource_folder("templates")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["inline"] = _inline
    return environment


def _inline(name: str) -> Markup:
    return Markup((resource_folder("static") / name).read_text(encoding="utf-8"))
