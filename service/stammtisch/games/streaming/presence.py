"""Tells Redis who holds a stream or a long poll in this process, and reads who does in any."""

import functools
import itertools
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from stammtisch.games.storage.repository import Clock
from stammtisch.store import keys
from stammtisch.store.census import Census
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.presence import LINGER_MS, SEATS, WATCHERS, PresenceStore, spare_entry
from stammtisch.table.access import Caller, Role, digest
from stammtisch.table.game import Game
from stammtisch.table.replies import types

TICK_SECONDS = 1
RENEW_MS = 45_000
# A player who polls again within this time costs Redis nothing.
KEEP_SEAT_MS = 20_000
ENTRIES_AT_ONCE = 250
COUNT_MS = 20_000  # No longer than a seat is kept, so that everybody is counted.


@dataclass(slots=True, unsafe_hash=True)
class Visit:
    """One spectator's stream or long poll, or all those that a seat's token has in this process."""

    game_id: str
    kind: str
    who: str
    number: int = 0  # tells the spectators at one address apart
    entry: str = field(default="", compare=False)
    followers: int = field(default=0, compare=False)
    left_at: int = field(default=0, compare=False)


class Presence:
    """It never fails a stream. An entry that could not be written is written when Redis is back."""

    def __init__(self, store: PresenceStore, census: Census, clock: Clock) -> None:
        self._store, self._census = store, census
        self._clock = clock
        self._held: list[dict[Visit, Visit]] = [{} for _ in range(keys.SHARDS)]
        self._renew_at = [0] * keys.SHARDS
        self._numbers = itertools.count()
        self._left: set[Visit] = set()
        self._troubles = store.troubles
        self._count_at = 0
        self._lock = threading.Lock()
        self._started = self._draining = False
        self._closed = threading.Event()

    def arrive(self, game_id: str, caller: Caller, role: Role) -> Visit:
        now, shard = self._clock(), keys.shard_of(game_id)
        if role.seat is None:
            visit = Visit(game_id, WATCHERS, digest(caller.address)[:8], next(self._numbers))
        else:
            visit = Visit(game_id, SEATS, _who(caller.token_hash))
        with self._lock:
            visit = self._held[shard].get(visit, visit)
            visit.followers += 1
            self._left.discard(visit)
            if visit in self._held[shard]:
                return visit
            if not self._held[shard]:
                # Shards fall due one after another, so that no renewal holds the process up for long.
                self._renew_at[shard] = now + RENEW_MS - shard * RENEW_MS // (2 * keys.SHARDS)
            self._held[shard][visit] = visit
            if not self._started:
                self._started = True
                threading.Thread(target=self._run, name="presence", daemon=True).start()
        try:
            visit.entry = self._store.arrive(game_id, visit.kind, visit.who, now)
        except StoreUnavailable:
            visit.entry, self._renew_at[shard] = spare_entry(visit.who), 0
        return visit

    def leave(self, visit: Visit, has_sat_down: bool = False) -> None:
        """A watcher who has sat down does not linger, or they would count twice."""
        now = self._clock() - (LINGER_MS if has_sat_down and visit.kind == WATCHERS else 0)
        with self._lock:
            visit.followers -= 1
            if not visit.followers:
                visit.left_at = now
                self._left.add(visit)
        # A watcher at once, or their next poll at another replica would count as a second one.
        if visit.kind == WATCHERS or self._draining:
            self._write_off(visit)

    def of(self, game: Game) -> types.Presence:
        now = self._clock()
        [here] = self._store.seated([game.id], now)
        return {
            "seats": [{"seat": n, "online": _who(seat.token_hash) in here} for n, seat in enumerate(game.seats)],
            "watchers": self._store.watchers(game.id, now),
        }

    def with_somebody_online(self, games: Sequence[Game]) -> list[Game]:
        found = zip(games, self._store.seated([game.id for game in games], self._clock()), strict=True)
        return [game for game, here in found if any(_who(seat.token_hash) in here for seat in game.seats)]

    def tick(self) -> None:
        if not any(self._held):
            return
        now = self._clock()
        for visit in [visit for visit in self._left.copy() if now >= visit.left_at + KEEP_SEAT_MS]:
            self._write_off(visit)
        if self._troubles != (troubles := self._store.troubles):
            self._troubles, self._renew_at = troubles, [0] * keys.SHARDS
        for shard, held in enumerate(self._held):
            if held and now >= self._renew_at[shard]:
                with suppress(StoreUnavailable):
                    self._renew(shard, now)
        if now >= self._count_at:
            self._count_at = now + COUNT_MS
            here = (visit for held in self._held for visit in held.copy())
            self._census.note_online({visit.who for visit in here if visit.kind == SEATS}, now)

    def drain(self) -> None:
        """The process is stopping, so whoever has left, or now leaves, is written off without delay."""
        self._draining = True
        for visit in self._left.copy():
            self._write_off(visit)

    def close(self) -> None:
        self._closed.set()

    def _renew(self, shard: int, now: int) -> None:
        entries = [(visit.game_id, visit.kind, visit.entry) for visit in self._held[shard].copy() if visit.entry]
        for first in range(0, len(entries), ENTRIES_AT_ONCE):
            self._store.renew(shard, entries[first : first + ENTRIES_AT_ONCE], now)
        self._renew_at[shard] = now + RENEW_MS

    def _write_off(self, visit: Visit) -> None:
        with self._lock:
            if visit not in self._left:
                return
            self._left.remove(visit)
            visit = self._held[keys.shard_of(visit.game_id)].pop(visit)
        with suppress(StoreUnavailable):  # Then the entry runs out by itself.
            self._store.leave(visit.game_id, visit.kind, visit.entry, visit.left_at)

    def _run(self) -> None:
        while not self._closed.wait(TICK_SECONDS):
            self.tick()


@functools.lru_cache(maxsize=64)  # The games of one stream share the text.
def _who(token_hash: str | None) -> str:
    """By token, so that a seat's next holder is not taken for its last, and renumbering changes nothing."""
    return (token_hash or "")[:12]
