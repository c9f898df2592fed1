"""Wires one process's parts together, once."""

import logging
from typing import TYPE_CHECKING

from stammtisch.apps.keys import AppKeys
from stammtisch.apps.listing import AppListing
from stammtisch.apps.webhooks.types import require_known_events
from stammtisch.games.limits import Limits
from stammtisch.games.lobby import Lobby
from stammtisch.games.outages import Pulser
from stammtisch.games.reading import Reader
from stammtisch.games.referee import Referee
from stammtisch.games.storage.repository import Clock, GameRepository
from stammtisch.games.streaming.feeds import Feeds
from stammtisch.games.streaming.presence import Presence
from stammtisch.games.worker import Worker
from stammtisch.settings import CannotStart, Settings
from stammtisch.store import health, keys
from stammtisch.store.app_lists import AppLists
from stammtisch.store.client import topology
from stammtisch.store.client.retries import RetryingClient, StoreUnavailable
from stammtisch.store.clock import StoreClock
from stammtisch.store.due import DueWork
from stammtisch.store.games import GameStore
from stammtisch.store.limits import Counters
from stammtisch.store.listings import Listings
from stammtisch.store.places import Places
from stammtisch.store.presence import Marks
from stammtisch.store.pulse import Pulses
from stammtisch.store.wakeups import Wakeups
from stammtisch.store.webhooks import OwedWebhooks

if TYPE_CHECKING:
    from stammtisch.apps.webhooks.sender import Sender

__all__ = ["Service", "StoreUnavailable"]

log = logging.getLogger(__name__)


class Service:
    """Connects to Redis on first use, so that a process starts and stays alive while Redis is away.

    Time is Redis's. A `clock` of your own replaces it, and turn clocks then take no account of outages.
    """

    def __init__(self, settings: Settings, clock: Clock | None = None) -> None:
        if settings.redis_url is None:
            raise CannotStart("REDIS_URL is not set.")
        for app in settings.apps:
            require_known_events(app)
        self.settings = settings
        self._client = RetryingClient(topology.from_url(settings.redis_url), settings.wait_replicas)
        self._wakeups = Wakeups(self._client)
        self._due = DueWork(self._client)
        self._places = Places(self._client)
        self._pulses = None if clock else Pulses(self._client)
        self._pulser = self._pulses and Pulser(self._pulses, self._wakeups)
        clock = clock or StoreClock(self._client)
        limits = Limits(settings, Counters(self._client), self._places, self._due, clock)
        store = GameStore(self._client)
        presence = Presence(Marks(self._client), clock)
        listings, app_lists = Listings(self._client, store), AppLists(self._client)
        self.lobby = Lobby(listings, presence, limits)
        self.repository = GameRepository(store, limits, settings, clock)
        self.ledger = self.repository  # its name in release 1.0
        self.feeds = Feeds(self.repository, self._wakeups, limits, presence, settings.streams_per_process)
        self.referee = Referee(self.repository, limits, app_lists)
        self.app_keys = AppKeys(settings, limits)
        self.app_listing = AppListing(self.repository, app_lists, listings, limits)
        self._webhooks = {app: OwedWebhooks(self._client, app.name) for app in settings.apps if app.webhook_url}
        self.reader = Reader(self.repository, self.feeds, self.lobby, settings.heartbeat_seconds)
        self.leaving = False

    def take_moves(self) -> None:
        """Say, until `leave`, that players can move through this process. While none says so, turn clocks stand."""
        if self._pulser:
            self._pulser.start()

    def leave(self) -> None:
        """On SIGTERM, before the streams are drained."""
        self.leaving = True
        if self._pulser:
            self._pulser.stop()

    def worker(self) -> Worker:
        return Worker(self.repository, self._due, self._wakeups, self._pulses)

    def webhook_senders(self) -> list["Sender"]:
        from stammtisch.apps.webhooks.sender import Sender  # A web process has no use for an HTTP client.

        return [Sender(app, self.repository, owed, self._wakeups) for app, owed in self._webhooks.items()]

    def store_answers(self) -> bool:
        return health.answers(self._client)

    def worker_lags(self) -> dict[str, float] | None:
        """By queue, how many seconds its oldest work is overdue. None if the store does not answer."""
        try:
            (heads, _), now = self._due.heads(), self.repository.clock()
        except StoreUnavailable:
            return None
        return {k: max([0, *(now - at for queue, at in heads.items() if queue.kind == k)]) / 1000 for k in keys.QUEUES}

    def webhook_lags(self) -> dict[str, float]:
        """By app, the age in seconds of its oldest event that is not delivered. Empty if the store does not answer."""
        try:
            since = {app.name: owed.owed_since() for app, owed in self._webhooks.items()}
            return {name: max(self.repository.clock() - at, 0) / 1000 if at else 0 for name, at in since.items()}
        except StoreUnavailable:
            return {}

    def warn_of_risks(self) -> bool:
        """Log how this Redis can lose games. False if it did not answer, and CannotStart if it is of no use."""
        try:
            risks = health.risks(self._client)
        except StoreUnavailable:
            return False
        for risk in risks:
            log.warning(risk)
        return True

    def close(self) -> None:
        self.leave()
        self.feeds.drain()
        self.feeds.presence.close()
        self._places.close()
        self._wakeups.close()
        self._client.close()
