"""The sentences for the events that any game can have. A game's own file adds to them, and may replace them."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from stammtisch.rules import RULESETS
from stammtisch.rules.cards import in_order
from stammtisch.words.names import Event, Names, has_namesake
from stammtisch.words.phrases import Phrase

Name = str | Phrase
Telling = Callable[[Event, "Seats"], Phrase]


class Seats(Struct, frozen=True):
    """All that a sentence knows besides its event: the names after it, and before."""

    names: Names
    before: Names

    def name(self, seat: int) -> Name:
        return _told_apart(self.names, seat)

    def former_name(self, seat: int) -> Name:
        return _told_apart(self.before, seat)

    def name_or_host(self, seat: int | None) -> Name:
        return Phrase("The host") if seat is None else self.name(seat)

    def all(self, seats: Iterable[int]) -> list[Name]:
        return [self.name(seat) for seat in seats]


def _told_apart(names: Names, seat: int) -> Name:
    if (name := names.get(seat)) is None:
        return Phrase("Seat {seat}", seat=seat)
    # Bots of one level all have the same name.
    return Phrase("{name} (seat {seat})", name=name, seat=seat) if has_namesake(name, names) else name


class Narration:
    """The method `on_<type>` words an event of that type."""

    def of(self, event: Event, seats: Seats) -> Phrase | None:
        """None for a type that has no sentence."""
        tell: Telling | None = getattr(self, f"on_{event['type']}", None)
        if tell is None:
            return None
        if event["timed_out"]:
            return Phrase("Out of time, {move}", move=tell(event, seats))
        if event["stand_in"]:
            return Phrase("With a bot standing in, {move}", move=tell(event, seats))
        return tell(event, seats)

    def on_game_created(self, event: Event, seats: Seats) -> Phrase:
        game, count = RULESETS[event["ruleset"]].title, len(event["seats"])
        return Phrase("A table for {game:term} opens, with {count:word} seats.", game=game, count=count)

    def on_seat_taken(self, event: Event, seats: Seats) -> Phrase:
        name = seats.name(event["seat"])
        if event["sitting_out"]:
            return Phrase("{name} sits down and waits for the next deal.", name=name)
        return Phrase("{name} sits down at the table.", name=name)

    def on_player_left(self, event: Event, seats: Seats) -> Phrase:
        name = seats.former_name(event["seat"])
        if event["leaving"]:
            return Phrase("{name} leaves the table, and a bot finishes the round.", name=name)
        if event["bot"]:
            return Phrase("{name} leaves the table, and a bot takes over.", name=name)
        return Phrase("{name} leaves the table.", name=name)

    def on_player_removed(self, event: Event, seats: Seats) -> Phrase:
        name = seats.former_name(event["seat"])
        if event["leaving"]:
            return Phrase("{name} is removed from the table, and a bot finishes the round.", name=name)
        if event["bot"]:
            return Phrase("{name} is removed from the table, and a bot takes over.", name=name)
        return Phrase("{name} is removed from the table.", name=name)

    def on_seat_opened(self, event: Event, seats: Seats) -> Phrase:
        if seats.before.get(event["seat"]) is None:
            return Phrase("Seat {seat} is open again.", seat=event["seat"])
        return Phrase("The seat that {name} had is open again.", name=seats.former_name(event["seat"]))

    def on_token_replaced(self, event: Event, seats: Seats) -> Phrase:
        return Phrase("{name} gets a new key to the seat.", name=seats.name(event["seat"]))

    def on_seat_changed(self, event: Event, seats: Seats) -> Phrase:
        name, new = seats.former_name(event["seat"]), event["name"]
        if seats.before.get(event["seat"]) == new:
            if event["away"]:
                return Phrase("{name} is away from the table.", name=name)
            return Phrase("{name} is back at the table.", name=name)
        if event["away"]:
            return Phrase("{name} is now called {new}, and is away from the table.", name=name, new=new)
        return Phrase("{name} is now called {new}.", name=name, new=new)

    def on_table_changed(self, event: Event, seats: Seats) -> Phrase:
        """The event does not tell which setting changed, so this lists them."""
        now = event["settings"]
        clock, delay = now["turn_seconds"], now["bot_delay_ms"] / 1000
        settings = [
            Phrase("game paused") if now["paused"] else Phrase("no pause"),
            Phrase("{seconds:duration} a turn", seconds=clock) if clock else Phrase("no turn clock"),
            *([Phrase("bots wait {seconds:duration}", seconds=delay)] if delay else []),
            Phrase("public table") if now["public"] else Phrase("private table"),
        ]
        if event["seat"] is None:
            return Phrase("The settings change: {settings}.", settings=settings)
        return Phrase("{name} changes the settings: {settings}.", name=seats.name(event["seat"]), settings=settings)

    def on_invite_replaced(self, event: Event, seats: Seats) -> Phrase:
        return Phrase("{name} replaces the invite.", name=seats.name_or_host(event["seat"]))

    def on_last_round_called(self, event: Event, seats: Seats) -> Phrase:
        if event["seat"] is None:
            return Phrase("This is the last round.")
        return Phrase("{name} calls the last round.", name=seats.name(event["seat"]))

    def on_game_started(self, event: Event, seats: Seats) -> Phrase:
        return Phrase("The game begins, with {names:and}.", names=seats.all(seats.names))

    def on_message(self, event: Event, seats: Seats) -> Phrase:
        said, move = {"name": seats.name_or_host(event["seat"]), "text": event["text"]}, event["move"]
        if move is None:
            return Phrase("{name} says: “{text}”", **said)
        if move["cards"]:
            return Phrase("{name} suggests {cards:name:and} and says: “{text}”", cards=move["cards"], **said)
        return Phrase("{name} suggests “{move:term}” and says: “{text}”", move=move["type"], **said)

    def on_clock_extended(self, event: Event, seats: Seats) -> Phrase:
        return Phrase("{name} gets more time, because the service was down.", name=seats.name(event["seat"]))

    def on_game_restored(self, event: Event, seats: Seats) -> Phrase:
        return Phrase("The game is restored from a backup, and goes on from where it stood then.")

    def on_game_deleted(self, event: Event, seats: Seats) -> Phrase:
        if event["data"]["reason"] == "expired":
            return Phrase("The game has expired.")
        return Phrase("The game is deleted.")

    def on_game_ended(self, event: Event, seats: Seats) -> Phrase:
        result = self.result(event, seats) if event["winners"] else Phrase("nobody wins")
        if event["end_reason"] == "ended_by_host":
            return Phrase("The game is ended early: {result}.", result=result)
        if event["end_reason"] == "abandoned":
            return Phrase("The game is abandoned: {result}.", result=result)
        return Phrase("The game is over: {result}.", result=result)

    def result(self, event: Event, seats: Seats) -> Phrase:
        """Who has won a game that has winners."""
        return Phrase(
            "{names:and} {names:one=wins|other=share the win} with {score} {score:one=point|other=points}",
            names=seats.all(event["winners"]),
            score=event["scores"][event["winners"][0]],
        )

    def on_rematch(self, event: Event, seats: Seats) -> Phrase:
        return Phrase("{name} calls for a rematch.", name=seats.name_or_host(event["seat"]))

    def on_dealt(self, event: Event, seats: Seats) -> Phrase:
        deal = {"name": seats.name(event["dealer"]), "round": event["round"]}
        if not event["cards"]:
            return Phrase("{name} deals round {round}.", **deal)
        return Phrase(
            "{name} deals round {round}, and you get {cards:sign:cards}.", cards=in_order(event["cards"]), **deal
        )

    def on_played(self, event: Event, seats: Seats) -> Phrase:
        return Phrase("{name} plays {cards:name:and}.", name=seats.name(event["seat"]), cards=event["cards"])

    def on_passed(self, event: Event, seats: Seats) -> Phrase:
        return Phrase("{name} passes.", name=seats.name(event["seat"]))

    def on_round_ended(self, event: Event, seats: Seats) -> Phrase:
        if not (names := seats.all(event["result"]["winners"])):
            return Phrase("Round {round} is over.", round=event["round"])
        return Phrase("{names:and} {names:one=wins|other=win} round {round}.", names=names, round=event["round"])
