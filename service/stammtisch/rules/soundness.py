"""What must hold of every state and event that a ruleset returns, or the game could not be stored, read or go on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import MsgspecError, json
from msgspec.structs import replace

from stammtisch.rules.events import Event, secret_fields
from stammtisch.rules.options import OptionValues
from stammtisch.rules.ruleset import Ruleset
from stammtisch.rules.state import State

DECLARED = "Every event, phase, card and refusal is declared"
STORED = "The state survives storing"
ENDS = "Every game ends"


class Unsound(Exception):
    """A fault of a ruleset, and no fault of the player's."""

    def __init__(self, rule: str, detail: str) -> None:
        super().__init__(f"{rule}. {detail}")
        self.rule, self.detail = rule, detail


def set_up(rules: Ruleset[Any, Any], players: int, options: OptionValues) -> State:
    state: State = rules.set_up(players, options)
    return state if rules.is_built_in else require(rules, state, [])


def require(rules: Ruleset[Any, Any], state: State, events: Sequence[Event]) -> State:
    """The state as it comes back from the store. All that later requests will ask of the rules is tried once."""
    with _as_fault(STORED, f"It does not fit {rules.state_type.__name__}"):
        stored: State = json.decode(json.encode(state), type=rules.state_type)
    _require_a_table(rules, stored)
    for event in events:
        _require_declared(rules, stored, event)
    paused = replace(stored, turn=None)
    for seat in (None, *range(stored.players)):
        json.encode(rules.section(paused, seat))
        view = rules.view(stored, seat)
        with _as_fault(DECLARED, f"The section does not fit {rules.section_type.__name__}"):
            json.decode(json.encode(view.section), type=rules.section_type)
        if seat is not None and seat == stored.turn and not view.legal_moves:
            raise Unsound(ENDS, f"Seat {seat} is on turn, and has no legal move.")
    return stored


@contextmanager
def _as_fault(rule: str, what: str) -> Iterator[None]:
    try:
        yield
    except (MsgspecError, TypeError) as error:
        raise Unsound(rule, f"{what}: {error}.") from None


def _require_a_table(rules: Ruleset[Any, Any], state: State) -> None:
    if not len(state.hands) == len(state.played) == len(state.scores):
        raise Unsound(STORED, "`hands`, `played` and `scores` need one entry for each seat.")
    if state.phase != "seating" and state.phase != "over" and not state.round:
        raise Unsound(DECLARED, "A deal must raise `round`, as `deal_hands` does.")
    if state.phase not in ((*rules.phases, "over") if state.round else ("seating", "over")):
        raise Unsound(DECLARED, f"The phase `{state.phase}` is not among its `phases`.")
    if state.turn not in ((None,) if state.phase in ("seating", "over") else range(state.players)):
        raise Unsound(
            ENDS, f"In the phase `{state.phase}`, `turn` is {state.turn}. It is a seat until the game is over."
        )
    if unknown := [card for hand in state.hands for card in hand if card not in rules.places]:
        raise Unsound(DECLARED, f"A hand holds {unknown[0]}, which is not among its `cards`.")


def _require_declared(rules: Ruleset[Any, Any], state: State, event: Event) -> None:
    if not isinstance(event, Event):
        raise Unsound(DECLARED, f"{type(event).__name__} is no Event. Call `.as_event()` on it.")
    if (declared := rules.event_types.get(event.type)) is None:
        raise Unsound(DECLARED, f"The event `{event.type}` is not among its `events`.")
    if shown := [name for name in secret_fields(declared) if name in event.facts or (name == "cards" and event.cards)]:
        raise Unsound(DECLARED, f"`{declared.__name__}.{shown[0]}` is declared a Secret, but was not given as one.")
    if not {event.seat or 0, *event.secrets} <= set(range(state.players)):
        raise Unsound(DECLARED, f"The event `{event.type}` names a seat that the table does not have.")
    with _as_fault(DECLARED, f"The event `{event.type}` does not fit {declared.__name__}"):
        declared.read(json.decode(json.encode(event), type=Event))
    for pair in rules.tallied(event):
        if pair not in [(seat, tally) for seat in range(state.players) for tally in rules.tallies]:
            raise Unsound(DECLARED, f"`tallied` lists {pair!r}, which is no pair of a seat and one of its `tallies`.")
