import pytest

from tests.support.browsers import ready
from tests.support.factories import make_round


@pytest.fixture
def page(served_study, link, browsers):
    """An annotator on the first of eight items, with the next ones fetched ahead."""
    make_round(served_study, items=8)
    page = browsers.sign_in(link())
    ready(page)
    return page
