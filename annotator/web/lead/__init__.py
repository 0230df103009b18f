"""The lead's pages."""

from annotator.web.access import area
from annotator.web.lead import copies, draw, guide, items, log, people, rounds, submissions

blueprint = area("lead", roles=("lead",), url_prefix="/lead")
for part in (rounds, draw, items, submissions, people, guide, log, copies):
    blueprint.register_blueprint(part.blueprint)
