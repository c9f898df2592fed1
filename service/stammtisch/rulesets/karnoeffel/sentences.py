"""The sentences of Karnöffel."""

from stammtisch.rules.cards import in_order
from stammtisch.rulesets.karnoeffel.rules.tricks import team_of
from stammtisch.words.names import Event
from stammtisch.words.narration import Narration, Seats
from stammtisch.words.phrases import Phrase

_POWERS = {
    "karnoeffel": Phrase("the Karnöffel"),
    "devil": Phrase("the Devil"),
    "pope": Phrase("the Pope"),
    "kaiser": Phrase("the Kaiser"),
    "oberstecher": Phrase("the Oberstecher"),
    "unterstecher": Phrase("the Unterstecher"),
    "farbenstecher": Phrase("the Farbenstecher"),
    "highest_of_suit_led": Phrase("the highest card of the suit led"),
}


class KarnoeffelNarration(Narration):
    def on_game_started(self, event: Event, seats: Seats) -> Phrase:
        teams = {"names": seats.all((0, 2)), "others": seats.all((1, 3))}
        return Phrase("The game begins: {names:and} play against {others:and}.", **teams)

    def on_dealt(self, event: Event, seats: Seats) -> Phrase:
        deal = {"name": seats.name(event["dealer"]), "round": event["round"], "trump": event["trump"]}
        if not event["cards"]:
            return Phrase("{name} deals round {round}, and {trump:suit} are trumps.", **deal)
        return Phrase(
            "{name} deals round {round}: {trump:suit} are trumps, and you get {cards:name:and}.",
            cards=in_order(event["cards"]),
            **deal,
        )

    def on_trick_won(self, event: Event, seats: Seats) -> Phrase:
        name, power = seats.name(event["seat"]), _POWERS[event["reason"]]
        return Phrase("{name} takes the trick with {card:name}, {power}.", name=name, card=event["card"], power=power)

    def on_round_ended(self, event: Event, seats: Seats) -> Phrase:
        result = event["result"]
        return Phrase(
            "{names:and} win round {round} by {won} tricks to {lost}.",
            names=seats.all(result["winners"]),
            round=event["round"],
            won=max(result["tricks"]),
            lost=min(result["tricks"]),
        )

    def result(self, event: Event, seats: Seats) -> Phrase:
        won, lost = max(event["scores"]), min(event["scores"])
        if len(set(map(team_of, event["winners"]))) > 1:
            return Phrase("it is a draw, at {won} {won:one=round|other=rounds} each", won=won)
        names = seats.all(event["winners"])
        return Phrase(
            "{names:and} win by {won} {won:one=round|other=rounds} to {lost}", names=names, won=won, lost=lost
        )


NARRATION = KarnoeffelNarration()
