"""A client that uses the pages as a browser without JavaScript would."""

import re
from html import unescape

from flask.testing import FlaskClient

from annotator.study.raters.people import invite

JSON = {"Accept": "application/json"}


class Client(FlaskClient):
    def csrf_token(self, url="/guide/"):
        return field(self.get(url).text, "csrf_token")

    def submit(self, url, follow_redirects=True, headers=None, **form):
        """Post a form, with the CSRF token."""
        data = {"csrf_token": self.csrf_token(), **form}
        return self.post(url, data=data, follow_redirects=follow_redirects, headers=headers)

    def sign_in(self, token):
        link = f"/sign-in/{token}"
        return self.post(link, data={"csrf_token": self.csrf_token(link)})

    def open(self, *arguments, **options):
        # An unread static file would be left open.
        return super().open(*arguments, **{**options, "buffered": True})

    def next_item(self):
        """The address of the item that is up, or None at the end."""
        return self.get("/label/").location

    def label(self, label, url=None, **form):
        """Label an item, by default the one that is up, and return its address."""
        url = url or self.next_item()
        form = {"replaces": field(self.get(url).text, "replaces"), **form}
        reply = self.submit(url, follow_redirects=False, label=label, **form)
        assert reply.status_code == 303, reply.text
        return url


def field(page, name):
    return unescape(re.search(rf'name="{name}" value="([^"]*)"', page)[1])


def visitor(app):
    return Client(app, app.response_class, use_cookies=True)


def signed_in(app, study, name="rater-1", role="annotator", annotates=None):
    """Invite someone and sign them in. The client's `person` is who they are."""
    invitation = invite(study, name, role, annotates=annotates)
    client = visitor(app)
    assert client.sign_in(invitation.token).status_code == 303
    client.person = invitation.person
    return client
