"""Wires the parts that serve apps to a `Service`."""

from typing import TYPE_CHECKING

from stammtisch.apps.keys import AppKeys
from stammtisch.apps.listing import AppListing
from stammtisch.games.service import Service
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.webhooks import OwedWebhooks

if TYPE_CHECKING:
    from stammtisch.apps.webhooks.sender import Sender


class Apps:
    def __init__(self, service: Service) -> None:
        self._service, apps = service, service.settings.apps
        self._webhooks = {app: OwedWebhooks(service.client, app.name) for app in apps if app.webhook_url}
        self.keys = AppKeys(service.settings, service.limits)
        self.listing = AppListing(service.lists, service.limits)

    def webhook_senders(self) -> list["Sender"]:
        from stammtisch.apps.webhooks.sender import Sender  # A web process has no use for an HTTP client.

        service = self._service
        return [Sender(app, service.repository, owed, service.wakeups) for app, owed in self._webhooks.items()]

    def webhook_lags(self) -> dict[str, float]:
        """By app, the age in seconds of its oldest event that is not delivered. Empty if the store does not answer."""
        try:
            since = {app.name: owed.owed_since() for app, owed in self._webhooks.items()}
            now = self._service.repository.clock()
        except StoreUnavailable:
            return {}
        return {name: max(now - at, 0) / 1000 if at else 0 for name, at in since.items()}
