from datetime import timedelta

import pytest

from annotator.errors import StudyError
from annotator.store.columns import now
from annotator.study.raters import people
from tests.support.factories import import_letters, label_next, make_person, make_round
from tests.support.stored import everything, stored_labels


def test_a_link_is_stored_hashed_and_works_until_it_expires(study, monkeypatch):
    invitation = people.invite(study, "rater-1", days=2)
    assert invitation.token not in repr(everything(study))
    for _ in range(2):
        assert people.person_for_link(study, invitation.token) == invitation.person
    assert people.person_for_link(study, f"{invitation.token}\x00\ud800") is None
    monkeypatch.setattr(people, "now", lambda: now() + timedelta(days=2, seconds=1))
    assert people.person_for_link(study, invitation.token) is None


@pytest.mark.parametrize("end", [people.revoke_links, people.deactivate])
def test_ending_access_stops_links_and_cookies_and_keeps_labels(study, end):
    make_round(study, items=4)
    import_letters(study, "rater-1", "AABB")
    old = people.invite(study, "rater-2")
    label_next(study, old.person, "ABBB")
    before = stored_labels(study)
    end(study, "rater-2")
    new = people.invite(study, "rater-2")
    assert people.person_for_link(study, old.token) is None
    assert people.person_for_login(study, old.person.login_key) is None
    assert people.person_for_link(study, new.token).id == old.person.id
    assert stored_labels(study) == before and len(before) == 8


def test_a_name_typed_differently_is_the_same_person_with_the_same_role(sqlite_study):
    first = people.invite(sqlite_study, "Zoë", "lead").person
    assert people.invite(sqlite_study, " zoe\u0308 ").person == first


def test_bad_invitations_are_refused(sqlite_study):
    make_round(sqlite_study)
    import_letters(sqlite_study, "model", "A", kind="model")
    for name, role in (
        (" ", None),
        ("a\nb", None),
        ("x" * 101, None),
        ("a", "boss"),
        ("model", None),
    ):
        with pytest.raises(StudyError):
            people.invite(sqlite_study, name, role)
    assert [member.name for member in people.list_people(sqlite_study)] == ["model"]


def test_the_pages_cannot_remove_the_only_lead(sqlite_study):
    lead = make_person(sqlite_study, "lead", "lead")
    with pytest.raises(StudyError, match="only lead"):
        people.deactivate(sqlite_study, "lead", by=lead)
    with pytest.raises(StudyError, match="only lead"):
        people.set_role(sqlite_study, "lead", "annotator", by=lead)
