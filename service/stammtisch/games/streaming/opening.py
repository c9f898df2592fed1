"""Opens the streams. A stream that meets a fault can only end, so here is where its client is told."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy

from stammtisch.games import narrating
from stammtisch.games.limits import Limits
from stammtisch.games.storage import history
from stammtisch.games.streaming.feed import PAGE, Page
from stammtisch.games.streaming.feeds import Feeds, Follower, IsGone, never_gone
from stammtisch.games.streaming.of_events import EventStream
from stammtisch.games.streaming.of_games import GamesStream, OwnGamesStream
from stammtisch.games.streaming.of_views import ViewStream, update
from stammtisch.store.app_lists import AppLists
from stammtisch.table.access import Caller
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal


def require_cursor_in_log(game: Game, after_id: int) -> None:
    if after_id > game.last_event_id and game.status != "finished":
        raise Refusal(
            "cursor_ahead",
            "This game has only {last_event_id} events, not {after_id}: some were lost. Look again.",
            last_event_id=game.last_event_id,
            after_id=after_id,
        )


class Streams:
    def __init__(self, feeds: Feeds, lists: AppLists, limits: Limits, heartbeat_seconds: float) -> None:
        self._feeds = feeds
        self._repository = feeds.repository
        self._lists = lists
        self._limits = limits
        self._heartbeat_seconds = heartbeat_seconds

    def of_events(
        self, game_id: str, caller: Caller, after_id: int, is_gone: IsGone = never_gone, lang: str | None = None
    ) -> EventStream | None:
        """None when the game is over and the caller has had every event."""
        opened = self._repository.open(game_id, caller, after_id=after_id, entries=PAGE)
        game = opened.game
        if game.status == "finished" and after_id >= game.last_event_id:
            return None
        require_cursor_in_log(game, after_id)
        entries = history.read(self._repository.store, game, after_id, opened.stored.entries)
        narrator = narrating.narrator(self._repository.store, game, after_id, entries, lang)
        narrating.in_full(game, opened.role, after_id, entries, copy(narrator))
        stream = EventStream(self._feeds.follow(caller, is_gone), self._heartbeat_seconds, lang)
        stream.follower.add(game, opened.stored.stamp, opened.role).after_id = after_id
        stream.known_id, stream.narrator = game.last_event_id, narrator
        return stream

    def of_views(
        self, game_id: str, caller: Caller, after_id: int | None, is_gone: IsGone = never_gone, lang: str | None = None
    ) -> ViewStream:
        opened = self._repository.open(game_id, caller)
        game, stamp = opened.game, opened.stored.stamp
        after_id = game.last_event_id if after_id is None else min(after_id, game.last_event_id)
        first = update(self._repository.store, Page(game, stamp, game.last_event_id, []), opened.role, after_id, lang)
        stream = ViewStream(self._feeds.follow(caller, is_gone), self._heartbeat_seconds, lang)
        stream.follower.add(game, stamp, opened.role)
        stream.first = [first]
        return stream

    def of_games(
        self, ids: Sequence[str], caller: Caller, has_key: bool, is_gone: IsGone = never_gone, lang: str | None = None
    ) -> GamesStream:
        with self._following(caller, is_gone) as follower:
            stream = GamesStream(follower, self._heartbeat_seconds, lang)
            try:
                stream.open(ids, is_a_tables_token=bool(caller.token_hash and not caller.app and not has_key))
            except Refusal as refusal:
                if refusal.code == "bad_token":
                    self._limits.count_wrong_token(caller)
                raise
            return stream

    def of_key(self, caller: Caller, is_gone: IsGone = never_gone, lang: str | None = None) -> GamesStream:
        with self._following(caller, is_gone) as follower:
            stream = OwnGamesStream(follower, self._heartbeat_seconds, lang)
            stream.open_own(self._lists)
            return stream

    @contextmanager
    def _following(self, caller: Caller, is_gone: IsGone) -> Iterator[Follower]:
        """It is closed only if the opening fails."""
        self._limits.count_lookup(caller)
        follower = self._feeds.follow(caller, is_gone, is_known=False)
        try:
            yield follower
        except BaseException:
            follower.close()
            raise
