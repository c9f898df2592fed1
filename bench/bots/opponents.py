"""Other players to measure the strong bot against, written as any bot's author would: on the API's view."""

from collections import Counter
from random import Random
from typing import Any

from stammtisch import bots
from stammtisch.rules.cards import RANK
from stammtisch.rulesets.karnoeffel.rules.tricks import devil, power, team_of

Json = dict[str, Any]
PASS = {"type": "pass"}


def lowest_rank(view: Json) -> Json:
    """King and Peasant's plain player always puts down all of its lowest playable rank."""
    plays = (move for move in view["legal_moves"] if move["cards"])
    return min(plays, key=lambda move: (RANK[move["cards"][0]], -len(move["cards"])), default=PASS)


def hoarder(view: Json) -> Json:
    """Unlike any style that `strong` imagines, it leads its biggest low set and follows with no more cards than it
    must, splitting sets to do so. It saves queens and better until somebody is down to five cards.
    """
    plays = [(RANK[move["cards"][0]], len(move["cards"]), move) for move in view["legal_moves"] if move["cards"]]
    held = Counter(RANK[card] for card in view["hand"])
    if not view["table"]:
        return min(plays, key=lambda play: play[0] - 3 * play[1])[2]
    if min(seat["card_count"] or 99 for seat in view["seats"]) > 5:
        plays = [play for play in plays if play[0] < 12]
    plays.sort(key=lambda play: (play[1] != len(view["hand"]), play[1], held[play[0]] != play[1], play[0]))
    return plays[0][2] if plays else PASS


def cheapest_trick(view: Json) -> Json:
    """Karnöffel's plain player leads its strongest, and takes a trick cheaply unless the partner holds it."""
    cards = _weakest_first(view)
    if not view["table"]:
        return _play(max(cards, key=lambda card: power(card, card, view["karnoeffel"]["trump"])))
    return _play((_takers(view) or cards)[0])


def lurker(view: Json) -> Json:
    """Unlike any style that `strong` imagines, it leads its weakest, plays low in second place and its highest in
    third. Only with two tricks lost does it lead high and take whatever it can.
    """
    cards, section, place = _weakest_first(view), view["karnoeffel"], len(view["table"])
    must_win = section["tricks"][1 - team_of(view["you"])] == 2
    if not place:
        return _play(devil(section["trump"]) if devil(section["trump"]) in cards else cards[-must_win])
    takers = _takers(view) if place > 1 or must_win else []
    return _play(takers[0 if place == 3 else -1] if takers else cards[0])


def hurried(view: Json) -> Json:
    """`strong` as a worker plays it under the heaviest load."""
    ruleset, dice = view["ruleset"], Random(str(view["played"]))
    return bots.hurry(ruleset, view, dice, bots.LEAST_EFFORT)


def _weakest_first(view: Json) -> list[str]:
    cards = [move["cards"][0] for move in view["legal_moves"]]
    return sorted(cards, key=lambda card: power(card, card, view["karnoeffel"]["trump"]))


def _takers(view: Json) -> list[str]:
    """The cards that would take the trick from an opponent, cheapest first."""

    def height(card: str) -> int:
        return power(card, view["table"][0]["cards"][0], view["karnoeffel"]["trump"])

    best = max(view["table"], key=lambda play: height(play["cards"][0]))
    if team_of(best["seat"]) == team_of(view["you"]):
        return []
    return sorted((card for card in view["hand"] if height(card) > height(best["cards"][0])), key=height)


def _play(card: str) -> Json:
    return {"type": "play", "cards": [card]}
