"""Plays a game's rules again along its log. It takes from the events only what people did."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

from msgspec.structs import replace

from stammtisch.rules.cards import Cards, without
from stammtisch.rules.chance import Shuffle
from stammtisch.rules.events import Dealt, LoggedEvent
from stammtisch.rules.moves import IllegalMove
from stammtisch.rules.ruleset import Ruleset
from stammtisch.rules.state import State, clockwise_after
from stammtisch.table import events
from stammtisch.table.game import Game
from stammtisch.table.log import Entry

Change = Sequence[LoggedEvent]  # the events of one commit


def changes(entries: Iterable[tuple[int, Entry]]) -> Iterator[Change]:
    change: list[LoggedEvent] = []
    for event_id, entry in entries:
        if entry.stamp and change:
            yield change
            change = []
        change.append(LoggedEvent(entry.type, entry.seat, entry.cards, entry.facts, entry.secrets, event_id))
    if change:
        yield change


def after(game: Game, state: State, change: Change, shuffle: Shuffle, last_call: bool = False) -> State:
    """Raises ValueError if the rules do not allow what the log tells."""
    rules: Ruleset[State, Any] = game.rules
    for event in change:
        if event.type == events.GameStarted.type:
            dealer = next(each for each in change if each.type == Dealt.type).facts["dealer"]
            state = rules.set_up(len(event.facts["seats"]), game.chosen_options)
            return rules.deal(replace(state, first_dealer=dealer), shuffle)[0]
    first, seat = change[0], change[0].seat
    if not state.round or seat is None:
        return state
    for move in rules.moves_among([first]):
        try:
            return rules.move(state, seat, move.move, shuffle, last_call)[0]
        except IllegalMove as illegal:
            raise ValueError(f"event {first.id} is no legal move") from illegal
    if rules.drops_in(state):
        match first.type:
            case events.SeatTaken.type:
                return rules.sit_down(state, seat)
            case events.PlayerLeft.type | events.PlayerRemoved.type:
                return rules.get_up(state, seat, shuffle)[0]
            case events.TokenReplaced.type:
                return replace(state, leaving=tuple(other for other in state.leaving if other != seat))
    return state


def at_round_end(game: Game, state: State, change: Change, shuffle: Shuffle) -> State:
    """The change stops at `round_ended`. It is played as the last of a game that nobody leaves, so nothing follows."""
    state = after(game, replace(state, leaving=()), change, shuffle, last_call=True)
    if state.last_round is None or list(state.last_round.points) != change[-1].facts["result"]["points"]:
        raise ValueError(f"the round does not end as event {change[-1].id} tells")
    return state


def shuffle_seen_in(rules: Ruleset[Any, Any], change: Change) -> Shuffle:
    """Without the secret: it puts on top the cards that these events show to have been drawn."""
    draws = filter(None, (_dealt(event) if event.type == Dealt.type else rules.drawn_in(event) for event in change))

    def shuffle(_occasion: str, deck: Cards) -> Cards:
        top = next(draws, ())
        return top + without(deck, top)

    return shuffle


def _dealt(event: LoggedEvent) -> Cards:
    dealt = Dealt.read(event)
    hands = [dealt.cards.by_seat[seat] for seat in clockwise_after(dealt.dealer, len(dealt.card_counts))]
    return tuple(filter(None, chain(*zip_longest(*hands))))
