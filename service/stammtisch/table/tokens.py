"""Replacing a token. One that somebody else made shows no card that was dealt before it."""

from msgspec.structs import replace

from stammtisch.rules.events import Event
from stammtisch.table import away, players
from stammtisch.table.access import Role, digest, is_player_key
from stammtisch.table.events import HostTokenReplaced, TokenReplaced
from stammtisch.table.game import Game, Seat
from stammtisch.table.refusal import Refusal, invalid
from stammtisch.table.setting_up import already_seated


def occupied(game: Game, number: int) -> Seat:
    if number >= len(game.seats):
        raise Refusal("seat_not_found", "This table has seats 0 to {last}.", last=len(game.seats) - 1)
    if game.seats[number].open:
        raise Refusal("seat_empty", "Nobody is in seat {seat}.", seat=number)
    return game.seats[number]


def seat_of(game: Game, token: str) -> int | None:
    """For a token that somebody brings for a seat: the one that it holds already."""
    token_hash = digest(token)
    if token_hash == game.invite_hash or (token_hash == game.host_hash and not is_player_key(token)):
        raise invalid({"token": "Must be your own secret, not the host's token or the invite."})
    return next((number for number, seat in enumerate(game.seats) if seat.token_hash == token_hash), None)


def replace_for_seat(game: Game, role: Role, number: int, token: str, name: str | None, ref: str | None) -> list[Event]:
    """With a name or another ref it is for a substitute. A seat that a bot keeps goes back to the one who left it."""
    seat = occupied(game, number)
    if (held := seat_of(game, token)) not in (None, number):
        raise already_seated(held)
    holder = game.player(seat.holder)
    if held == number and name in (None, holder.name) and ref in (None, seat.ref):
        return []  # a repeat, which must not cost the seat another round
    returning, is_another = False, name is not None or not _can_keep_its_player(game, seat, ref)
    if is_another:
        _name_substitute(game, number, token, name, ref)
    elif seat.bot:
        seat.ref = ref
        if game.status == "finished":  # The standings are final.
            seat.kept_for = None
        elif returning := seat.kept_for is not None:
            players.take_back(game, number)
        else:
            holder.bot, holder.took_over = None, False
    else:
        seat.ref = ref or seat.ref
    if game.status == "playing" and role.seat != number:
        # Whoever set a seed knows the cards. The others at a shared table do not.
        seat.handed_over = not (role.is_app or (game.seeded and role.host))
    given = _give(game, number, token, role.seat, returning)
    # A substitute has neither stepped away nor run out of time. In the waiting room they must still check in.
    return given + (away.come_back(game, number) if is_another and game.status == "playing" else [])


def give_back(game: Game, number: int, token: str) -> list[Event]:
    """To one who joins again, the seat that a bot has kept for them."""
    game.seats[number].ref = players.take_back(game, number).ref
    return _give(game, number, token, number, returning=True)


def _can_keep_its_player(game: Game, seat: Seat, ref: str | None) -> bool:
    if seat.kept_for is not None:
        return ref in (None, next(player.ref for player in game.everyone() if player.number == seat.kept_for))
    holder = game.player(seat.holder)
    # A bot that keeps a person's seat for nobody is finishing the round of one who has sat down elsewhere.
    return ref in (None, holder.ref, seat.ref) and not (seat.bot and not holder.bot)


def _name_substitute(game: Game, number: int, token: str, name: str | None, ref: str | None) -> None:
    seat = game.seats[number]
    known = None if game.status == "finished" else players.one_who_went(game, digest(token), ref)
    if known is None:
        players.require_room(game)
    if seat.token_hash and game.status != "finished":
        players.keep_token(game, seat)
    player = players.recall(game, known.number) if known else players.add(game, name or seat.name or "")
    player.name, player.ref = name or player.name, ref or player.ref
    seat.substitute, seat.kept_for, seat.ref = player.number, None, player.ref
    if game.status == "waiting" or player.number == seat.player:
        players.take_over(game, number, player)


def _give(game: Game, number: int, token: str, by: int | None, returning: bool) -> list[Event]:
    seat = game.seats[number]
    if game.status == "playing" and (seat.bot or seat.handed_over):
        game.somebody_moved = True  # Its person has not missed this whole round.
        game.state = replace(game.state, leaving=tuple(other for other in game.state.leaving if other != number))
    seat.token_hash, seat.bot = digest(token), None
    game.has_keys |= is_player_key(token)
    players.see_off(game)
    return [announced(game, number, by, returning)]


def announced(game: Game, number: int, by: int | None, returning: bool = False) -> Event:
    seat = game.seats[number]
    assert seat.name is not None and seat.player is not None
    return TokenReplaced(
        number,
        seat.name,
        {
            "by": by,
            "player": seat.player,
            "returning": returning,
            "handed_over": seat.handed_over,
            "substitute": players.substitute_at(game, seat),
        },
    ).as_event()


def replace_for_host(game: Game, role: Role, token: str) -> list[Event]:
    token_hash = digest(token)
    holds_a_seat = any(seat.token_hash == token_hash for seat in game.seats)
    if token_hash == game.invite_hash or (holds_a_seat and not is_player_key(token)):
        raise invalid({"host_token": "Must be your own secret, not a seat's token or the invite."})
    game.host_hash = token_hash
    game.has_keys |= is_player_key(token)
    return [HostTokenReplaced(role.seat).as_event()]
