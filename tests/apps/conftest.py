import pytest

from stammtisch.apps.wiring import Apps
from tests.support.apps import ENTRIES, apps


@pytest.fixture
def service(make_service):
    return make_service(apps=apps(*ENTRIES))


@pytest.fixture
def deliver(service):
    return Apps(service).webhook_senders()[0].catch_up
