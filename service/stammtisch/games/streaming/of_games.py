"""The streams of many games on one connection: those that a caller names, or those of a player's key."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from stammtisch.games.storage.app_indexes import list_of_token
from stammtisch.games.storage.damage import CANNOT_OPEN
from stammtisch.games.storage.repository import game_in
from stammtisch.games.streaming.feed import Page
from stammtisch.games.streaming.feeds import Place
from stammtisch.games.streaming.of_views import update
from stammtisch.games.streaming.stream import Stream
from stammtisch.store.app_lists import AppLists
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.table.access import GAME_ID, SPECTATOR, Holders, Role, wrong_token
from stammtisch.table.refusal import Refusal
from stammtisch.table.replies import views
from stammtisch.table.replies.types import GameUpdate

log = logging.getLogger(__name__)

MOST_GAMES = 50
LOOK_SECONDS = 12  # for the games that a key has gained

_FINAL = ("game_not_found", "internal_error", *CANNOT_OPEN)


class GamesStream(Stream[GameUpdate]):
    """Where the caller has no role, it sees what a spectator sees."""

    __slots__ = ("_token_opens",)

    def open(self, ids: Sequence[str], is_a_tables_token: bool) -> None:
        """Such a token must open one of the games, and the stream ends when it is withdrawn."""
        self._token_opens: tuple[str, ...] = ()
        for game_id, found in self._read(ids):
            if isinstance(found, Page):
                role = Holders.of(found.game).role(self.follower.caller)
                if is_a_tables_token and role is not None:
                    self._token_opens += (game_id,)
                self.first.append(self._add(found, role or SPECTATOR, is_present=True))
            else:
                self.first.append(_last_message(game_id, found))
        if is_a_tables_token and not self._token_opens:
            raise wrong_token(self.follower.caller)

    def tell(self, place: Place, page: Page, role: Role) -> list[GameUpdate]:
        if role.seat != place.seat:
            self.follower.change_seats(place, role)
        elif place.has_seen(page):
            return []
        with _failing_alone(page):
            news = update(self.follower.feeds.repository.store, page, role, place.after_id, self.lang)
        place.after_id = page.game.last_event_id
        return [{"game_id": page.game.id, "view": news["view"], "events": news["events"]}]

    def without_a_role(self, place: Place, page: Page) -> list[GameUpdate]:
        if page.game.id in self._token_opens:
            return super().without_a_role(place, page)
        return self.tell(place, page, SPECTATOR)

    def without_a_game(self, place: Place, refusal: Refusal) -> list[GameUpdate]:
        if refusal.code not in _FINAL:
            return super().without_a_game(place, refusal)
        self.follower.drop(place)
        return [_last_message(place.feed.game_id, refusal.code)]

    def _read(self, ids: Sequence[str]) -> Iterator[tuple[str, Page | str]]:
        """Each game, or the code that says why it cannot be had."""
        store, well_formed = self.follower.feeds.repository.store, list(filter(GAME_ID.fullmatch, ids))
        found = dict(zip(well_formed, store.read_many(well_formed), strict=True))
        for game_id in ids:
            if (stored := found.get(game_id)) is None:
                yield game_id, "game_not_found"
                continue
            try:
                game = game_in(store, game_id, stored)
            except Refusal as refusal:
                if refusal.code not in _FINAL:
                    raise
                yield game_id, refusal.code
            else:
                yield game_id, Page(game, stored.stamp, game.last_event_id, [])

    def _add(self, page: Page, role: Role, is_present: bool) -> GameUpdate:
        try:
            with _failing_alone(page):
                view = views.view(page.game, role)
        except Refusal as refusal:
            return _last_message(page.game.id, refusal.code)
        self.follower.add(page.game, page.stamp, role, is_present)
        return {"game_id": page.game.id, "view": view, "events": []}


class OwnGamesStream(GamesStream):
    """A key's newest unfinished games. One that ends, or that the key loses, has a last view."""

    __slots__ = ("_lists", "_look_at")

    def open_own(self, lists: AppLists) -> None:
        self._lists = lists
        self.first = self._look()

    def tell(self, place: Place, page: Page, role: Role) -> list[GameUpdate]:
        batch = super().tell(place, page, role)
        if page.game.end_reason or role is SPECTATOR:
            self.follower.drop(place)
        return batch

    def without_a_role(self, place: Place, page: Page) -> list[GameUpdate]:
        return self.tell(place, page, SPECTATOR)

    def patience(self) -> float:
        return min(super().patience(), self._look_at - time.monotonic())

    def news(self) -> Iterator[list[GameUpdate]]:
        yield from super().news()
        if time.monotonic() >= self._look_at and not self.is_over:
            try:
                if gained := self._look():
                    yield gained
            except Refusal:
                self.is_over = True

    def _look(self) -> list[GameUpdate]:
        follower, caller = self.follower, self.follower.caller
        assert caller.token_hash
        names = [list_of_token(caller.token_hash, status) for status in ("waiting", "playing")]
        newest = [game_id for _, game_id in self._lists.newest(names, None, MOST_GAMES)]
        followed = {place.feed.game_id: place for place in follower.places}
        gained = []
        for _, found in list(self._read([game_id for game_id in newest if game_id not in followed])):
            if isinstance(found, Page) and not found.game.end_reason and (role := Holders.of(found.game).role(caller)):
                gained.append(self._add(found, role, is_present=False))
        too_many = max(len(follower.places) - MOST_GAMES, 0)
        for game_id in [game_id for game_id in followed if game_id not in newest][:too_many]:
            follower.drop(followed[game_id])
        self._look_at = time.monotonic() + LOOK_SECONDS
        return gained


@contextmanager
def _failing_alone(page: Page) -> Iterator[None]:
    """A new version of a package may fail on a stored game. That must not end the stream of the others."""
    try:
        yield
    except Exception as error:
        if page.game.rules.is_built_in or isinstance(error, Refusal | StoreUnavailable):
            raise
        log.exception("A ruleset failed to show a game.", extra={"facts": {"game": page.game.id}})
        raise Refusal("internal_error", "Something went wrong in the service.") from None


def _last_message(game_id: str, code: str) -> GameUpdate:
    message: GameUpdate = {"game_id": game_id, "view": None, "events": []}
    if code != "game_not_found":
        message["problem"] = code
    return message
