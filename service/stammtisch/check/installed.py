"""What can be checked only of a ruleset that is installed: its bots and its sentences."""

from random import Random

from msgspec import json

from stammtisch import bots
from stammtisch.check.failures import instead_of_errors, posted
from stammtisch.check.legality import attempts, objection_to, why_not
from stammtisch.check.playing import Step
from stammtisch.rules import Move, Sentence
from stammtisch.rules.soundness import Unsound
from stammtisch.table.replies.declared import BLANKS, event_facts
from stammtisch.table.replies.types import SeenEvent
from stammtisch.words import languages
from stammtisch.words.narration import Narration, Seats
from stammtisch.words.narrator import NARRATIONS

BOTS = "Its bots make legal moves"
SENTENCES = "Its sentences can be said"


def bots_move(step: Step, dice: Random) -> None:
    if step.after.turn is not None:
        for level in bots.levels_of(step.rules.id)[1:]:
            move_of(level, step, dice)


def move_of(level: str, step: Step, dice: Random) -> Move:
    view = step.rules.view(step.stored(step.after), step.after.turn)
    with instead_of_errors(BOTS, f"`{level}`"):
        move = bots.choose(level, step.rules.id, view, dice, bots.LEAST_EFFORT)
    if not isinstance(move, Move):
        raise Unsound(BOTS, f"`{level}` returns {move!r}, which is no Move.")
    if why := why_not(step.rules, step.after, move):
        raise Unsound(BOTS, f"`{level}` chooses {posted(move)}, which is refused: {why}")
    return move


def sentences(step: Step, dice: Random) -> None:
    ruleset, names = step.rules.id, {seat: f"Seat {seat}" for seat in range(step.after.players)}
    for method in dir(NARRATIONS[ruleset]):
        if method.startswith("on_") and not hasattr(Narration, method) and method[3:] not in step.rules.event_types:
            raise Unsound(SENTENCES, f"`{method}` is never called, since there is no event `{method[3:]}`.")
    for event in step.events:
        for secrets in ({}, *event.secrets.values()):
            facts = json.decode(json.encode({"seat": event.seat, "cards": event.cards, **event.facts, **secrets}))
            seen = {"type": event.type, **BLANKS[SeenEvent], **event_facts(ruleset, event.type, facts)}
            with instead_of_errors(SENTENCES, f"`on_{event.type}`"):
                sentence = NARRATIONS[ruleset].of(json.decode(json.encode(seen)), Seats(names, names, {}, {}))
            _say(ruleset, sentence, f"the sentence of `{event.type}`")
    for move in attempts(step.rules, step.after, dice) if step.after.turn is not None else ():
        if objection := objection_to(move, step.rules, step.after):
            _say(ruleset, objection.detail, f"the refusal `{objection.code}`")


def _say(ruleset: str, sentence: str | None, what: str) -> None:
    for tag in languages.tags():
        with instead_of_errors(SENTENCES, f"In `{tag}`, {what}"):
            if isinstance(sentence, Sentence) and (language := languages.find(tag, ruleset)):
                language.say(sentence)
