"""No hidden card leaks: swapping the cards that a seat may not know changes nothing that it is told."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from random import Random
from typing import Any

from msgspec import json
from msgspec.structs import replace

from stammtisch.check.failures import difference, posted
from stammtisch.check.legality import attempts, objection_to
from stammtisch.check.playing import Step
from stammtisch.rules import Cards, Event, Move, MovedFaceDown, State
from stammtisch.rules.soundness import DECLARED, Unsound

HIDDEN = "No hidden card leaks"
MOST_SEATS_ASKED = 3

Swap = dict[str, str]


def judge(step: Step, dice: Random) -> None:
    _require_face_up(step)
    after = step.stored(step.after)
    others = dice.sample(range(step.after.players), min(step.after.players, MOST_SEATS_ASKED))
    for viewer in dict.fromkeys((None, step.seat, step.after.turn, *others)):
        swap = _swap(step, _known_after(step, viewer), dice)
        twin = _twin(step, after, swap)
        _require_same(viewer, "the view", step.rules.view(after, viewer), step.rules.view(twin, viewer))
        if viewer is not None and viewer == step.after.turn:
            for move in attempts(step.rules, step.after, dice):
                answers = [objection_to(move, step.rules, state) for state in (after, twin)]
                told = [each and f"{each.code}: {each} {each.params}" for each in answers]
                _require_same(viewer, f"the answer to {posted(move)}", *told)
        # Once a round is over, its record and frames show all its cards.
        if step.deals or not step.round_ends:
            _judge_the_step(step, viewer, dice)


def _require_face_up(step: Step) -> None:
    if step.move is None or step.deals or step.round_ends:
        return
    if kept := set(step.events[0].cards) - _on_the_table(step.after) - _known(step, step.after, None):
        raise Unsound(
            HIDDEN,
            f"The event `{step.events[0].type}` shows {min(kept)} to all, and that card does not lie open. Make the "
            "event a MovedFaceDown. If all may see the card, use `put_down`, or return it from `may_see`.",
        )


def _judge_the_step(step: Step, viewer: int | None, dice: Random) -> None:
    known = _known_after(step, viewer)
    if step.deals:
        known.update(step.deals[-1].secrets.get(viewer, {}).get("cards", ()) if viewer is not None else ())
    else:
        known |= _known(step, step.before, viewer) | _on_the_table(step.before)
    swap = _swap(step, known, dice)
    orders = {
        each.occasion: each.order for each in step.shuffles if not step.deals or each.occasion.startswith("deal/")
    }

    def shuffle(occasion: str, deck: Cards) -> Cards:
        return tuple(_swapped(list(orders[occasion]), swap)) if occasion in orders else step.shuffle(occasion, deck)

    state, move = step.fresh(), step.move
    if move and not step.deals:
        state, move = (
            _twin(step, state, swap),
            Move(move.type, tuple(_swapped(list(move.cards), swap)), dict(move.args)),
        )
        for arg in step.rules.args.get(move.type, ()):
            if arg.secret and arg.name in move.args and viewer != step.seat:
                move.args[arg.name] = dice.choice(arg.choices)
    twin = None
    with suppress(Exception):  # Other cards need not be a position that the rules can reach.
        twin = step.again(state, shuffle, move)
    # Where the game takes another course, as when the lowest card opens, the rules themselves tell.
    if twin and _course(step, *twin, viewer) == _course(step, step.after, step.events, viewer):
        for event, other in zip(step.events, twin[1], strict=True):
            _require_same(viewer, f"the event `{event.type}`", _told(event, viewer), _told(other, viewer))
        _require_same(viewer, "the view", step.rules.view(step.after, viewer), step.rules.view(twin[0], viewer))


def _known(step: Step, state: State, viewer: int | None) -> set[str]:
    seen = [card for card in step.rules.may_see(state, viewer) if card is not None]
    if unknown := [card for card in seen if card not in step.rules.places]:
        raise Unsound(DECLARED, f"`may_see` must return a list of cards, and {unknown[0]!r} is none.")
    return {*(() if viewer is None else state.hands[viewer]), *seen}


def _on_the_table(state: State) -> set[str]:
    return {*chain(*state.played, *(play.cards for play in state.table))}


def _known_after(step: Step, viewer: int | None) -> set[str]:
    shown, moved = _on_the_table(step.after), set(step.move.cards if step.move and not step.deals else ())
    if step.move and viewer != step.seat and issubclass(step.rules.moves[step.move.type], MovedFaceDown):
        shown, moved = shown - (moved - _on_the_table(step.before)), set()
    return _known(step, step.after, viewer) | shown | moved


def _swap(step: Step, known: set[str], dice: Random) -> Swap:
    """Each card that is not known becomes another."""
    hidden = [card for card in dict.fromkeys(step.rules.pack(step.after)) if card not in known]
    dice.shuffle(hidden)
    return dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))


def _twin(step: Step, state: State, swap: Swap) -> State:
    twin: State = json.decode(json.encode(_swapped(json.decode(json.encode(state)), swap)), type=step.rules.state_type)
    return replace(twin, last_round=state.last_round, options=state.options)


def _swapped(value: Any, swap: Swap) -> Any:
    if isinstance(value, dict):
        return {swap.get(name, name): _swapped(each, swap) for name, each in value.items()}
    if isinstance(value, list):
        return [_swapped(each, swap) for each in value]
    return swap.get(value, value) if isinstance(value, str) else value


def _course(step: Step, state: State, events: Iterable[Event], viewer: int | None) -> object:
    seen = state.turn, state.phase, state.scores, [*map(len, state.hands)], _known(step, state, viewer)
    return seen, [(event.type, event.seat) for event in events]


def _told(event: Event, viewer: int | None) -> object:
    return {"cards": event.cards, **event.facts, **({} if viewer is None else event.secrets.get(viewer, {}))}


def _require_same(viewer: int | None, what: str, real: object, twin: object) -> None:
    if found := difference(real, twin):
        path, one, other = found
        raise Unsound(
            HIDDEN,
            f"{'A spectator' if viewer is None else f'Seat {viewer}'} learns of hidden cards or args from "
            f"{f'`{path}` in ' * bool(path)}{what}: it is {one!r}, and with those swapped {other!r}. Keep it "
            "back, or make it a Secret. If these cards may be seen, return them from `may_see`.",
        )
