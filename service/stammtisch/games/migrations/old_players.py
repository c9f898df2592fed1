"""Gives a game of formats 1 to 3 its players, by going through its log with the steps of a live table."""

from bisect import bisect_right
from collections.abc import Iterable

from msgspec.structs import replace

from stammtisch.games.storage import event_log
from stammtisch.games.storage.damage import UNREADABLE, unreadable_event
from stammtisch.rules.events import Dealt, RoundEnded
from stammtisch.table import events, players
from stammtisch.table.game import Game, Seat
from stammtisch.table.log import Entry
from stammtisch.table.player import Past, Sitting

SINCE_FORMAT = 4
_SOMEBODY = "?"  # No log has a token, so those who went before the upgrade cannot come back by theirs.


def fill_in(game: Game, log: Iterable[bytes]) -> None:
    past = game.past = Past()
    then = replace(
        game, seats=[], players=[], arrivals=0, lineup=None, state=game.rules.set_up(game.rules.max_players, {})
    )
    moves = {event.type for event in game.rules.moves.values()}
    for event_id, stored in enumerate(log, 1):
        try:
            entry = event_log.decode(stored)
            if entry.type in moves:
                _count_move(then, entry)
                continue
            _follow(then, entry)
        except UNREADABLE:  # Such a game could be played on before, and so it still can.
            unreadable_event(game.id)
            continue
        if entry.type == events.GameEnded.type:
            game.finished_at = game.created_at + entry.at
        now = Sitting(event_id, tuple(seat.player for seat in then.seats), tuple(seat.name for seat in then.seats))
        if not past.sittings or replace(past.sittings[-1], event_id=event_id) != now:
            past.sittings.append(now)
    game.players, game.arrivals, game.lineup = then.players, then.arrivals, then.lineup
    game.person_has_moved, game.has_keys = then.person_has_moved, then.has_keys
    game.old_events, game.winners = game.last_event_id, game.state.winners
    _seat(game, then.seats)


def sitting_at(sittings: list[Sitting], event_id: int) -> Sitting:
    return sittings[bisect_right(sittings, event_id, key=lambda sitting: sitting.event_id) - 1]


def _seat(game: Game, told: list[Seat]) -> None:
    """The state has the last word on who is there, and alone has their refs."""
    for number, seat in enumerate(game.seats):
        if seat.name is None:
            continue
        if number < len(told) and told[number].player is not None:
            seat.player, seat.kept_for = told[number].player, told[number].kept_for
        else:
            players.take_over(game, number, players.add(game, seat.name, seat.bot))
        game.player(seat.player).ref = seat.ref
    players.see_off(game)


def _count_move(then: Game, entry: Entry) -> None:
    seat = then.seats[entry.seat or 0]
    if entry.facts.get("timed_out"):
        then.player(seat.player).timeouts += 1
    elif not (seat.bot or entry.facts.get("stand_in")):
        then.person_has_moved = True


def _follow(then: Game, entry: Entry) -> None:
    facts, number = entry.facts, entry.seat or 0
    match entry.type:
        case events.GameCreated.type:
            then.seats = [_sat_down(seat) for seat in facts["seats"]]
            players.seat_everybody(then)
        case events.GameStarted.type:
            then.seats = [seat for seat in then.seats if not (seat.open or seat.away)]
            then.state = replace(then.state, phase="play")
            players.see_off(then)
        case events.SeatTaken.type:
            then.seats[number : number + 1] = [_sat_down(facts)]
            players.take_over(then, number, players.add(then, facts["name"], facts["bot"]))
            then.has_keys |= not facts["bot"]  # A joiner may have brought one, and a hash does not tell.
            if facts.get("sitting_out"):
                then.state = replace(then.state, sitting_out=(*then.state.sitting_out, number))
        case events.PlayerLeft.type | events.PlayerRemoved.type:
            _get_up(then, number, entry)
        case events.TokenReplaced.type:
            seat = then.seats[number]
            if then.status != "finished" and seat.kept_for is not None:
                players.take_back(then, number).name = seat.name = facts["name"]
                players.see_off(then)
            elif then.status != "finished":
                then.player(seat.player).bot = None
            seat.bot, seat.token_hash, seat.kept_for = None, _SOMEBODY, None
        case events.SeatChanged.type:
            seat = then.seats[number]
            seat.name, seat.away = facts["name"], facts["away"]
            if bool((player := then.player(seat.player)).bot) == bool(seat.bot):
                player.name = facts["name"]
        case events.GameEnded.type:
            then.state = replace(then.state, phase="over")
        case _:
            players.follow(then, [entry.event], then.state.sitting_out)
            if entry.type == Dealt.type:
                then.state = replace(then.state, sitting_out=())
            elif entry.type == RoundEnded.type:
                then.state = replace(then.state, scores=(*facts["scores"], *then.state.scores[len(facts["scores"]) :]))


def _get_up(then: Game, number: int, entry: Entry) -> None:
    seat = then.seats[number]
    if not seat.bot:
        seat.token_hash, seat.kept_for, seat.away = None, seat.player, False
        players.leave(then, seat, removed=entry.type == events.PlayerRemoved.type)
    seat.name, seat.bot = entry.facts["name"], entry.facts["bot"] or seat.bot
    if then.status == "waiting":
        then.seats[number] = Seat()
        players.see_off(then)


def _sat_down(told: dict[str, str | None]) -> Seat:
    is_person = told["name"] is not None and told["bot"] is None
    return Seat(told["name"], told["bot"], _SOMEBODY if is_person else None, away=bool(told.get("away")))
