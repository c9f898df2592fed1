"""A finished round with open hands, move by move."""

from collections.abc import Callable, Iterator
from typing import cast

from msgspec.structs import replace

from stammtisch.rules.chance import Shuffle
from stammtisch.rules.events import Dealt, RoundEnded
from stammtisch.rules.rounds import gather_cards
from stammtisch.rules.state import State
from stammtisch.table import replaying
from stammtisch.table.access import SPECTATOR, Role
from stammtisch.table.game import Game
from stammtisch.table.log import Entry
from stammtisch.table.replaying import Change
from stammtisch.table.replies.declared import NO_SECTIONS
from stammtisch.table.replies.events import briefly
from stammtisch.table.replies.types import BriefEvent, Frame, SeatSecret

Round = dict[int, Entry]  # by id, its events from the deal to `round_ended`


def of(game: Game, state: State, round: Round, shuffle_for: Callable[[Change], Shuffle]) -> Iterator[Frame]:
    """`state` is as the deal left it. The names are left for one who can follow them."""
    rules, since = game.rules, list[int]()
    for place, change in enumerate(replaying.changes(round.items())):
        since += [event.id for event in change]
        is_last = change[-1].type == RoundEnded.type
        if place:
            state = (replaying.at_round_end if is_last else replaying.after)(game, state, change, shuffle_for(change))
        if is_last:  # Whatever a ruleset has gone on to do, no card of the next deal shows.
            state = replace(gather_cards(state), scores=tuple(change[-1].facts["scores"]))
        elif place and not rules.moves_among(change):
            continue
        frame: Frame = {
            "events": [_seen(game, round, event_id, _witness(round[event_id])) for event_id in since],
            "secrets": _secrets(game, round, since),
            "hands": state.hands,
            "table": state.table,
            "turn": state.turn,
            "scores": state.scores,
            "names": [],
            "taken_over": [],
        }
        cast(dict[str, object], frame).update(NO_SECTIONS, **{game.ruleset: rules.section(state, None)})
        yield frame
        since = []


def _witness(entry: Entry) -> Role:
    if entry.type == Dealt.type or not entry.secrets:
        return SPECTATOR
    return Role(entry.seat if entry.seat in entry.secrets else next(iter(entry.secrets)))


def _secrets(game: Game, round: Round, event_ids: list[int]) -> list[SeatSecret]:
    return [
        {"seat": seat, "event": _seen(game, round, event_id, Role(seat))}
        for event_id in event_ids
        for seat in round[event_id].secrets
    ]


def _seen(game: Game, round: Round, event_id: int, role: Role) -> BriefEvent:
    return briefly(role, round[event_id], event_id, game)
