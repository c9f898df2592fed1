"""The lists in which apps, players' keys and quick play find a game, and whether a webhook is owed for it."""

import functools
import json
import logging

from stammtisch.games.storage import pools
from stammtisch.games.storage.formats import NEWEST
from stammtisch.games.storage.idempotency import short_hash
from stammtisch.rules.events import Event
from stammtisch.settings import Settings
from stammtisch.store.games import Listed
from stammtisch.table.events import (
    GameCreated,
    GameDeleted,
    GameEnded,
    GameStarted,
    HostTokenReplaced,
    PlayerLeft,
    PlayerRemoved,
    SeatTaken,
    TokenReplaced,
)
from stammtisch.table.game import Game

log = logging.getLogger(__name__)

# Only these change a game's status, its refs or its tokens, so a move leaves the lists alone.
_RELIST_AFTER = {event.type for event in (GameCreated, GameStarted, GameEnded, SeatTaken, PlayerLeft, PlayerRemoved)}
_RELIST_AFTER |= {TokenReplaced.type, HostTokenReplaced.type}
LEFT = "left"  # in place of a status: the tables that a key has left


def list_name(app: str | None, status: str, ref: str | None = None, seat_ref: str | None = None) -> str:
    """Each set of filters has its own list, so that no page has to pass games over. With no app, all games."""
    return _hashed([app, status, ref, seat_ref])


def list_of_token(token_hash: str, status: str) -> str:
    return _hashed([None, token_hash, status])


def list_of_key(app: str, idempotency_key: str) -> str:
    """It holds the one game that the app opened under this key."""
    return _hashed([app, idempotency_key])


def _hashed(parts: list[str | None]) -> str:
    return short_hash(json.dumps(parts), 12).decode()


def _warn(app: str) -> None:
    message = "STAMMTISCH_APPS lacks the app of a game, or its webhook_url. The game's events are kept for it."
    log.warning(message, extra={"facts": {"app": app}})


class AppIndexes:
    def __init__(self, settings: Settings) -> None:
        self._lists_all = settings.has_admin
        self._warn_once = functools.cache(_warn)
        self._known = {None, *(app.name for app in settings.apps)}
        self.with_webhook = {app.name for app in settings.apps if app.webhook_url}

    def lists(self, game: Game) -> list[str]:
        """Those that a page may show it in."""
        lists = [list_name(None, game.status)] if game.app or self._lists_all else []
        if game.app:
            seat_refs = dict.fromkeys([None, *(seat.ref for seat in game.seats)])
            refs = dict.fromkeys([None, game.ref])
            lists += [list_name(game.app, game.status, ref, seat_ref) for ref in refs for seat_ref in seat_refs]
        if game.opened_under:
            lists.append(game.opened_under)
        if game.has_keys:
            hashes = dict.fromkeys([game.host_hash, *(seat.token_hash for seat in game.seats)])
            lists += [list_of_token(token_hash, game.status) for token_hash in hashes if token_hash]
        return lists + pools.lists_of(game)

    def listed(self, game: Game) -> Listed | None:
        """It may need the game's past."""
        lists = self.lists(game)
        if game.has_keys:
            hashes = dict.fromkeys(player.token_hash for player in game.everyone())
            lists += [list_of_token(token_hash, LEFT) for token_hash in hashes if token_hash]
        if game.bots_at is not None:
            lists += game.whole_past().requests
        return Listed(lists, game.created_at, game.expires_at) if lists else None

    def listed_anew(self, game: Game, events: list[Event]) -> Listed | None:
        """None if these events leave the game's lists as they are. A commit without events may have changed any."""
        is_listed = game.app or self._lists_all or game.has_keys or game.bots_at is not None
        if not is_listed or (events and events[0].type == GameDeleted.type):
            return None
        if events and game.format == NEWEST and _RELIST_AFTER.isdisjoint(event.type for event in events):
            return None
        return self.listed(game) or Listed([], 0, 0)

    def has_webhook(self, game: Game) -> bool:
        """Once it has, it always has: an app that these settings lack may be back at the next start."""
        may_have = game.format < 3 and game.app not in self._known  # The older formats do not say.
        return game.webhook or game.app in self.with_webhook or may_have

    def warn_if_unsent(self, game: Game) -> None:
        if game.app not in self.with_webhook and self.has_webhook(game):
            self._warn_once(game.app)
