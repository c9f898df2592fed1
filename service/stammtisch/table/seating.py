"""Who sits where at a table, from its opening on."""

import secrets
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from stammtisch.rules import RULESETS
from stammtisch.rules.chance import secret_from
from stammtisch.rules.events import Event
from stammtisch.rules.options import OptionValues
from stammtisch.rules.sentences import Sentence
from stammtisch.rules.stacking import Deals
from stammtisch.rules.state import clockwise_after
from stammtisch.table import away, fairness, hosting, turns
from stammtisch.table.access import Caller, Holders, Role, digest, new_game_id, new_token
from stammtisch.table.events import GameCreated, PlayerLeft, PlayerRemoved, SeatTaken, TokenReplaced
from stammtisch.table.game import STAND_IN, Game, Seat
from stammtisch.table.refusal import Refusal, invalid
from stammtisch.table.replies import views


class Guest(Struct, frozen=True):
    """A person (a name), a bot (a level, and a name if wanted), or with neither a seat left open."""

    name: str | None = None
    bot: str | None = None
    ref: str | None = None
    entropy: str | None = None  # only from one who joins

    @property
    def is_person(self) -> bool:
        return self.name is not None and self.bot is None

    def seated(self, token: str | None) -> Seat:
        if self.bot:
            return Seat(self.name or f"{self.bot.capitalize()} bot", self.bot, ref=self.ref)
        return Seat(self.name, token_hash=digest(token), ref=self.ref) if token else Seat()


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


class Tokens(Struct, frozen=True):
    host: str
    invite: str
    seats: list[str | None]


def create(
    table: NewTable, now: int, game_id: str | None = None, draw: Callable[[str], str] = new_token
) -> tuple[Game, Tokens]:
    tokens = Tokens(draw("host"), draw("invite"), [draw("seat") if guest.is_person else None for guest in table.seats])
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
        state=RULESETS[table.ruleset].set_up(len(table.seats), table.options),
    )
    return game, tokens


def open_table(game: Game, now: int) -> list[Event]:
    options = game.rules.options_in_force(game.state)
    created = GameCreated(game.ruleset, options, views.seats(game), game.state.first_dealer)
    return [created.as_event(), *_begin_if_all_are_here(game, now)]


def _begin_if_all_are_here(game: Game, now: int) -> list[Event]:
    waits = game.status != "waiting" or any(seat.open or seat.away for seat in game.seats)
    return [] if waits else turns.begin(game, now)


def seat_of_token(game: Game, token: str) -> int | None:
    role = Holders.of(game).role(Caller.of(token, ""))
    if (role and role.host) or digest(token) == game.invite_hash:
        raise invalid({"token": "Must be your own secret, not the host's token or the invite."})
    return role.seat if role else None


def join(
    game: Game, role: Role, guest: Guest, token: str | None, invite: str | None, wanted: int | None, now: int
) -> list[Event]:
    if guest.bot:
        role.require_host()
    elif not (game.public or role.acts_as_host or (invite is not None and digest(invite.strip()) == game.invite_hash)):
        if invite is None:
            raise Refusal(
                "invite_required", "This table is private, and joining takes its invite. Ask the host for it."
            )
        raise Refusal("invite_required", "This table is private, and that is not its invite. Ask the host for it.")
    number, seat, in_play = _seat_for_newcomer(game, wanted), guest.seated(token), game.status == "playing"
    game.seats[number : number + 1] = [seat]
    fairness.stir_in(game, guest.entropy)
    if game.rules.drops_in(game.state):
        game.state = game.rules.sit_down(game.state, number)
    if in_play:
        seat.since = game.last_event_id + 1
        game.somebody_moved |= guest.is_person  # The newcomer has not missed this round.
    assert seat.name is not None
    return [SeatTaken(number, seat.name, seat.bot, in_play).as_event(), *_begin_if_all_are_here(game, now)]


def _seat_for_newcomer(game: Game, wanted: int | None) -> int:
    count, free = len(game.seats), game.open_seats
    if game.rules.drops_in(game.state) and not free and count < game.rules.max_players and not game.end_reason:
        count, free = count + 1, [count]
    if wanted is not None and wanted >= count:
        raise invalid({"seat": Sentence("This table has seats 0 to {last}.", last=count - 1)})
    if not free:
        if game.end_reason:
            raise Refusal("game_full", "The game is over.")
        if game.status == "playing" and not game.rules.drops_in(game.state):
            raise Refusal("game_full", "Every seat is taken, and play has begun.")
        raise Refusal("game_full", "Every seat is taken.")
    turns.require_unfinished(game)
    if wanted is not None and wanted not in free:
        raise Refusal("seat_taken", "Seat {seat} is taken. Choose another.", seat=wanted)
    return free[0] if wanted is None else wanted


def vacate(game: Game, role: Role, number: int, now: int) -> list[Event]:
    """A player leaves, or is removed."""
    seat, had_people, following = _occupied(game, number), game.has_people, list[Event]()
    turns.require_unfinished(game)
    drops_in = game.rules.drops_in(game.state)
    if game.status == "waiting":
        game.seats[number] = Seat(messages=seat.messages)
    elif seat.bot and (not drops_in or number in game.state.leaving):
        return []
    else:
        game.seats[number] = Seat(seat.name, seat.bot or STAND_IN, messages=seat.messages, since=seat.since)
        following = turns.end_if_endless_and_deserted(game) if not drops_in else _get_up(game, number, now)
        if seat.bot and not following and number not in game.state.leaving:
            return []  # The table cannot do without this bot.
    if had_people:
        following += hosting.end_pause_if_deserted(game)
    seat, left = game.seats[number], PlayerLeft if role.seat == number else PlayerRemoved
    return [left(number, seat.name, seat.bot, number in game.state.leaving).as_event(), *following]


def _get_up(game: Game, number: int, now: int) -> list[Event]:
    # With the last person goes the game, so no round is dealt that nobody would play.
    if game.state.between_rounds and not game.has_people and game.rules.is_endless(game.state):
        game.state = replace(game.state, leaving=(number,))
        return turns.call_last_round(game, None)
    state, events = game.rules.get_up(game.state, number, game.shuffle)
    if state.round != game.state.round:
        game.turn_started_at = now
    turns.follow_rules(game, state)
    return [*events, *turns.end_if_endless_and_deserted(game)]


def change_seat(game: Game, number: int, name: str | None, is_away: bool | None, now: int) -> list[Event]:
    """What is None stays as it is."""
    seat = _occupied(game, number)
    turns.require_unfinished(game)
    if is_away and seat.bot:
        raise invalid({"away": "A bot cannot step away."})
    renamed, seat.name = name not in (None, seat.name), name or seat.name
    events = [] if is_away is None else away.step_away(game, number) if is_away else away.come_back(game, number)
    if renamed and not events:
        events = [away.seat_changed(game, number)]
    return [*events, *_begin_if_all_are_here(game, now)]


def replace_token(game: Game, number: int, token: str, ref: str | None) -> list[Event]:
    """On a bot's seat this hands it to a person, so that one who left can come back."""
    seat = _occupied(game, number)
    if seat.bot and game.status == "playing":
        game.somebody_moved = True  # The newcomer has not missed this whole round.
        game.state = replace(game.state, leaving=tuple(other for other in game.state.leaving if other != number))
    if seat.bot or ref is not None:
        seat.ref = ref
    seat.token_hash, seat.bot = digest(token), None
    assert seat.name is not None
    return [TokenReplaced(number, seat.name).as_event()]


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
    game.seats = [game.seats[number] for number in staying]
    game.state = replace(game.rules.set_up(len(staying), game.chosen_options), first_dealer=first_dealer)
    return turns.begin(game, now)


def present(game: Game) -> list[int]:
    return [number for number, seat in enumerate(game.seats) if not (seat.open or seat.away)]


def place_from(seat: int, staying: list[int], players: int) -> int:
    """The new number of this seat once only some stay, or if it goes, of the next clockwise."""
    return staying.index(next(other for other in clockwise_after(seat - 1, players) if other in staying))


def _occupied(game: Game, number: int) -> Seat:
    if number >= len(game.seats):
        raise Refusal("seat_not_found", "This table has seats 0 to {last}.", last=len(game.seats) - 1)
    if game.seats[number].open:
        raise Refusal("seat_empty", "Nobody is in seat {seat}.", seat=number)
    return game.seats[number]
