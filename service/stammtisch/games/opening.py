"""The requests that open a table: a new one, or a rematch."""

from msgspec.structs import replace

from stammtisch import metrics
from stammtisch.games.limits import Limits, once
from stammtisch.games.storage.app_indexes import list_of_key
from stammtisch.games.storage.repository import GameRepository
from stammtisch.games.storage.table_keys import RequestKey, TableKey
from stammtisch.rules import RULESETS
from stammtisch.rules.events import Event
from stammtisch.store.app_lists import AppLists
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.store.keys import shard_of
from stammtisch.table import forms, hosting, rematch, seating, setting_up
from stammtisch.table.access import SPECTATOR, Caller, Holders, Role, new_game_id, new_token
from stammtisch.table.events import Rematch
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal, invalid
from stammtisch.table.rematch import Wish
from stammtisch.table.replies import views
from stammtisch.table.replies.types import CreatedGame, CreatedSeat, Summary
from stammtisch.table.setting_up import NewTable, Tokens

ATTEMPTS = 5


class Opener:
    def __init__(self, repository: GameRepository, limits: Limits, lists: AppLists) -> None:
        self._repository = repository
        self._limits = limits
        self._lists = lists

    def create(self, caller: Caller, table: NewTable, key: RequestKey | None = None) -> CreatedGame:
        if not caller.app:
            caller = replace(caller, token_hash=None)  # No other token has a say in creating.
            refuse_refs({"ref": table.ref} | {f"seats[{n}].ref": guest.ref for n, guest in enumerate(table.seats)})
        forms.require_levels(RULESETS[table.ruleset], {f"seats[{n}].bot": g.bot for n, g in enumerate(table.seats)})
        keyed, count = TableKey.for_tokens("create", caller, key, table), once(self._limits.count_new_game)
        # An id lets anyone watch, so it cannot come from an app's key, which may be a mere "table-7". It is looked up.
        opened_under = list_of_key(caller.app.name, key.text) if caller.app and key else None
        for _ in range(ATTEMPTS):
            game_id = self._lists.only_game_in(opened_under) if opened_under else keyed.game_id() if keyed else None
            if keyed and game_id and (first := self._created_before(game_id, caller, table, keyed)):
                return first
            now = self._repository.clock()
            if opened_under:
                self._lists.drop_if_gone([game_id] if game_id else [], now)
                game_id = new_game_id_in(shard_of(opened_under))
            game, tokens = setting_up.create(table, now, game_id, keyed.tokens() if keyed else new_token)
            game.app, game.opened_under = caller.app.name if caller.app else None, opened_under
            count(game, caller)
            if self._open(game, (keyed.key, keyed.added_to(b"", game, caller, SPECTATOR)) if keyed else None):
                return _created(game, tokens)
        raise StoreUnavailable("the game's id is taken")

    def rematch(self, game_id: str, caller: Caller, key: RequestKey | None, wish: Wish) -> Summary:
        count = once(self._limits.count_new_game)
        count_key = once(self._limits.count_table_change)

        def announce(game: Game, role: Role, now: int) -> list[Event]:
            role.require_token()
            following_id = game.next_game_id
            if following_id and (found := self._sound(following_id)):
                self._accept(found, caller, wish)
                if key:
                    count_key(caller)
                return []
            # The new game comes first, so that the old never points at nothing. A rival request finds it in place.
            for _ in range(ATTEMPTS):
                following = rematch.of(game, following_id, role, wish, now)
                following_id = following.id
                count(following, caller)
                found = following if self._open(following) else self._sound(following_id)
                if found and _tokens_of(found) == _tokens_of(following):
                    self._accept(found, caller, wish)
                    game.next_game_id = following_id
                    return [Rematch(role.seat, following_id).as_event()]
            raise StoreUnavailable("the rematch's id is taken")

        keyed = TableKey.of("rematch", key, wish.ask if wish == Wish(wish.ask) else wish)
        for _ in range(ATTEMPTS):
            opened = self._repository.change(game_id, caller, announce, keyed)
            assert opened.game.next_game_id is not None
            if following := self._sound(opened.game.next_game_id):
                return views.summary(following, opened.role)
            if key:  # It went with the rematch that it opened.
                keyed, key.replayed = None, False
        raise StoreUnavailable("the rematch keeps being deleted")

    def _accept(self, following: Game, caller: Caller, wish: Wish) -> None:
        """To ask for a rematch that waits for you is to say that you are here, unless you want other house rules."""
        in_force = following.rules.options_in_force
        wished = following.state if wish.options is None else hosting.set_up_with(following, wish.options)
        if in_force(wished) != in_force(following.state):
            return

        def accept(game: Game, role: Role | None, now: int) -> list[Event]:
            if game.status != "waiting" or role is None or role.seat is None:
                return []
            return seating.change_seat(game, role.seat, None, False, now)

        # The caller's token may no longer open the rematch, and that is no fault of theirs.
        if accept(following, Holders.of(following).role(caller), following.created_at):
            try:
                self._repository.change(following.id, caller, accept)
            except Refusal as refusal:
                if refusal.code not in ("bad_token", "game_not_found"):
                    raise

    def _created_before(self, game_id: str, caller: Caller, table: NewTable, keyed: TableKey) -> CreatedGame | None:
        """The first reply, made again: the table may have changed since, and its seats with it."""
        if (first := first_use(self._repository, game_id, caller, keyed)) is None:
            return None
        then = first.created_at
        game, tokens = setting_up.create(table, then, first.id, keyed.tokens())
        game.secret = first.secret
        self._repository.count_in(game, setting_up.open_table(game, then), then)
        return _created(game, tokens)

    def _open(self, game: Game, uses: tuple[str, bytes] | None = None) -> bool:
        """False if the id is taken."""
        events = setting_up.open_table(game, game.created_at)
        if_empty = [game.opened_under] if game.opened_under else []
        opened = self._repository.commit(game, events, game.created_at, uses=uses, if_empty=if_empty)
        if opened:
            metrics.GAMES.labels(game.ruleset).inc()
        return opened

    def _sound(self, game_id: str) -> Game | None:
        try:
            return self._repository.open(game_id, None).game
        except Refusal as refusal:
            if refusal.code in ("game_not_found", "game_damaged"):
                return None
            raise


def _tokens_of(game: Game) -> tuple[str, set[str | None]]:
    """A rematch that was opened but never announced may hold a token that has since been withdrawn."""
    return game.host_hash, {seat.token_hash for seat in game.seats}


def new_game_id_in(shard: int) -> str:
    return next(each for each in iter(new_game_id, None) if shard_of(each) == shard)


def first_use(repository: GameRepository, game_id: str, caller: Caller, keyed: TableKey) -> Game | None:
    """For a repeat: the game to which this key has led, unless it has gone. `keyed` then has the first use."""

    def too_late(game: Game, role: Role, now: int) -> list[Event]:
        raise invalid({"Idempotency-Key": "This key opened a game that is long over. Use a new key."})

    try:
        return repository.change(game_id, caller, too_late, keyed).game
    except Refusal as refusal:
        if refusal.code == "game_not_found":
            return None
        raise


def refuse_refs(refs: dict[str, str | None]) -> None:
    """By field, from a caller who is no app."""
    if given := [field for field, ref in refs.items() if ref is not None]:
        raise invalid(dict.fromkeys(given, "Only an app may give one. Send its key as the token."))


def _created(game: Game, tokens: Tokens) -> CreatedGame:
    summary = views.summary(game, Role(host=True, owner=True))
    # Once all are seated their seats may be drawn, but their players' numbers still follow the request.
    asked = summary["seats"] if game.open_seats else sorted(summary["seats"], key=lambda seat: seat["player"] or 0)
    seats: list[CreatedSeat] = [{**seat, "token": token} for seat, token in zip(asked, tokens.seats, strict=True)]
    return {**summary, "host_token": tokens.host, "invite": tokens.invite, "seats": seats}
