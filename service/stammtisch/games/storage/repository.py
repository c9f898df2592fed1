"""Opens a stored game for a caller, and commits a change to it exactly once."""

import random
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct

from stammtisch.games.limits import Limits, too_many
from stammtisch.games.migrations import old_games, old_logs, old_players
from stammtisch.games.storage import event_log, formats, round_starts
from stammtisch.games.storage.app_indexes import AppIndexes
from stammtisch.games.storage.damage import CANNOT_OPEN, UNREADABLE, damaged, lost_past
from stammtisch.games.storage.idempotency import Keyed
from stammtisch.rules.events import Event
from stammtisch.settings import DAY, Settings
from stammtisch.store.app_lists import AppLists
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.games import KEYS_GONE, KEYS_UNREADABLE, Commit, Due, GameStore, Listed, Owed, Stored
from stammtisch.table import log, quick_tables, turns
from stammtisch.table.access import GAME_ID, SPECTATOR, Caller, Holders, Role, wrong_token
from stammtisch.table.events import GameDeleted, TableChanged
from stammtisch.table.game import Game
from stammtisch.table.player import PastNotRead
from stammtisch.table.refusal import Refusal

Clock = Callable[[], int]  # milliseconds since the Unix epoch
# Changes the game in place and returns what happened; with no events its changes are dropped. It may be run again.
Action = Callable[[Game, Role, int], list[Event]]

KEEP_KEYS_FINISHED_MS = DAY * 1000
ATTEMPTS = 60


class Opened(Struct):
    game: Game
    role: Role
    stored: Stored
    replayed: bool = False


def game_in(store: GameStore, game_id: str, stored: Stored) -> Game:
    """Every read of a game comes through here."""
    game = sound_state_in(game_id, stored)
    if game.format < old_players.SINCE_FORMAT:
        old_logs.find_players(store, game)
    return game


def sound_state_in(game_id: str, stored: Stored) -> Game:
    """Without what an old game gains from its log."""
    if not (stored.state and stored.stamp):
        raise damaged(game_id, "its state is missing")
    try:
        game = formats.decode(stored.state, stored.setup, stored.past)
    except UNREADABLE:
        raise damaged(game_id, "its state cannot be read") from None
    if game.id != game_id or not game.is_whole or not (game.format < old_players.SINCE_FORMAT or game.has_its_players):
        raise damaged(game_id, "its state contradicts itself")
    if stored.log_length != game.last_event_id:
        raise damaged(game_id, "its event log is missing or has the wrong length")
    old_games.fill_in(game, stored)
    return game


def with_its_past(game: Game) -> Game:
    """For one whose past was asked for."""
    if game.has_past and game.past is None:
        raise lost_past(game.id)
    return game


def readable_game_in(store: GameStore, game_id: str, stored: Stored) -> Game | None:
    """For lists. A game that is damaged, or that needs a newer release or a missing ruleset, must not close them."""
    with suppress(Refusal):
        return game_in(store, game_id, stored)
    return None


class GameRepository:
    def __init__(self, store: GameStore, limits: Limits, settings: Settings, clock: Clock) -> None:
        self.store = store
        self.clock = clock
        self.app_indexes = AppIndexes(settings)
        self._limits = limits
        self._keep_ms = keep_times(settings)

    def open(
        self,
        game_id: str,
        caller: Caller | None,
        *,
        keyed: Keyed | None = None,
        after_id: int = 0,
        entries: int = 0,
        count: bool = True,
        past: bool = False,
    ) -> Opened:
        """With no caller, the service itself is reading. `count` is off for the further reads of one request."""
        stored = self._read(game_id, caller, keyed.key if keyed else "", after_id, entries, count, past)
        game = game_in(self.store, game_id, stored)
        if past:
            with_its_past(game)
        if caller is None:
            return Opened(game, SPECTATOR, stored)
        role = Holders.of(game).role(caller)
        if keyed and _is_repeat(keyed, stored, game, caller, role):
            return Opened(game, role or SPECTATOR, stored, replayed=True)
        if role is None:
            self._limits.count_wrong_token(caller)
            raise wrong_token(caller)
        return Opened(game, role, stored)

    def change(self, game_id: str, caller: Caller, action: Action, keyed: Keyed | None = None) -> Opened:
        """Run the action on the latest state, starting over whenever somebody else commits first."""
        past = False
        for attempt in range(ATTEMPTS):
            opened = self.open(game_id, caller, keyed=keyed, count=not attempt, past=past)
            try:
                if self._apply(opened, caller, action, keyed):
                    return opened
            except PastNotRead:
                past = True
            if attempt > 1:
                time.sleep(random.uniform(0, 0.002 * attempt))
        raise StoreUnavailable("the game is changing too fast")

    def open_for_good(self, game_id: str, caller: Caller) -> Game:
        """A state that no failover will take back, as far as STAMMTISCH_WAIT_REPLICAS ensures that of a move."""
        return self.change(game_id, caller, lambda *_: []).game

    def commit(
        self,
        game: Game,
        events: list[Event],
        now: int,
        old_stamp: bytes = b"",
        uses: tuple[str, bytes] | None = None,
        if_empty: Sequence[str] = (),
    ) -> bool:
        """False if the game has changed since `old_stamp` was read, a new one exists, or one of these lists has any."""
        self.count_in(game, events, now)
        self.app_indexes.warn_if_unsent(game)
        game.webhook = self.app_indexes.has_webhook(game)
        commit = commit_for(game, events, now, self.app_indexes, old_stamp, uses)
        commit.if_empty = if_empty
        return self.store.commit(game.id, commit)

    def count_in(self, game: Game, events: list[Event], now: int) -> None:
        """What a commit of these events does to the game's version, expiry and count of events."""
        if log.count_in(game, events, now):
            game.expires_at = now + self._keep_ms[game.status]

    def relist(self, lists: AppLists, game: Game, stored: Stored) -> None:
        """Mend the entries of a game that was read without its past."""
        with suppress(Refusal):  # It has gone since, or is damaged.
            if game.has_past and game.past is None:
                opened = self.open(game.id, None, past=True)
                game, stored = opened.game, opened.stored
            lists.relist(game.id, stored.stamp, self.app_indexes.listed(game) or Listed([], 0, 0))

    def require_host_token(self, game_id: str, caller: Caller) -> None:
        """For deleting. A damaged game has a host as long as its state still shows who that is."""
        stored = self._read(game_id, caller)
        try:
            role = Holders.of(sound_state_in(game_id, stored)).role(caller)
        except Refusal as refusal:
            if refusal.code not in CANNOT_OPEN or not formats.names_as_host(stored.state, caller):
                raise
        else:
            if role is None:
                self._limits.count_wrong_token(caller)
                raise wrong_token(caller)
            role.require_host_token()

    def _read(
        self,
        game_id: str,
        caller: Caller | None,
        key: str = "",
        after_id: int = 0,
        entries: int = 0,
        count: bool = True,
        past: bool = False,
    ) -> Stored:
        quota = self._limits.game_requests(game_id, caller) if caller and count else None
        stored = self.store.read(game_id, key, after_id, entries, quota, past) if GAME_ID.fullmatch(game_id) else None
        if stored is None:
            if caller:
                self._limits.count_lookup(caller)
            raise Refusal("game_not_found", "There is no game with this id. It may have expired or been deleted.")
        if stored.retry_after_ms:
            raise too_many("requests", stored.retry_after_ms)
        return stored

    def _apply(self, opened: Opened, caller: Caller, action: Action, keyed: Keyed | None) -> bool:
        game, stored = opened.game, opened.stored
        if not opened.replayed:
            now = self.clock()
            if not (events := action(game, opened.role, now)):
                game = opened.game = game_in(self.store, game.id, stored)
            uses = (keyed.key, keyed.added_to(stored.uses, game, caller, opened.role)) if keyed else None
            if events or uses:  # By the time of a repeat there may be something to change.
                return self.commit(game, events, now, stored.stamp, uses)
        return self.store.confirm(game.id, stored.stamp)


def commit_for(
    game: Game,
    events: list[Event],
    now: int,
    app_indexes: AppIndexes,
    old_stamp: bytes = b"",
    uses: tuple[str, bytes] | None = None,
) -> Commit:
    """All that the store must write, once these events have been counted in."""
    listed = app_indexes.listed_anew(game, events)
    (state, setup, past), stamp, first = formats.as_stored(game), new_stamp(), events[0].type if events else None
    ttl_ms = game.expires_at - now
    return Commit(
        old_stamp=old_stamp,
        old_length=game.last_event_id - len(events),
        stamp=stamp,
        state=state,
        setup=setup,
        past=past,
        round_start=round_starts.as_stored(game, events),
        entries=event_log.entries_for(game, events, now, stamp),
        expires_at=game.expires_at,
        ttl_ms=ttl_ms,
        uses=uses,
        keys_ttl_ms=max(min(ttl_ms, KEEP_KEYS_FINISHED_MS) if game.end_reason else ttl_ms, 1),
        due=due_work(game),
        in_lobby_since=game.created_at if in_lobby(game) else None,
        unfinished={"waiting": -game.expires_at, "playing": game.expires_at}.get(game.status),
        watchable_since=watchable_since(game),
        may_be_watchable=game.public or first == TableChanged.type,
        listed=listed,
        owed=Owed(game.app, now) if game.app and game.webhook else None,
        seals=first == GameDeleted.type,
    )


def _is_repeat(keyed: Keyed, stored: Stored, game: Game, caller: Caller, role: Role | None) -> bool:
    # A finished game outlives its keys.
    if stored.keys_state == KEYS_UNREADABLE or (stored.keys_state == KEYS_GONE and not game.end_reason):
        raise damaged(game.id, "its idempotency keys are missing")
    try:
        return keyed.is_among(stored.uses, game, caller, role)
    except UNREADABLE:
        raise damaged(game.id, "an idempotency key cannot be read") from None


def new_stamp() -> str:
    return secrets.token_urlsafe(6)


def keep_times(settings: Settings) -> dict[str, int]:
    """In milliseconds, by status."""
    return {
        "waiting": settings.keep_waiting_seconds * 1000,
        "playing": settings.keep_playing_seconds * 1000,
        "finished": settings.keep_finished_seconds * 1000,
    }


def in_lobby(game: Game) -> bool:
    return game.public and game.status == "waiting" and bool(game.open_seats)


def watchable_since(game: Game) -> int | None:
    """Its place among the public games in play, if it is one."""
    return game.created_at if game.public and game.status == "playing" else None


def due_work(game: Game) -> Due | None:
    if (at := turns.due_at(game)) is not None:
        return Due("attended" if game.has_people else "unattended", at)
    if (at := quick_tables.due_at(game)) is not None:
        return Due("attended", at)
    if game.public and not game.end_reason:
        return Due("attended", game.expires_at + 1000)  # for a worker to take it off the lists
    return None
