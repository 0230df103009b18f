"""Who is signed in, and which areas are open to them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from flask import Blueprint, Flask, abort, current_app, request
from flask_login import LoginManager, UserMixin, current_user

from annotator.study import Study
from annotator.study.raters.people import person_for_login
from annotator.study.raters.roles import Person
from annotator.study.workers import Workers

STUDY = "whichrun.study"
WORKERS = "whichrun.workers"


@dataclass(eq=False)
class Visitor(UserMixin):  # type: ignore[misc]
    person: Person

    def get_id(self) -> str:
        return self.person.login_key


class Area(Blueprint):
    """Pages for the people whom `admits` accepts; with None, for anyone at all."""

    def __init__(
        self, name: str, admits: Callable[[Person], bool] | None, url_prefix: str | None = None
    ) -> None:
        super().__init__(name, __name__, url_prefix=url_prefix)
        self.admits = admits


def area(name: str, *, roles: Collection[str], url_prefix: str | None = None) -> Area:
    return Area(name, lambda person: person.role in roles, url_prefix)


def current_study() -> Study:
    study: Study = current_app.extensions[STUDY]
    return study


def current_workers() -> Workers:
    workers: Workers = current_app.extensions[WORKERS]
    return workers


def current_person() -> Person:
    if not current_user.is_authenticated:
        abort(401)
    person: Person = current_user.person
    return person


def wants_json() -> bool:
    return request.accept_mimetypes.best == "application/json"


def may_open(endpoint: str) -> bool:
    """Only an `Area` admits anyone, so a route that was added without one is closed to all."""
    owner = current_app.blueprints.get(endpoint.partition(".")[0])
    return isinstance(owner, Area) and (owner.admits is None or owner.admits(current_person()))


def guard(app: Flask, study: Study, workers: Workers) -> None:
    app.extensions |= {STUDY: study, WORKERS: workers}
    logins = LoginManager(app, add_context_processor=False)
    # It would tie the cookie to an address, which changes when a laptop changes networks.
    logins.session_protection = None
    logins.user_loader(_load_visitor)
    app.add_template_global(current_user, "current_user")
    app.before_request(_check_role)


def _load_visitor(login_key: str) -> Visitor | None:
    person = person_for_login(current_study(), login_key)
    return Visitor(person) if person else None


def _check_role() -> None:
    if request.endpoint not in (None, "static") and not may_open(str(request.endpoint)):
        abort(403)
