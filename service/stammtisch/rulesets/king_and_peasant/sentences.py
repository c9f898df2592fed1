"""The sentences of King and Peasant."""

from stammtisch.rules.sentences import Sentence
from stammtisch.words.names import Facts
from stammtisch.words.narration import Narration, Seats


def _titles(holders: Facts, seats: Seats) -> dict[str, str]:
    return {"king": seats.name(holders["king"]), "peasant": seats.name(holders["peasant"])}


def _vices(event: Facts, seats: Seats) -> dict[str, str]:
    return {"king": seats.name(event["vice_king"]), "peasant": seats.name(event["vice_peasant"])}


class KingAndPeasantNarration(Narration):
    def situation(self, section: Facts, seats: Seats) -> list[str]:
        lines: list[str] = []
        if section["king"] is not None and section["peasant"] is not None:
            lines.append(Sentence("King: {king}. Peasant: {peasant}.", **_titles(section, seats)))
        if (top := section["rank_order"][-1]) != "A":
            lines.append(Sentence("The highest cards are {top:rank}.", top=top))
        if section["duel"] and (card := section["duel"]["opponent_card"]):
            lines.append(Sentence("Your opponent's card: {card}", card=card))
        return lines

    def on_played(self, event: Facts, seats: Seats) -> Sentence:
        if len(event["cards"]) == 1:
            return super().on_played(event, seats)
        return Sentence("{name} plays {cards:set}.", name=seats.name(event["seat"]), cards=event["cards"])

    def on_exchanged(self, event: Facts, seats: Seats) -> Sentence:
        titles = _titles(event, seats)
        if own := event["exchange"]:
            return Sentence(
                "King {king} and Peasant {peasant} exchange cards: "
                "you give {gave:name:and}, and get {received:name:and}.",
                **own,
                **titles,
            )
        return Sentence(
            "King {king} and Peasant {peasant} exchange {count:one=one card|other={count:word} cards}.",
            count=event["count"],
            **titles,
        )

    def on_tribute_paid(self, event: Facts, seats: Seats) -> Sentence:
        titles = _titles(event, seats)
        if own := event["exchange"]:
            cards = own["gave"] or own["received"]
            return Sentence("Peasant {peasant} hands King {king} {cards:name:and}.", cards=cards, **titles)
        return Sentence(
            "Peasant {peasant} hands King {king} the {count:one=highest card|other={count:word} highest cards}.",
            count=event["count"],
            **titles,
        )

    def on_gave(self, event: Facts, seats: Seats) -> Sentence:
        if cards := event["cards"]:
            return Sentence("{name} gives the Peasant {cards:name:and}.", name=seats.name(event["seat"]), cards=cards)
        return Sentence("{name} chooses what to give the Peasant.", name=seats.name(event["seat"]))

    def on_vices_named(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{king} is Vice King and {peasant} is Vice Peasant.", **_vices(event, seats))

    def on_vices_exchanged(self, event: Facts, seats: Seats) -> Sentence:
        if own := event["exchange"]:
            return Sentence(
                "Vice King {king} and Vice Peasant {peasant} swap a card: "
                "you give {gave:name:and}, and get {received:name:and}.",
                **own,
                **_vices(event, seats),
            )
        return Sentence("Vice King {king} and Vice Peasant {peasant} swap a card.", **_vices(event, seats))

    def on_ranks_reversed(self, event: Facts, seats: Seats) -> Sentence:
        name, top = seats.name(event["seat"]), event["rank_order"][-1]
        return Sentence("{name} makes a revolution: {top:rank} are now the highest cards.", name=name, top=top)

    def on_table_cleared(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("The table is cleared, and {name} leads.", name=seats.name(event["seat"]))

    def on_went_out(self, event: Facts, seats: Seats) -> Sentence:
        name, place = seats.name(event["seat"]), event["place"]
        if place == 1:
            return Sentence("{name} goes out first and becomes King.", name=name)
        return Sentence("{name} goes out {place}{place:nth:one=st|two=nd|few=rd|other=th}.", name=name, place=place)

    def on_round_ended(self, event: Facts, seats: Seats) -> Sentence:
        titles = _titles(event["result"], seats)
        return Sentence(
            "Round {round} is over: {king} is King and {peasant} is Peasant.", round=event["round"], **titles
        )

    def on_titles_lapsed(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("The titles lapse, because one of their holders has left.")

    def on_duel_offered(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("Peasant {peasant} may challenge King {king} to a duel.", **_titles(event, seats))

    def on_challenged(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} challenges the King.", name=seats.name(event["seat"]))

    def on_waived(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} waives the duel.", name=seats.name(event["seat"]))

    def on_accepted(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} accepts the duel.", name=seats.name(event["seat"]))

    def on_declined(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} declines the duel.", name=seats.name(event["seat"]))

    def on_called(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} calls.", name=seats.name(event["seat"]))

    def on_folded(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} folds.", name=seats.name(event["seat"]))

    def on_duel_hand_dealt(self, event: Facts, seats: Seats) -> Sentence:
        titles = _titles(event, seats)
        if card := event["opponent_card"]:
            draw = Sentence(
                "{king} and {peasant} each draw a card, and your opponent has {card:name}", card=card, **titles
            )
        else:
            draw = Sentence("{king} and {peasant} each draw a card", **titles)
        return (
            Sentence("{draw}.", draw=draw) if event["folds_left"] else Sentence("{draw}; nobody may fold.", draw=draw)
        )

    def on_duel_hand_ended(self, event: Facts, seats: Seats) -> Sentence:
        hand = event["duel_hand"]
        if hand["result"] == "won":
            loser = event["peasant"] if hand["winner"] == event["king"] else event["king"]
            names = {"winner": seats.name(hand["winner"]), "loser": seats.name(loser)}
            outcome = Sentence("{winner} wins the hand, and {loser} takes a shot", **names)
        else:
            outcome = Sentence("both take a sip") if hand["result"] == "folded" else Sentence("it is a tie")
        return Sentence(
            "{king} had {king_card:name} and {peasant} {peasant_card:name}: {outcome}.",
            king_card=hand["king_card"],
            peasant_card=hand["peasant_card"],
            outcome=outcome,
            **_titles(event, seats),
        )

    def on_duel_ended(self, event: Facts, seats: Seats) -> Sentence:
        match event["outcome"]:
            case "waived":
                return Sentence("{king} stays King, and {peasant} stays Peasant.", **_titles(event, seats))
            case "king_won":
                return Sentence("{king} wins the duel against {peasant} and keeps the crown.", **_titles(event, seats))
            case "peasant_won":
                return Sentence(
                    "{king} wins the duel and the crown, and {peasant} is now Peasant.", **_titles(event, seats)
                )
            case "declined":
                return Sentence("The titles lapse, and the next round has no exchange.")
        return Sentence("The duel is off.")


NARRATION = KingAndPeasantNarration()
