import pytest

from tests.support.apps import ENTRIES, apps


@pytest.fixture
def service(make_service):
    return make_service(apps=apps(*ENTRIES))


@pytest.fixture
def deliver(service):
    return service.webhook_senders()[0].catch_up
