"""How much one caller may ask for: by app or token where there is one, otherwise by address."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec

import msgspec

from stammtisch.rules.events import Event
from stammtisch.settings import Settings
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.due import DueWork
from stammtisch.store.limits import Counters, Quota
from stammtisch.store.places import Places
from stammtisch.table.access import Caller, digest
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal

P = ParamSpec("P")

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR
STREAM_LEASE = 10 * MINUTE
NEW_TOKENS_PER_MINUTE = 120
# What Redis keeps at most, in bytes: beside a message's own words, and for a seat taken and left again. With keys.
MESSAGE_BYTES = 150
TABLE_CHANGE_BYTES = 800


# By what is counted, the sentence that refuses one more.
TOO_MANY = {
    "requests": "Too many requests. Try again in {seconds:time}.",
    "wrong-tokens": "Too many wrong tokens. Try again in {seconds:time}.",
    "messages": "Too many messages. Try again in {seconds:time}.",
    "messages-from-your-address-today": "Too many messages from your address today. Try again in {seconds:time}.",
    "new-tokens": "Too many new tokens. Try again in {seconds:time}.",
    "changes-to-seats-and-tables-from-your-address-today": (
        "Too many changes to seats and tables from your address today. Try again in {seconds:time}."
    ),
    "new-games": "Too many new games. Try again in {seconds:time}.",
    "bots-alone": "Too many new games with no person seated. Try again in {seconds:time}.",
    "bots-alone-at-once": "Too many games of bots alone are running. Try again in {seconds:time}.",
    "streams": "Too many open streams and long polls. Try again in {seconds:time}.",
}


def too_many(what: str, retry_after_ms: int) -> Refusal:
    seconds = math.ceil(retry_after_ms / 1000)
    return Refusal("rate_limited", TOO_MANY[what], retry_after=seconds, seconds=seconds)


def once(count: Callable[P, None]) -> Callable[P, None]:
    """An action runs again when it loses a race, but its request counts once."""
    pending = [count]

    def count_once(*args: P.args, **kwargs: P.kwargs) -> None:
        if pending:
            pending.pop()(*args, **kwargs)

    return count_once


class StreamPermit:
    """A place among one caller's open streams and long polls, on all replicas together."""

    __slots__ = ("_clock", "_holder", "_places", "_quota", "_renew_at")

    def __init__(self, places: Places, quota: Quota, clock: Callable[[], int]) -> None:
        self._places = places
        self._quota = quota
        self._clock = clock
        self._holder = ""
        if not self._take():
            raise too_many("streams", 15_000)

    def renew(self) -> None:
        if time.monotonic() >= self._renew_at or not self._places.is_current(self._holder):
            with suppress(StoreUnavailable):
                self._take()

    def release(self) -> None:
        self._places.release(self._quota, self._holder)

    def _take(self) -> bool:
        self._renew_at = time.monotonic() + STREAM_LEASE / 2000
        holder = self._places.take(self._quota, self._clock(), self._holder)
        self._holder = holder or self._holder
        return holder is not None


class Limits:
    def __init__(
        self, settings: Settings, counters: Counters, places: Places, due: DueWork, clock: Callable[[], int]
    ) -> None:
        self._settings = settings
        self._counters = counters
        self._places = places
        self._due = due
        self._clock = clock

    def game_requests(self, game_id: str, caller: Caller) -> Quota | None:
        """For the store to count while it reads the game."""
        if not self._settings.rate_limits:
            return None
        return Quota(f"requests:{game_id}:{_name(caller)}", self._settings.requests_per_minute, MINUTE)

    def count_lookup(self, caller: Caller) -> None:
        """Listings, and games that are not there."""
        self._count("requests", digest(caller.address), self._settings.requests_per_minute, MINUTE)

    def count_wrong_token(self, caller: Caller) -> None:
        self._count("wrong-tokens", digest(caller.address), self._settings.wrong_tokens_per_minute, MINUTE)

    def count_message(self, game: Game, caller: Caller, message: Event) -> None:
        speaker = f"{game.id}:{_name(caller)}" if caller.app else _name(caller)  # An app is the host of many tables.
        self._count("messages", speaker, self._settings.messages_per_minute, MINUTE)
        self._count_stored(
            "messages-from-your-address-today", caller, MESSAGE_BYTES + len(msgspec.json.encode(message.facts))
        )

    def count_new_token(self, game: Game, caller: Caller, name: str | None = None) -> None:
        """By table and address: each new token has fresh quotas, and adds to the game's log."""
        self._count("new-tokens", f"{game.id}:{digest(caller.address)}", NEW_TOKENS_PER_MINUTE, MINUTE)
        self.count_table_change(caller, len((name or "").encode()))  # The table remembers its players.

    def count_table_change(self, caller: Caller, more_bytes: int = 0) -> None:
        """Apart from talk, so that a chatty neighbour keeps nobody from sitting down."""
        self._count_stored(
            "changes-to-seats-and-tables-from-your-address-today", caller, TABLE_CHANGE_BYTES + more_bytes
        )

    def charge_table_changes(self, caller: Caller, changes: int) -> None:
        """After work that must not stop half way. It is the next change that is refused."""
        with suppress(Refusal, StoreUnavailable):
            self._count_stored(
                "changes-to-seats-and-tables-from-your-address-today", caller, changes * TABLE_CHANGE_BYTES
            )

    def count_new_game(self, game: Game, caller: Caller) -> None:
        self._count_bots_alone(game, caller)
        self.count_opening(caller)

    def count_opening(self, caller: Caller) -> None:
        self._count("new-games", digest(caller.address), self._settings.games_per_hour, HOUR)

    def require_room_to_start(self, game: Game, caller: Caller) -> None:
        if game.status == "playing":
            self._count_bots_alone(game, caller)

    def has_room_to_play_on(self, game: Game, caller: Caller) -> bool:
        """For a game that a person has just left."""
        try:
            with suppress(StoreUnavailable):  # A count on another cluster node must not keep anybody at the table.
                self.require_room_to_start(game, caller)
        except Refusal:
            return False
        return True

    def permit_stream(self, caller: Caller, is_known: bool) -> list[StreamPermit]:
        """Anybody can make up a token, so one that need not open a game counts for its address too."""
        if not self._settings.rate_limits:
            return []
        settings, by_token = self._settings, caller.token_hash and not caller.app
        most = settings.streams_per_token if by_token else settings.streams_per_address
        own = StreamPermit(self._places, Quota(f"streams:{_name(caller)}", most, STREAM_LEASE), self._clock)
        if is_known or not by_token:
            return [own]
        try:
            return [own, *self.permit_stream(Caller(None, caller.address), True)]
        except BaseException:
            own.release()
            raise

    def _count_bots_alone(self, game: Game, caller: Caller) -> None:
        """However a game comes to have no person, it counts, and only once."""
        settings = self._settings
        if game.has_people or not settings.rate_limits:
            return
        will_run = game.status == "playing" or not game.open_seats
        if will_run and self._due.length("unattended") >= settings.max_unattended_games:
            raise too_many("bots-alone-at-once", MINUTE)
        quota = Quota(f"bots-alone:{digest(caller.address)}", settings.unattended_games_per_hour, HOUR)
        if retry_after_ms := self._counters.count_once(quota, game.id):
            raise too_many("bots-alone", retry_after_ms)

    def _count_stored(self, what: str, caller: Caller, size: int) -> None:
        self._count(what, digest(caller.address), self._settings.stored_kb_per_day * 1000, DAY, size)

    def _count(self, what: str, who: str, most: int, window_ms: int, amount: int = 1) -> None:
        quota = Quota(f"{what}:{who}", most, window_ms)
        if self._settings.rate_limits and (retry_after_ms := self._counters.count(quota, amount)):
            raise too_many(what, retry_after_ms)


def _name(caller: Caller) -> str:
    return caller.token_hash if caller.token_hash and not caller.app else digest(f"address {caller.address}")
