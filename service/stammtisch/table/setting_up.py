"""A table from its opening to its first deal."""

import secrets
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from stammtisch import bots
from stammtisch.rules import RULESETS, soundness
from stammtisch.rules.chance import secret_from
from stammtisch.rules.events import Event
from stammtisch.rules.options import OptionValues
from stammtisch.rules.stacking import Deals
from stammtisch.rules.state import clockwise_after
from stammtisch.table import players, turns
from stammtisch.table.access import digest, is_player_key, new_game_id, new_token
from stammtisch.table.events import GameCreated, GameStarted
from stammtisch.table.game import Game, Seat
from stammtisch.table.refusal import Refusal, invalid
from stammtisch.table.replies import views


class Guest(Struct, frozen=True):
    """A person (a name), a bot (a level, and a name if wanted), or with neither a seat left open."""

    name: str | None = None
    bot: str | None = None
    ref: str | None = None
    entropy: str | None = None  # only from one who joins
    token: str | None = None  # These two only at a new table.
    away: bool = False

    @property
    def is_person(self) -> bool:
        return self.name is not None and self.bot is None

    def seated(self, token: str | None) -> Seat:
        if self.bot:
            return Seat(self.name or f"{self.bot.capitalize()} bot", self.bot, ref=self.ref)
        return Seat(self.name, token_hash=digest(token), away=self.away, ref=self.ref) if token else Seat()


class NewTable(Struct, frozen=True, kw_only=True):
    ruleset: str
    seats: list[Guest]
    options: OptionValues = {}
    public: bool = False
    turn_seconds: int | None = None
    bot_delay_ms: int = 0
    seed: str | None = None
    deals: Deals | None = None
    away_after: int | None = None
    shared_host: bool = False
    ref: str | None = None
    host_token: str | None = None
    title: str | None = None
    hints: bool = True
    rematches: bool = True
    shuffle_seats: bool = False


class Tokens(Struct, frozen=True):
    host: str
    invite: str
    seats: list[str | None]


def create(
    table: NewTable, now: int, game_id: str | None = None, draw: Callable[[str], str] = new_token
) -> tuple[Game, Tokens]:
    host, invite = table.host_token or draw("host"), draw("invite")
    tokens = Tokens(host, invite, [guest.token or draw("seat") if guest.is_person else None for guest in table.seats])
    _require_different(tokens)
    game = Game(
        id=game_id or new_game_id(),
        ruleset=table.ruleset,
        chosen_options=table.options,
        secret=secrets.token_bytes(32) if table.seed is None else secret_from(table.seed),
        host_hash=digest(tokens.host),
        invite_hash=digest(tokens.invite),
        seats=[guest.seated(token) for guest, token in zip(table.seats, tokens.seats, strict=True)],
        created_at=now,
        seeded=table.seed is not None or table.deals is not None,
        deals=tuple(tuple(map(tuple, hands)) for hands in table.deals or ()),
        public=table.public,
        turn_seconds=table.turn_seconds,
        bot_delay_ms=table.bot_delay_ms,
        away_after=table.away_after,
        shared_host=table.shared_host,
        ref=table.ref,
        title=table.title,
        hints=table.hints and "steady" in bots.levels_of(table.ruleset),
        rematches=table.rematches,
        shuffle_seats=table.shuffle_seats,
        has_keys=any(map(is_player_key, (tokens.host, *tokens.seats))),
        state=soundness.set_up(RULESETS[table.ruleset], len(table.seats), table.options),
    )
    players.seat_everybody(game)
    return game, tokens


def _require_different(tokens: Tokens) -> None:
    for number, token in enumerate(tokens.seats):
        if token and token in tokens.seats[:number]:
            raise already_seated(tokens.seats.index(token))
        if token == tokens.host and not is_player_key(token):
            raise invalid({f"seats[{number}].token": "Only a player's key can both hold a seat and be the host."})


def already_seated(seat: int) -> Refusal:
    return Refusal("already_seated", "This player has seat {seat} at this table, and cannot have another.", seat=seat)


def open_table(game: Game, now: int) -> list[Event]:
    options, dealer = game.rules.options_in_force(game.state), game.state.first_dealer
    created = GameCreated(
        game.ruleset,
        options,
        views.seats(game),
        {"asked": dealer is not None, "shuffle_seats": game.shuffle_seats},
        dealer,
    )
    return [created.as_event(), *begin_if_all_are_here(game, now)]


def begin_if_all_are_here(game: Game, now: int) -> list[Event]:
    waits = game.status != "waiting" or any(seat.open or seat.away for seat in game.seats)
    return [] if waits else _begin(game, now)


def _begin(game: Game, now: int) -> list[Event]:
    if game.shuffle_seats:
        drawn = game.shuffle("seats", tuple(map(str, range(len(game.seats)))))
        game.seats = [game.seats[int(number)] for number in drawn]
    seats = views.seats(game)
    state, dealt = game.rules.deal(game.state, game.shuffle)
    game.state = turns.sound(game, state, dealt)
    game.turn_started_at = now
    started = GameStarted(seats, game.rules.options_in_force(game.state))
    return [started.as_event(), *dealt, *turns.end_if_endless_and_deserted(game)]


def start_with_those_present(game: Game, now: int) -> list[Event]:
    turns.require_unfinished(game)
    if game.status == "playing":
        raise Refusal("game_already_started", "The game has started already.")
    if game.deals:
        raise Refusal("not_enough_players", "The hands are set up for every seat, so all must be taken.")
    staying = present(game)
    if len(staying) < game.rules.min_players:
        counts: dict[str, Any] = {"game": game.rules.title, "needed": game.rules.min_players, "present": len(staying)}
        if any(seat.away for seat in game.seats):
            raise Refusal(
                "not_enough_players",
                "{game} needs {needed} players, and the table has {present} besides those who are away.",
                **counts,
            )
        raise Refusal("not_enough_players", "{game} needs {needed} players, and the table has {present}.", **counts)
    dealer = game.state.first_dealer
    first_dealer = None if dealer is None else place_from(dealer, staying, len(game.seats))
    for seat in game.seats:
        if seat.away:
            players.leave(game, seat, removed=True)
    game.seats = [game.seats[number] for number in staying]
    players.see_off(game)
    game.state = replace(game.rules.set_up(len(staying), game.chosen_options), first_dealer=first_dealer)
    return _begin(game, now)


def present(game: Game) -> list[int]:
    return [number for number, seat in enumerate(game.seats) if not (seat.open or seat.away)]


def place_from(seat: int, staying: list[int], seats: int) -> int:
    """The new number of this seat once only some stay, or if it goes, of the next clockwise."""
    return staying.index(next(other for other in clockwise_after(seat - 1, seats) if other in staying))
