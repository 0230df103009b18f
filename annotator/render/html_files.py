"""Pages that stand alone: one file, with the served pages' own styles and scripts inside it."""

import re
from functools import cache

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from annotator.resources import resource_folder

# A page goes to standard output, which may be a terminal.
TERMINAL_CODES = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")


def render_file(template: str, **context: object) -> str:
    """Render a template in which `inline("app.css")` gives the text of a static file."""
    page = _environment().get_template(template).render(**context)
    return TERMINAL_CODES.sub("\ufffd", page)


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
