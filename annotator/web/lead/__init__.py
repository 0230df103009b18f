"""The lead's pages."""

from annotator.web.access import area
from annotator.web.lead import copies, guide, log, people, points
from annotator.web.lead.rounds import dashboard, draw, items, review, triage
from annotator.web.lead.submissions import batches, catalogue

ROUNDS = (dashboard, draw, triage, review, items)

blueprint = area("lead", roles=("lead",), url_prefix="/lead")
for part in (*ROUNDS, catalogue, batches, points, people, guide, log, copies):
    blueprint.register_blueprint(part.blueprint)
