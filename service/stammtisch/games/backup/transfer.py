"""What happens to a game on its way out of a store, and into one."""

import logging
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum

from stammtisch.games import turns
from stammtisch.games.backup import lines
from stammtisch.games.game import Game
from stammtisch.games.refusal import Refusal
from stammtisch.games.storage import event_log, formats
from stammtisch.games.storage.app_indexes import AppIndexes
from stammtisch.games.storage.repository import due_work, game_in, in_lobby, watchable_since
from stammtisch.settings import Settings
from stammtisch.store.client import topology
from stammtisch.store.client.retries import RetryingClient
from stammtisch.store.clock import StoreClock
from stammtisch.store.copies import Copies, Copy, Indexed
from stammtisch.store.games import Owed

log = logging.getLogger(__name__)


class Outcome(Enum):
    SOUND = "copied"
    DAMAGED = "copied with their damage"
    NEWER = "of a newer release"
    THERE_ALREADY = "there already"
    EXPIRED = "expired"


class Transfer:
    """One export or import. `tally` counts its games so far, also when it has failed."""

    def __init__(self, settings: Settings) -> None:
        assert settings.redis_url
        self._client = RetryingClient(topology.from_url(settings.redis_url), settings.wait_replicas)
        self._copies = Copies(self._client)
        self._clock = StoreClock(self._client)
        self._app_indexes = AppIndexes(settings)
        self._counts_outages = False
        self.tally: Counter[Outcome] = Counter()

    def export(self) -> Iterator[bytes]:
        return lines.written(map(self._take, self._copies.every_game()), self._clock())

    def restore(self, copies: Iterable[Copy]) -> None:
        for copy in copies:
            self.tally[self._put(copy)] += 1

    def close(self) -> None:
        self._client.close()

    def _take(self, copy: Copy) -> Copy:
        game, outcome = _examine(copy)
        if game and game.app:
            # A moment later than the copy, but what has been delivered since is owed no longer.
            copy.owed_since = self._copies.owed_since(copy.id, game.app)
        self.tally[outcome] += 1
        return copy

    def _put(self, copy: Copy) -> Outcome:
        now = self._clock()
        if copy.has_expired(now):
            return Outcome.EXPIRED
        game, outcome = _examine(copy)
        if outcome is Outcome.NEWER:
            return outcome  # Without its indexes it would stand still for good, and be in the way of a better import.
        indexed = self._resume(game, copy, now) if game else Indexed()
        return outcome if self._copies.put(copy, indexed) else Outcome.THERE_ALREADY

    def _resume(self, game: Game, copy: Copy, now: int) -> Indexed:
        owed = Owed(game.app, copy.owed_since) if game.app and copy.owed_since is not None else None
        if game.turn_deadline is not None:
            if not self._counts_outages:
                self._copies.count_outages_from_now()
                self._counts_outages = True
            if _restart_clock(game, copy, now):
                had_webhooks = b"told" in copy.fields  # That holds even if this command was not told of the apps.
                owed = owed or (Owed(game.app, now) if game.app and had_webhooks else self._app_indexes.owed(game, now))
        return Indexed(
            format=game.format,
            due=due_work(game),
            listed_at=game.created_at if in_lobby(game) else None,
            watchable_since=watchable_since(game),
            listed=self._app_indexes.listed(game),
            owed=owed,
        )


def _examine(copy: Copy) -> tuple[Game | None, Outcome]:
    """The game, if its state can be read. One that is not sound is named in the log."""
    game = None
    try:
        game = game_in(copy.id, copy.stored)
        event_log.read(copy.id, copy.log)
    except Refusal as refusal:
        if refusal.code == "game_damaged":
            return game, Outcome.DAMAGED
        log.warning("The game %s was stored by a newer release.", copy.id)
        return None, Outcome.NEWER
    return game, Outcome.SOUND


def _restart_clock(game: Game, copy: Copy, now: int) -> bool:
    """If under half of it is left: nobody could move while the game lay in the file."""
    assert game.turn_deadline is not None and game.state.turn is not None
    clock_ms = game.turn_deadline - game.turn_started_at
    if game.seats[game.state.turn].is_automatic or game.turn_deadline - now >= clock_ms / 2:
        return False
    events, stamp = turns.extend_clock(game, now + clock_ms), secrets.token_urlsafe(6)
    game.last_event_id += len(events)
    game.format = formats.format_for(game)
    copy.fields |= {b"state": formats.encode(game), b"stamp": stamp.encode()}
    copy.log += event_log.entries_for(game, events, now, stamp)
    return True
