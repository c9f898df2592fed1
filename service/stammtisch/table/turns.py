"""A game in play: starting, moving, whose time is running, and the end."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from stammtisch.rules import soundness
from stammtisch.rules.events import Event
from stammtisch.rules.moves import IllegalMove, Move
from stammtisch.rules.state import State
from stammtisch.table import away, players, standings
from stammtisch.table.events import ClockExtended, GameEnded, LastRoundCalled
from stammtisch.table.game import Game, Seat
from stammtisch.table.refusal import BrokenRule, Refusal


def require_in_play(game: Game) -> None:
    if game.status == "waiting":
        if game.open_seats:
            raise Refusal("game_not_in_play", "The game has not started: seats are still open.")
        raise Refusal("game_not_in_play", "The game has not started: it waits for those who are away.")
    require_unfinished(game)


def require_unfinished(game: Game) -> None:
    if game.status == "finished":
        raise Refusal("game_not_in_play", "The game is over.")


def require_running(game: Game) -> None:
    require_in_play(game)
    if game.paused:
        raise Refusal("game_paused", "The game is paused. Play goes on when the host resumes it.")


def require_own_hand(game: Game, seat: int) -> None:
    """Before the rules see a move, since what they refuse tells of the hand."""
    require_running(game)
    if game.seats[seat].handed_over:
        raise Refusal("handed_over", "This seat was handed over to you. You play from the next deal.")


def require_version(game: Game, version: int | None) -> None:
    if version is not None and version != game.version:
        raise Refusal(
            "stale_version",
            "The table has changed since you looked (it is at version {version}, not {given}). Look again.",
            version=game.version,
            given=version,
        )


@contextmanager
def keeping_time(game: Game, now: int) -> Iterator[None]:
    """Around a change to the table. A turn that resumes, or that a person takes over, starts afresh."""
    stood_still, was_automatic = game.stands_still, _turn_is_automatic(game)
    on_turn = Seat() if game.state.turn is None else game.seats[game.state.turn]
    was_gone = on_turn.away or on_turn.kept_for is not None
    yield
    if stood_still and not game.stands_still:
        game.turn_started_at = now
    elif was_automatic and not _turn_is_automatic(game):
        # Once a turn, or going and coming back would stop the clock for good.
        if not was_gone or game.came_back_at != game.moves:
            game.turn_started_at = now
        if was_gone:
            game.came_back_at = game.moves


def _turn_is_automatic(game: Game) -> bool:
    return game.state.turn is not None and game.seats[game.state.turn].is_automatic


def move(game: Game, seat: int, move: Move, now: int) -> list[Event]:
    require_own_hand(game, seat)
    game.somebody_moved = game.person_has_moved = True
    back = away.come_back(game, seat)
    moved, *following = _move(game, seat, move, now)
    return [moved, *back, *following]


def move_for(game: Game, seat: int, move: Move, now: int) -> list[Event]:
    """The service's move: for a bot, for a person with a stand-in, or for one whose clock has run out."""
    mover = game.seats[seat]
    timed_out, stand_in = not mover.is_automatic, mover.has_stand_in
    if timed_out:
        game.player(mover.holder).timeouts += 1
    game.clock_ran_out |= timed_out and game.away_after is None  # Where sleepers are marked away, the table waits.
    events = _move(game, seat, move, now)
    if timed_out or stand_in:
        events[0] = replace(events[0], facts=events[0].facts | {"timed_out" if timed_out else "stand_in": True})
    if timed_out and game.status == "playing":
        events[1:1] = away.count_timeout(game, seat)
    return events


def _move(game: Game, seat: int, move: Move, now: int) -> list[Event]:
    abandoned = game.clock_ran_out and not game.somebody_moved and game.has_people and not game.ending
    try:
        state, events = game.rules.move(game.state, seat, move, game.shuffle, abandoned or game.ending)
    except IllegalMove as illegal:
        if illegal.code == "not_your_turn" and (turn := game.state.turn) is not None:
            name = game.seats[turn].name  # The rules know only the seats' numbers.
            raise BrokenRule(illegal.code, "It is not your turn: {name} is to move.", name=name, turn=turn) from None
        raise BrokenRule(illegal.code, illegal.template, in_game=game.ruleset, **illegal.params) from None
    game.moves += 1
    game.turn_started_at = now
    events = follow_rules(game, state, events)
    if game.status == "finished":
        events.append(_ended(game, "abandoned" if abandoned else "completed"))
    return events


def sound(game: Game, state: State, events: list[Event]) -> State:
    """A package's fault must fail this change, and not be stored to fail every read that follows."""
    return state if game.rules.is_built_in else soundness.require(game.rules, state, events)


def follow_rules(game: Game, state: State, events: list[Event]) -> list[Event]:
    """Take the rules' new state and events, and bring the table into line with them."""
    state = sound(game, state, events)
    if state.round != game.state.round:
        game.somebody_moved = game.clock_ran_out = False
    sitting_out, game.state = game.state.sitting_out, state
    return players.follow(game, events, sitting_out)


def extend_clock(game: Game, deadline: int) -> list[Event]:
    assert game.state.turn is not None and game.turn_deadline is not None
    game.turn_started_at += deadline - game.turn_deadline
    return [ClockExtended(game.state.turn).as_event()]


def call_last_round(game: Game, by: int | None) -> list[Event]:
    require_in_play(game)
    if game.ending:
        return []
    game.ending = True
    return [LastRoundCalled(by).as_event(), *(end(game, "completed") if game.state.between_rounds else [])]


def end_by_host(game: Game, by: int | None, after_round: bool) -> list[Event]:
    return call_last_round(game, by) if after_round else end(game, "ended_by_host")


def end_if_endless_and_deserted(game: Game) -> list[Event]:
    """Bots never get bored."""
    deserted = game.status == "playing" and not game.has_people
    return call_last_round(game, None) if deserted and game.rules.is_endless(game.state) else []


def end(game: Game, reason: str) -> list[Event]:
    require_unfinished(game)
    state, gone = game.rules.see_off(game.state)
    return [*follow_rules(game, game.rules.stop(state), gone), _ended(game, reason)]


def _ended(game: Game, reason: str) -> Event:
    game.end_reason, game.paused = reason, False
    won = standings.leaders(game) if game.person_has_moved or reason != "abandoned" else []
    game.winners = tuple(winner["seat"] for winner in won if winner["seat"] is not None)
    return GameEnded(reason, game.winners, game.state.scores, {"players": won}).as_event()


def due_at(game: Game) -> int | None:
    """When the service moves for the seat on turn, if ever."""
    if _turn_is_automatic(game):
        return None if game.stands_still else game.turn_started_at + game.bot_delay_ms
    return game.turn_deadline
