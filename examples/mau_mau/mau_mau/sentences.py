"""What the table says. Each method gets an event as its reader may see it."""

from stammtisch.rules import Sentence
from stammtisch.words.narration import Facts, Narration, Seats


class MauMauNarration(Narration):
    def on_turned_up(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("The pile starts with {card:name}.", card=event["data"]["card"])

    def on_played(self, event: Facts, seats: Seats) -> Sentence:
        if suit := event["data"]["args"].get("suit"):
            play = {"name": seats.name(event["seat"]), "card": event["cards"][0], "suit": suit}
            return Sentence("{name} plays {card:name} and wishes for {suit:suit}.", **play)
        return super().on_played(event, seats)

    def on_drew(self, event: Facts, seats: Seats) -> Sentence:
        data, name = event["data"], seats.name(event["seat"])
        if data["drawn"]:
            what = Sentence("{cards:name:and}", cards=data["drawn"])
        else:
            what = Sentence("{count:one=a card|other={count:word} cards}", count=data["count"])
        if data["reshuffled"]:
            return Sentence("{name} shuffles the pile into the stock and draws {what}.", name=name, what=what)
        return Sentence("{name} draws {what}.", name=name, what=what)

    def on_skipped(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} misses a turn.", name=seats.name(event["seat"]))


NARRATION = MauMauNarration()
