"""The lead's pages."""

from annotator.web.access import area
from annotator.web.lead import (
    batches,
    copies,
    draw,
    guide,
    items,
    log,
    people,
    review,
    rounds,
    submissions,
)

blueprint = area("lead", roles=("lead",), url_prefix="/lead")
for part in (rounds, draw, review, items, submissions, batches, people, guide, log, copies):
    blueprint.register_blueprint(part.blueprint)
