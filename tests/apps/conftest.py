import pytest

from tests.support.apps import ENTRIES, apps


@pytest.fixture
def service(make_service):
    return make_service(apps=apps(*ENTRIES))
