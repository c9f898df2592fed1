"""The sentences of Karnöffel."""

from stammtisch.rules.cards import in_order
from stammtisch.rules.sentences import Sentence
from stammtisch.words.names import Facts
from stammtisch.words.narration import Narration, Seats

_POWERS = {
    "karnoeffel": Sentence("the Karnöffel"),
    "devil": Sentence("the Devil"),
    "pope": Sentence("the Pope"),
    "kaiser": Sentence("the Kaiser"),
    "oberstecher": Sentence("the Oberstecher"),
    "unterstecher": Sentence("the Unterstecher"),
    "farbenstecher": Sentence("the Farbenstecher"),
    "highest_of_suit_led": Sentence("the highest card of the suit led"),
}


class KarnoeffelNarration(Narration):
    def situation(self, section: Facts, seats: Seats) -> list[str]:
        if section["trump"] is None:
            return []
        teams = {"names": seats.all((0, 2)), "others": seats.all((1, 3))}
        ours, theirs = section["tricks"]
        return [
            Sentence("Trumps: {trump:suit} ({trump})", trump=section["trump"]),
            Sentence("Tricks: {ours} for {names:and}, {theirs} for {others:and}", ours=ours, theirs=theirs, **teams),
        ]

    def on_game_started(self, event: Facts, seats: Seats) -> Sentence:
        teams = {"names": seats.all((0, 2)), "others": seats.all((1, 3))}
        return Sentence("The game begins: {names:and} play against {others:and}.", **teams)

    def on_dealt(self, event: Facts, seats: Seats) -> Sentence:
        deal = {"name": seats.name(event["dealer"]), "round": event["round"], "trump": event["trump"]}
        if not event["cards"]:
            return Sentence("{name} deals round {round}, and {trump:suit} are trumps.", **deal)
        return Sentence(
            "{name} deals round {round}: {trump:suit} are trumps, and you get {cards:name:and}.",
            cards=in_order(event["cards"]),
            **deal,
        )

    def on_trick_won(self, event: Facts, seats: Seats) -> Sentence:
        name, power = seats.name(event["seat"]), _POWERS[event["reason"]]
        return Sentence("{name} takes the trick with {card:name}, {power}.", name=name, card=event["card"], power=power)

    def on_round_ended(self, event: Facts, seats: Seats) -> Sentence:
        result = event["result"]
        return Sentence(
            "{names:and} win round {round} by {won} tricks to {lost}.",
            names=seats.all(result["winners"]),
            round=event["round"],
            won=max(result["tricks"]),
            lost=min(result["tricks"]),
        )

    def result(self, event: Facts, seats: Seats) -> Sentence:
        won, lost = max(event["scores"]), min(event["scores"])
        if won == lost:
            return Sentence("it is a draw, at {won} {won:one=round|other=rounds} each", won=won)
        names = seats.winners(event)
        return Sentence(
            "{names:and} win by {won} {won:one=round|other=rounds} to {lost}", names=names, won=won, lost=lost
        )


NARRATION = KarnoeffelNarration()
