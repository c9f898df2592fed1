"""Wires one process's parts together, once."""

import logging

from stammtisch.app_settings import App, misspelt
from stammtisch.games.limits import Limits
from stammtisch.games.lists import GameLists
from stammtisch.games.lobby import Lobby
from stammtisch.games.migrations.upgrade import Upgrade
from stammtisch.games.opening import Opener
from stammtisch.games.outages import Pulser
from stammtisch.games.player_keys import PlayerKeys
from stammtisch.games.quick_play import QuickPlay
from stammtisch.games.reading import Reader
from stammtisch.games.referee import Referee
from stammtisch.games.storage.repository import Clock, GameRepository
from stammtisch.games.streaming.feeds import Feeds
from stammtisch.games.streaming.opening import Streams
from stammtisch.games.streaming.presence import Presence
from stammtisch.games.worker import Worker
from stammtisch.settings import CannotStart, Settings
from stammtisch.store import health, keys
from stammtisch.store.app_lists import AppLists
from stammtisch.store.census import Census, Counts
from stammtisch.store.client import topology
from stammtisch.store.client.retries import RetryingClient, StoreUnavailable
from stammtisch.store.clock import StoreClock
from stammtisch.store.due import DueWork
from stammtisch.store.games import GameStore
from stammtisch.store.limits import Counters
from stammtisch.store.listings import Listings
from stammtisch.store.places import Places
from stammtisch.store.presence import PresenceStore
from stammtisch.store.pulse import Pulses
from stammtisch.store.wakeups import Wakeups
from stammtisch.table.replies.declared import ALL_EVENT_TYPES
from stammtisch.words import packages

__all__ = ["Service", "StoreUnavailable"]

log = logging.getLogger(__name__)


class Service:
    """Connects to Redis on first use, so that a process starts and stays alive while Redis is away.

    Time is Redis's. A `clock` of your own replaces it, and turn clocks then take no account of outages.
    """

    def __init__(self, settings: Settings, clock: Clock | None = None) -> None:
        if settings.redis_url is None:
            raise CannotStart("REDIS_URL is not set.")
        packages.load_whole()
        for app in settings.apps:
            _require_known_events(app)
        self.settings = settings
        self.client = RetryingClient(topology.from_url(settings.redis_url), settings.wait_replicas)
        self.wakeups = Wakeups(self.client)
        self._due = DueWork(self.client)
        self._places = Places(self.client)
        self._pulses = None if clock else Pulses(self.client)
        self._pulser = self._pulses and Pulser(self._pulses, self.wakeups)
        clock = clock or StoreClock(self.client)
        self.limits = limits = Limits(settings, Counters(self.client), self._places, self._due, clock)
        store = GameStore(self.client)
        self._census = Census(self.client)
        presence = Presence(PresenceStore(self.client), self._census, clock)
        self.app_lists = AppLists(self.client)
        self.lobby = Lobby(Listings(self.client, store), store, presence, limits)
        self.repository = GameRepository(store, limits, settings, clock)
        self.feeds = Feeds(self.repository, self.wakeups, limits, presence, settings.streams_per_process)
        self.referee = Referee(self.repository, limits)
        self.opener = Opener(self.repository, limits, self.app_lists)
        self.lists = GameLists(self.repository, self.app_lists, self._census, settings)
        self.player_keys = PlayerKeys(self.repository, self.lists, self.app_lists, limits)
        self.quick_play = QuickPlay(self.repository, limits, self.app_lists)
        self.reader = Reader(self.repository, self.feeds)
        self.streams = Streams(self.feeds, self.app_lists, limits, settings.heartbeat_seconds)
        self.upgrade = Upgrade(self.repository, self.client)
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
        return Worker(self.repository, self._due, self.wakeups, self._pulses)

    def store_answers(self) -> bool:
        return health.answers(self.client)

    def worker_lags(self) -> dict[str, float] | None:
        """By queue, how many seconds its oldest work is overdue. None if the store does not answer."""
        try:
            (heads, _), now = self._due.heads(), self.repository.clock()
        except StoreUnavailable:
            return None
        return {k: max([0, *(now - at for queue, at in heads.items() if queue.kind == k)]) / 1000 for k in keys.QUEUES}

    def counts(self) -> Counts | None:
        """None unless the whole store answers."""
        try:
            return self._census.counts(self.repository.clock())
        except StoreUnavailable:
            return None

    def warn_of_risks(self) -> bool:
        """Log how this Redis can lose games. False if it did not answer, and CannotStart if it is of no use."""
        try:
            risks = health.risks(self.client)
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
        self.upgrade.closed = True
        self.wakeups.close()
        self.client.close()


def _require_known_events(app: App) -> None:
    """A misspelt type would never be sent. As in all messages about apps, what was given is not quoted."""
    for unknown in sorted((app.webhook_events or set()) - ALL_EVENT_TYPES):
        hint = misspelt(unknown, ALL_EVENT_TYPES)
        raise CannotStart(f"STAMMTISCH_APPS: `webhook_events` of {app.name} has an unknown type of event{hint}.")
