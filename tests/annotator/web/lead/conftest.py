import pytest

from tests.support.pages import signed_in


@pytest.fixture
def lead_of(make_app):
    def sign_in(study, annotates=False, name="lead"):
        return signed_in(make_app(study), study, name, "lead", annotates)

    return sign_in
