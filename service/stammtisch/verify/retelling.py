"""Does to a table what its events say that people, bots and clocks did."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from stammtisch.rules.events import Event
from stammtisch.rules.moves import Move
from stammtisch.rules.options import OptionValues
from stammtisch.rules.ruleset import Ruleset
from stammtisch.table import events, seating, setting_up, tokens, turns
from stammtisch.table.access import Role
from stammtisch.table.game import Game
from stammtisch.table.setting_up import Guest, NewTable
from stammtisch.verify.replies import Fairness, Summary, ToldEvent

NOW = 0  # No card depends on the time.
HOST = Role(host=True, is_app=True)
_GONE = (events.PlayerLeft.type, events.PlayerRemoved.type)


def table_of(
    rules: Ruleset[Any, Any], options: OptionValues, created: ToldEvent, summary: Summary, fairness: Fairness
) -> Game:
    """As it was before its first event."""
    guests = [Guest(seat.name, seat.bot) for seat in created.seats]
    game, _ = setting_up.create(NewTable(ruleset=rules.id, seats=guests, options=options), NOW)
    game.secret, game.entropy = bytes.fromhex(fairness.secret or ""), tuple(fairness.entropy)
    game.state = replace(game.state, first_dealer=created.dealer and created.dealer % len(guests))
    # No event tells when a count of timeouts starts afresh, so who is marked away is taken from the events.
    game.away_after = summary.away_after and summary.last_event_id
    for seat, told in zip(game.seats, created.seats, strict=True):
        seat.away = told.away
    return game


def let_deal_first(game: Game, dealer: int, change: Sequence[ToldEvent]) -> None:
    """`dealer` is numbered as at the deal, which this change may bring."""
    seats = setting_up.present(game) if change[0].type == events.GameStarted.type else range(len(game.seats))
    game.state = replace(game.state, first_dealer=next(iter(seats[dealer:]), None))


def move(game: Game, seat: int, made: Move, told: ToldEvent) -> list[Event]:
    by_the_service = told.timed_out or told.stand_in or game.seats[seat].bot
    return (turns.move_for if by_the_service else turns.move)(game, seat, made, NOW)


def anything_but_a_move(game: Game, told: ToldEvent, change: Sequence[ToldEvent]) -> list[Event]:
    """Nothing, where the event only follows from an earlier one of its change, or has no bearing on the cards."""
    if game.status == "finished":
        return []
    match told:
        case ToldEvent(type=events.GameCreated.type):
            return setting_up.open_table(game, NOW)
        case ToldEvent(type=events.GameStarted.type) if game.status == "waiting":
            return setting_up.start_with_those_present(game, NOW)
        case ToldEvent(type=events.SeatTaken.type, seat=int(seat), name=str(name)):
            return seating.join(game, HOST, Guest(name, told.bot), f"token {told.id}", None, seat, NOW)[1]
        case ToldEvent(seat=int(seat)) if told.type in _GONE:
            return seating.vacate(game, HOST, seat, NOW)
        case ToldEvent(type=events.TokenReplaced.type, seat=int(seat)):
            return tokens.replace_for_seat(game, HOST, seat, f"token {told.id}", None, None)
        case ToldEvent(type=events.SeatChanged.type, seat=int(seat)) if seat not in game.open_seats:
            return seating.change_seat(game, seat, told.name, told.away, NOW)
        case ToldEvent(type=events.LastRoundCalled.type):
            return turns.call_last_round(game, told.seat)
        case ToldEvent(type=events.GameEnded.type, end_reason="ended_by_host"):
            return turns.end(game, "ended_by_host")
        case ToldEvent(type=events.GameEnded.type, end_reason="abandoned") if change[0].type in _GONE:
            return [] if game.has_people else turns.end(game, "abandoned")  # There was no room for bots alone.
    return []
