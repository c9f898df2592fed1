"""What the store keeps about a game for apps: the lists that it is in, and that a webhook is owed."""

import functools
import json
import logging

from msgspec.structs import replace

from stammtisch.games.storage.idempotency import short_hash
from stammtisch.rules.events import Event
from stammtisch.settings import Settings
from stammtisch.store.games import Listed
from stammtisch.table.events import (
    GameCreated,
    GameEnded,
    GameStarted,
    PlayerLeft,
    PlayerRemoved,
    SeatTaken,
    TokenReplaced,
)
from stammtisch.table.game import Game

log = logging.getLogger(__name__)

# Only these change a game's status or its refs, so a move leaves the lists alone.
_RELIST_AFTER = frozenset(
    event.type for event in (GameCreated, GameStarted, GameEnded, SeatTaken, PlayerLeft, PlayerRemoved, TokenReplaced)
)


def list_name(app: str | None, status: str, ref: str | None = None, seat_ref: str | None = None) -> str:
    """Each set of filters has its own list, so that no page has to pass games over. With no app, all games."""
    return _hashed([app, status, ref, seat_ref])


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

    def listed(self, game: Game) -> Listed | None:
        if game.app is None and not self._lists_all:
            return None
        lists = [list_name(None, game.status)]
        if game.app:
            seat_refs = dict.fromkeys([None, *(seat.ref for seat in game.seats)])
            refs = dict.fromkeys([None, game.ref])
            lists += [list_name(game.app, game.status, ref, seat_ref) for ref in refs for seat_ref in seat_refs]
        if game.opened_under:
            lists.append(game.opened_under)
        return Listed(lists, game.created_at, game.expires_at)

    def listed_anew(self, game: Game, events: list[Event]) -> Listed | None:
        """None if these events leave the game's lists as they are."""
        if (game.app is None and not self._lists_all) or _RELIST_AFTER.isdisjoint(event.type for event in events):
            return None
        listed = self.listed(game)
        if listed and game.opened_under and events[0].type == GameCreated.type:
            return replace(listed, alone_in=game.opened_under)
        return listed

    def has_webhook(self, game: Game) -> bool:
        """Once it has, it always has: an app that these settings lack may be back at the next start."""
        may_have = game.format < 3 and game.app not in self._known  # The older formats do not say.
        return game.webhook or game.app in self.with_webhook or may_have

    def warn_if_unsent(self, game: Game) -> None:
        if game.app not in self.with_webhook and self.has_webhook(game):
            self._warn_once(game.app)
