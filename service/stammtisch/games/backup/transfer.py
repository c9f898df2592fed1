"""What happens to a game on its way out of a store, and into one."""

import functools
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from enum import Enum

from stammtisch.games.backup import lines, resuming
from stammtisch.games.migrations import old_players
from stammtisch.games.storage import event_log, formats, repository
from stammtisch.games.storage.app_indexes import AppIndexes
from stammtisch.games.storage.damage import unreadable_event
from stammtisch.settings import Settings
from stammtisch.store.arrivals import Arrival, count_outages_from_now
from stammtisch.store.client import topology
from stammtisch.store.client.retries import RetryingClient
from stammtisch.store.clock import StoreClock
from stammtisch.store.copies import NEVER, Copies, Copy
from stammtisch.store.games import Indexed, Owed, Stored
from stammtisch.store.lua import LINGER_MS
from stammtisch.table.game import Game
from stammtisch.table.log import count_in
from stammtisch.table.refusal import Refusal

log = logging.getLogger(__name__)


class Outcome(Enum):
    SOUND = "copied"
    DAMAGED = "copied with their damage"
    NEWER = "of a newer release"
    NO_RULESET = "of a ruleset that is not installed"
    GONE = "deleted or expired before the export, and copied for the webhooks that they owe"
    THERE_ALREADY = "there already"
    EXPIRED = "expired"


class Transfer:
    """One export or import. `tally` counts its games so far, also when it has failed."""

    def __init__(self, settings: Settings) -> None:
        assert settings.redis_url
        self._client = RetryingClient(topology.from_url(settings.redis_url), settings.wait_replicas)
        self._clock = StoreClock(self._client)
        self._app_indexes = AppIndexes(settings)
        self._keep_ms = repository.keep_times(settings)
        self._count_outages = functools.cache(lambda: count_outages_from_now(self._client))
        self.tally: Counter[Outcome] = Counter()
        self.in_doubt: str | None = None  # a game that Redis may have stored without saying so

    def export(self) -> Iterator[bytes]:
        return lines.written(self._take(Copies(self._client)), self._clock())

    def restore(self, copies: Iterable[Copy], moved: bool = False) -> None:
        """With `moved`, the store that they come from was stopped before the export."""
        with ExitStack() as unfinished:
            for copy in copies:
                if copy.number == 0:
                    unfinished.close()
                    arrival, seen = unfinished.enter_context(closing(Arrival(self._client, copy.id))), _Pieces()
                seen.add(copy)
                arrival.add(copy.log, copy.used_keys)
                if copy.is_last:
                    self.tally[self._put(arrival, copy, seen, moved)] += 1

    def close(self) -> None:
        self._client.close()

    def _take(self, copies: Copies) -> Iterator[Copy]:
        for copy in copies.every_game():
            if copy.number == 0:
                seen = _Pieces()
            seen.add(copy)
            if copy.is_last:
                game, outcome = seen.examine(copy)
                if game and game.app:
                    # A moment later than the copy, but what has been delivered since is owed no longer.
                    copy.owed_since = copies.owed_since(copy.id, game.app)
                self.tally[outcome] += 1
            yield copy

    def _put(self, arrival: Arrival, copy: Copy, seen: "_Pieces", moved: bool) -> Outcome:
        if arrival.is_there_already:
            return Outcome.THERE_ALREADY
        (game, outcome), now = seen.examine(copy), self._clock()
        if outcome in (Outcome.NEWER, Outcome.NO_RULESET):
            return outcome  # Without its indexes it would stand still for good, and be in the way of a better import.
        as_it_was = moved or outcome is Outcome.GONE
        if as_it_was and NEVER != copy.expiry[0 if copy.fields else 1] <= now:
            return outcome if outcome is Outcome.GONE else Outcome.EXPIRED
        if game is None:
            if not as_it_was:
                _keep_until(copy, now + self._keep_ms["playing"], now + self._keep_ms["playing"])
            indexed = Indexed()
        elif outcome is Outcome.GONE:
            indexed = Indexed(owed=Owed(game.app, copy.owed_since or now) if game.app else None)
        else:
            indexed = self._resume(arrival, game, copy, now, moved)
        self.in_doubt = copy.id
        is_new = arrival.put(copy, indexed)
        self.in_doubt = None
        return outcome if is_new else Outcome.THERE_ALREADY

    def _resume(self, arrival: Arrival, game: Game, copy: Copy, now: int, moved: bool) -> Indexed:
        is_old = game.format < formats.NEWEST
        if game.format < old_players.SINCE_FORMAT:
            old_players.fill_in(game, old_players.follow(old_players.before_its_log(game), arrival.events()))
        events = resuming.restart_clock(game, now) if moved else resuming.restore(game, now, self._keep_ms[game.status])
        count_in(game, events, now)
        game.webhook = self._app_indexes.has_webhook(game)
        commit = repository.commit_for(game, events, now, self._app_indexes)
        commit.listed = self._app_indexes.listed(game)
        if events or is_old or not moved:  # Otherwise it stays an exact copy.
            arrival.add(commit.entries, {})
            written = {b"state": commit.state, b"stamp": commit.stamp.encode(), b"setup": commit.setup}
            written[b"past"] = commit.past
            copy.fields |= {name: value for name, value in written.items() if value}
            if game.webhook:
                copy.fields[b"webhook"] = b"on"
            if game.webhook or not moved:
                _keep_until(copy, game.expires_at, now + commit.keys_ttl_ms)
        if commit.owed and copy.owed_since is not None:
            commit.owed = Owed(commit.owed.app, copy.owed_since)
        elif not (events or (b"told" in copy.fields and not moved)):
            commit.owed = None
        copy.fields.pop(b"tried", None)  # The pauses between a webhook's retries begin anew.
        if game.turn_deadline is not None:
            self._count_outages()
        return commit


class _Pieces:
    """What has been seen of one game's log."""

    def __init__(self) -> None:
        self._length, self._is_readable = 0, True

    def add(self, copy: Copy) -> None:
        self._length += len(copy.log)
        self._is_readable = self._is_readable and event_log.is_readable(copy.log)

    def examine(self, last: Copy) -> tuple[Game | None, Outcome]:
        """The game, if its state can be read. One that is not sound is named in the log."""
        state, stamp, setup, past = (last.fields.get(name, b"") for name in (b"state", b"stamp", b"setup", b"past"))
        had_webhook = b"told" in last.fields or last.owed_since is not None
        try:
            stored = Stored(state, stamp, self._length, b"", 0, [], 0, setup, had_webhook, past)
            game = repository.with_its_past(repository.sound_state_in(last.id, stored))
        except Refusal as refusal:
            if refusal.code == "game_damaged":
                return None, Outcome.DAMAGED
            if refusal.code == "ruleset_missing":
                log.warning("The game %s needs the ruleset %r.", last.id, refusal.detail.params["ruleset"])
                return None, Outcome.NO_RULESET
            log.warning("The game %s was stored by a newer release.", last.id)
            return None, Outcome.NEWER
        if last.fields.get(b"webhook") == b"sealed":
            return game, Outcome.GONE
        if not self._is_readable:
            unreadable_event(last.id)  # This names it.
        return game, Outcome.SOUND if self._is_readable else Outcome.DAMAGED


def _keep_until(copy: Copy, expires_at: int, keys_expire_at: int) -> None:
    until = expires_at + (LINGER_MS if b"webhook" in copy.fields else 0)
    copy.expiry = (until, until, keys_expire_at)
