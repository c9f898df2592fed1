"""The requests that change nothing, those that wait for news among them."""

import time
from collections.abc import Callable
from contextlib import closing

from stammtisch.games import bot_moves, narrating, record_pages
from stammtisch.games.storage.repository import GameRepository, Opened
from stammtisch.games.streaming.feeds import Feeds, IsGone, never_gone
from stammtisch.games.streaming.opening import require_cursor_in_log
from stammtisch.table import standings
from stammtisch.table.access import Caller
from stammtisch.table.replies import views
from stammtisch.table.replies.types import EventPage, GameRecord, LegalMove, Presence, Standings, Summary, View

LONGEST_HOLD_SECONDS = 55  # A stock nginx gives up at 60.
CHECK_CLIENT_SECONDS = 5


class Reader:
    def __init__(self, repository: GameRepository, feeds: Feeds) -> None:
        self._repository = repository
        self._feeds = feeds

    def presence(self, game_id: str, caller: Caller) -> Presence:
        return self._feeds.presence.of(self._repository.open(game_id, caller).game)

    def summary(self, game_id: str, caller: Caller) -> Summary:
        opened = self._repository.open(game_id, caller)
        return views.summary(opened.game, opened.role)

    def standings(self, game_id: str, caller: Caller) -> Standings:
        opened = self._repository.open(game_id, caller, past=True)
        return {"players": standings.of(opened.game, opened.role)}

    def view(
        self,
        game_id: str,
        caller: Caller,
        wait: float = 0,
        after_version: int | None = None,
        is_gone: IsGone = never_gone,
    ) -> View:
        first = self._repository.open(game_id, caller)
        known_version = first.game.version if after_version is None else after_version

        def is_news(opened: Opened) -> bool:
            if after_version is None and opened.role.seat is not None:
                return opened.game.waits_for(opened.role.seat)
            return opened.game.version > known_version

        opened = self._await(first, caller, wait, is_news, is_gone)
        return views.view(opened.game, opened.role)

    def section(self, game_id: str, caller: Caller) -> object:
        """The game's own part of the caller's view, for that game's routes."""
        opened = self._repository.open(game_id, caller)
        return opened.game.seen_by(opened.role.seat).section

    def hint(self, game_id: str, caller: Caller) -> LegalMove:
        opened = self._repository.open(game_id, caller)
        return views.postable(opened.game, bot_moves.hint(opened.game, opened.role.require_seat()))

    def events(
        self,
        game_id: str,
        caller: Caller,
        after_id: int,
        limit: int,
        wait: float = 0,
        is_gone: IsGone = never_gone,
        lang: str | None = None,
    ) -> EventPage:
        def is_news(opened: Opened) -> bool:
            require_cursor_in_log(opened.game, after_id)
            return bool(opened.stored.entries)

        opened = self._repository.open(game_id, caller, after_id=after_id, entries=limit)
        opened = self._await(opened, caller, wait, is_news, is_gone, after_id, limit)
        game, last_event_id = opened.game, opened.game.last_event_id
        events = narrating.events(self._repository.store, game, opened.role, after_id, opened.stored.entries, lang)
        return {"events": events, "has_more": after_id + len(events) < last_event_id, "last_event_id": last_event_id}

    def record(self, game_id: str, caller: Caller, cursor: int, limit: int) -> GameRecord:
        return record_pages.page(self._repository, game_id, caller, cursor, limit)

    def _await(
        self,
        opened: Opened,
        caller: Caller,
        seconds: float,
        is_news: Callable[[Opened], bool],
        is_gone: IsGone,
        after_id: int = 0,
        entries: int = 0,
    ) -> Opened:
        def is_worth_sending() -> bool:
            return is_news(opened) or opened.game.status == "finished" or self._feeds.draining

        if not seconds:
            return opened
        if is_worth_sending():
            if opened.game.status != "finished":  # A player among quick bots may never have to wait.
                self._feeds.presence.leave(self._feeds.presence.arrive(opened.game.id, caller, opened.role))
            return opened
        give_up_at = time.monotonic() + min(seconds, LONGEST_HOLD_SECONDS)
        check_at = time.monotonic() + CHECK_CLIENT_SECONDS
        with closing(self._feeds.follow(caller)) as follower:
            follower.add(opened.game, opened.stored.stamp, opened.role)
            while not is_worth_sending() and time.monotonic() < give_up_at:
                woken = follower.wait(min(give_up_at, check_at) - time.monotonic())
                if woken or time.monotonic() >= give_up_at:
                    opened = self._repository.open(
                        opened.game.id, caller, after_id=after_id, entries=entries, count=False
                    )
                if time.monotonic() >= check_at:
                    if is_gone():
                        break
                    follower.renew_permits()
                    check_at = time.monotonic() + CHECK_CLIENT_SECONDS
        return opened
