"""Does to a table what its events say that people, bots and clocks did."""

from collections.abc import Sequence

from stammtisch.rules.events import Event
from stammtisch.rules.moves import Move
from stammtisch.table import events, seating, setting_up, tokens, turns
from stammtisch.table.access import NEVER, Role, digest
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal
from stammtisch.table.setting_up import Guest
from stammtisch.verify.replies import ToldEvent

NOW = 0  # No card depends on the time.
HOST, APP = Role(host=True), Role(host=True, is_app=True)
_GONE = (events.PlayerLeft.type, events.PlayerRemoved.type)


def move(game: Game, seat: int, made: Move, told: ToldEvent, change: Sequence[ToldEvent]) -> list[Event]:
    if game.away_after:
        # No event tells when a count of timeouts starts afresh, so who is marked away is taken from the events.
        game.away_after = 1 if any(event.type == events.SeatChanged.type for event in change) else NEVER
    by_the_service = told.timed_out or told.stand_in or game.seats[seat].bot
    return (turns.move_for if by_the_service else turns.move)(game, seat, made, NOW)


def unseen_move(game: Game, seat: int, told: ToldEvent) -> None:
    """What a move does to the table, apart from its cards."""
    game.player(game.seats[seat].holder).timeouts += told.timed_out
    game.person_has_moved |= not (told.timed_out or told.stand_in or game.seats[seat].bot)


def anything_but_a_move(game: Game, told: ToldEvent, change: Sequence[ToldEvent]) -> list[Event]:
    """The events that it brings, itself among them. None, if it is nothing that anybody can do."""
    match told:
        case ToldEvent(type=events.GameCreated.type, id=1):
            return setting_up.open_table(game, NOW)
        case ToldEvent(type=events.GameStarted.type):
            return setting_up.start_with_those_present(game, NOW)
        case ToldEvent(type=events.SeatTaken.type, seat=int(seat), name=str(name)):
            token = _token(game, told, told.data.player if told.data.returning else None)
            return seating.join(game, HOST, Guest(name, told.bot), token, None, seat, NOW)[1]
        case ToldEvent(seat=int(seat)) if told.type in _GONE:
            return seating.vacate(game, Role(seat) if told.type == events.PlayerLeft.type else HOST, seat, NOW)
        case ToldEvent(type=events.TokenReplaced.type, seat=int(seat), name=str(name)):
            return _replace_token(game, seat, name, told)
        case ToldEvent(type=events.SeatChanged.type, seat=int(seat)):
            substitute = None if tokens.occupied(game, seat).bot else told.data.substitute
            return seating.change_seat(game, seat, (substitute or told).name, told.away, NOW)
        case ToldEvent(type=events.LastRoundCalled.type):
            return turns.call_last_round(game, told.seat)
    # The seats of those who were leaving open before the event that tells of the end.
    match next((event.end_reason for event in change if event.type == events.GameEnded.type), None):
        case "ended_by_host":
            return turns.end(game, "ended_by_host")
        case "abandoned" if change[0].type in _GONE and not game.has_people:
            return turns.end(game, "abandoned")  # There was no room for bots alone.
    return []


def _replace_token(game: Game, number: int, name: str, told: ToldEvent) -> list[Event]:
    seat, data = tokens.occupied(game, number), told.data
    player, name = (data.substitute.player, data.substitute.name) if data.substitute else (data.player, name)
    exempt = not data.handed_over
    role = Role(data.by, host=exempt, is_app=exempt and data.by is None)
    returns = seat.kept_for is not None and (data.returning or player is None)
    if returns and data.by == number:  # They have joined again, which one who was removed can do through the app.
        return seating.join(game, APP, Guest(name), _token(game, told, seat.kept_for), None, number, NOW)[1]
    if data.by is not None and tokens.occupied(game, data.by).bot:
        raise Refusal("forbidden", "Only the host may do this for another seat.")
    if returns:
        # An earlier release left them the name that the bot had by then.
        next(each for each in game.everyone() if each.number == seat.kept_for).name = name
        return tokens.replace_for_seat(game, role, number, _token(game, told, None), None, None)
    if player in (None, seat.holder) and seat.kept_for is None:
        return tokens.replace_for_seat(game, role, number, _token(game, told, None), None, None)
    return tokens.replace_for_seat(game, role, number, _token(game, told, player), name, None)


def _token(game: Game, told: ToldEvent, player: int | None) -> str:
    """No event has a token, so one is made up. A player who is named gets it as the one with which they went."""
    token = f"token {told.id}"
    for each in game.everyone():
        if each.number == player:
            each.token_hash = digest(token)
    return token
