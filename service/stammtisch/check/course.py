"""A game's course: its state, its chance and its rounds, on which storing, `verify`, frames and standings rely."""

from collections import Counter
from itertools import chain
from random import Random

from msgspec import json

from stammtisch.check.failures import difference
from stammtisch.check.playing import Step
from stammtisch.rules import soundness
from stammtisch.rules.cards import deal_round
from stammtisch.rules.events import Dealt
from stammtisch.rules.soundness import DECLARED, STORED, Unsound

REPEATS = "A seed repeats its game"
FAIR = "Every deal is fair, and of the pack"
ROUNDS = "Rounds are dealt, scored and ended in order"


def storing(step: Step, dice: Random) -> None:
    if found := difference(step.after, step.stored(step.after)):
        raise Unsound(STORED, "`{}` is {!r}, and comes back as {!r}. Hold it to its annotation.".format(*found))
    if step.move and step.before.phase != "over":
        soundness.require(step.rules, step.rules.stop(step.fresh()), [])


def repeating(step: Step, dice: Random) -> None:
    if found := difference(step.before, step.given):
        raise Unsound(REPEATS, f"The rules change `{found[0]}` of the state that they are given. Return a new one.")
    after, events = step.again(step.fresh())
    first = {"state": step.after, "events": step.events, "view": step.rules.view(step.after, step.after.turn)}
    if found := difference(first, {"state": after, "events": events, "view": step.rules.view(after, after.turn)}):
        raise Unsound(REPEATS, "`{}` is {!r}, and the next time {!r}. Take all chance from `shuffle`.".format(*found))


def dealing(step: Step, dice: Random) -> None:
    rules, state = step.rules, step.after
    occasions = Counter([*step.occasions_before, *(each.occasion for each in step.shuffles)])
    if (most := occasions.most_common(1)[0])[1] > 1:
        raise Unsound(FAIR, f"It shuffles twice on the occasion {most[0]!r}, so the first order gives the second away.")
    if step.deals:
        _require_a_fair_deal(step)
    if extra := Counter(chain(*state.hands)) - Counter(rules.pack(state)):
        raise Unsound(FAIR, f"The hands hold {next(iter(extra))} more often than the pack has it.")


def _require_a_fair_deal(step: Step) -> None:
    rules, state = step.rules, step.after
    pack, occasion = rules.pack(state), f"deal/{state.round}"
    if unknown := [card for card in pack if card not in rules.places]:
        raise Unsound(DECLARED, f"The pack has {unknown[0]}, which is not among its `cards`.")
    order = next((each.order for each in step.shuffles if (each.occasion, each.deck) == (occasion, tuple(pack))), None)
    if order is None:
        raise Unsound(FAIR, f"The deal does not shuffle `pack(state)` on the occasion {occasion!r}. Use `deal_hands`.")
    each, dealt = rules.cards_each(state, state.round), Dealt.read(step.deals[-1])
    if each is not None and each * state.players > len(pack):
        raise Unsound(FAIR, f"A pack of {len(pack)} cannot give {state.players} players {each} cards each.")
    hands = deal_round(order if each is None else order[: each * state.players], state.players, dealt.dealer)
    if dict(enumerate(hands)) != dealt.cards.by_seat:
        raise Unsound(FAIR, "The hands are not dealt one card at a time, `hand_size` each. Use `deal_hands`.")
    sequel = step.round_so_far[1:]
    for seat, hand in enumerate(hands):
        if sorted(hand) != sorted(state.hands[seat]) and not any(seat in (each.seat, *each.secrets) for each in sequel):
            raise Unsound(FAIR, f"Seat {seat} does not hold the cards that it was dealt, and no event tells it why.")


def rounds(step: Step, dice: Random) -> None:
    before, after = step.before, step.after
    if after.round - before.round != len(step.deals) or len(step.deals) not in ((0, 1) if step.move else (1,)):
        raise Unsound(ROUNDS, "A deal must raise `round` by one and return its event, as `deal_hands` does.")
    if step.move and (step.deals or after.turn is None) and not (step.round_ends or before.between_rounds):
        raise Unsound(ROUNDS, f"Round {before.round} is left without a result. End it with `end_round`.")
    results = [event.facts["result"] for event in step.round_ends]
    if [result.round for result in results] not in ([], [before.round]) or (results or [before.last_round]) != [
        after.last_round
    ]:
        raise Unsound(ROUNDS, "A round must end once, with a result that has its number, as `end_round` does.")
    points = results[0].points if results else (0,) * after.players
    if tuple(map(sum, zip(before.scores, points, strict=True))) != tuple(after.scores):
        raise Unsound(ROUNDS, "`scores` changes by other than a result's points, so the standings would differ.")
    moves = {event.type for event in step.rules.moves.values()}
    if told := [event.type for event in step.events[bool(step.move) :] if event.type in moves]:
        raise Unsound(ROUNDS, f"The event `{told[0]}` reports a move that nobody made. Give it a type of its own.")
    if step.move:
        _require_last_call(step)
    if results:
        events = step.round_before + step.events[: step.events.index(step.deals[0]) if step.deals else None]
        json.decode(json.encode(step.rules.record_extras(events)), type=step.rules.record_type)


def _require_last_call(step: Step) -> None:
    called, _ = step.again(step.fresh(), last_call=True)
    if step.round_ends and (called.phase, called.last_round) != ("over", step.after.last_round):
        raise Unsound(ROUNDS, "With `last_call`, the move that ends a round must end the game, with the same result.")
    if not step.round_ends and difference(called, step.after):
        raise Unsound(ROUNDS, "`last_call` must change nothing until the round ends.")
