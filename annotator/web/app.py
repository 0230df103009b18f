"""The application factory."""

import mimetypes
from base64 import b64encode

from flask import Flask

from annotator.resources import resource_folder
from annotator.study import Study
from annotator.study.workers import Workers
from annotator.web import auth, lead
from annotator.web.access import guard
from annotator.web.desk import adjudicate, guide, label, outbox, own_labels
from annotator.web.errors import handle_errors
from annotator.web.lead import judges, results
from annotator.web.navigation import navigation
from annotator.web.prose import markdown, with_commands
from annotator.web.security import protect
from annotator.web.serving.slow_pages import hand_over_slow_pages
from labels.plurals import counted

AREAS = (auth, label, own_labels, outbox, guide, adjudicate, results, judges, lead)


def create_app(study: Study, url: str | None = None, workers: Workers | None = None) -> Flask:
    """The pages of a study. `url` is the address that people use, if a proxy stands in front."""
    # Windows' registry can call scripts plain text, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(
        __name__,
        template_folder=resource_folder("templates"),
        static_folder=resource_folder("static"),
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    # The role is checked before the CSRF token, so someone signed out is told just that.
    guard(app, study, workers or Workers(study))
    if workers and workers.separate:
        hand_over_slow_pages(app, url)
    protect(app, study.secret_key, url)
    handle_errors(app)
    icon = b64encode((resource_folder("static") / "icon.png").read_bytes()).decode()
    app.jinja_env.globals["icon"] = f"data:image/png;base64,{icon}"
    app.add_template_global(navigation)
    app.add_template_global(counted)
    app.add_template_filter(markdown)
    app.add_template_filter(with_commands)
    for area in AREAS:
        app.register_blueprint(area.blueprint)
    return app
