"""The sentences for the events that any game can have. A game's own file adds to them, and may replace them."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from stammtisch.rules import RULESETS
from stammtisch.rules.cards import in_order
from stammtisch.rules.sentences import Sentence
from stammtisch.words.names import Facts, Names, has_namesake


class Seats(Struct, frozen=True):
    """All that a sentence knows besides its event: the names after it, and before."""

    names: Names
    before: Names

    def name(self, seat: int) -> str:
        return _told_apart(self.names, seat)

    def former_name(self, seat: int) -> str:
        return _told_apart(self.before, seat)

    def name_or_host(self, seat: int | None) -> str:
        return Sentence("The host") if seat is None else self.name(seat)

    def all(self, seats: Iterable[int]) -> list[str]:
        return [self.name(seat) for seat in seats]


def _told_apart(names: Names, seat: int) -> str:
    if (name := names.get(seat)) is None:
        return Sentence("Seat {seat}", seat=seat)
    # Bots of one level all have the same name.
    return Sentence("{name} (seat {seat})", name=name, seat=seat) if has_namesake(name, names) else name


class Narration:
    """The method `on_<type>` words an event of that type."""

    def of(self, event: Facts, seats: Seats) -> Sentence | None:
        """None for a type that has no sentence."""
        tell: Callable[[Facts, Seats], Sentence] | None = getattr(self, f"on_{event['type']}", None)
        if tell is None:
            return None
        if event["timed_out"]:
            return Sentence("Out of time, {move}", move=tell(event, seats))
        if event["stand_in"]:
            return Sentence("With a bot standing in, {move}", move=tell(event, seats))
        return tell(event, seats)

    def on_game_created(self, event: Facts, seats: Seats) -> Sentence:
        game, count = RULESETS[event["ruleset"]].title, len(event["seats"])
        return Sentence("A table for {game:term} opens, with {count:word} seats.", game=game, count=count)

    def on_seat_taken(self, event: Facts, seats: Seats) -> Sentence:
        name = seats.name(event["seat"])
        if event["sitting_out"]:
            return Sentence("{name} sits down and waits for the next deal.", name=name)
        return Sentence("{name} sits down at the table.", name=name)

    def on_player_left(self, event: Facts, seats: Seats) -> Sentence:
        name = seats.former_name(event["seat"])
        if event["leaving"]:
            return Sentence("{name} leaves the table, and a bot finishes the round.", name=name)
        if event["bot"]:
            return Sentence("{name} leaves the table, and a bot takes over.", name=name)
        return Sentence("{name} leaves the table.", name=name)

    def on_player_removed(self, event: Facts, seats: Seats) -> Sentence:
        name = seats.former_name(event["seat"])
        if event["leaving"]:
            return Sentence("{name} is removed from the table, and a bot finishes the round.", name=name)
        if event["bot"]:
            return Sentence("{name} is removed from the table, and a bot takes over.", name=name)
        return Sentence("{name} is removed from the table.", name=name)

    def on_seat_opened(self, event: Facts, seats: Seats) -> Sentence:
        if seats.before.get(event["seat"]) is None:
            return Sentence("Seat {seat} is open again.", seat=event["seat"])
        return Sentence("The seat that {name} had is open again.", name=seats.former_name(event["seat"]))

    def on_token_replaced(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} gets a new key to the seat.", name=seats.name(event["seat"]))

    def on_seat_changed(self, event: Facts, seats: Seats) -> Sentence:
        name, new = seats.former_name(event["seat"]), event["name"]
        if seats.before.get(event["seat"]) == new:
            if event["away"]:
                return Sentence("{name} is away from the table.", name=name)
            return Sentence("{name} is back at the table.", name=name)
        if event["away"]:
            return Sentence("{name} is now called {new}, and is away from the table.", name=name, new=new)
        return Sentence("{name} is now called {new}.", name=name, new=new)

    def on_table_changed(self, event: Facts, seats: Seats) -> Sentence:
        """The event does not tell which setting changed, so this lists them."""
        now = event["settings"]
        clock, delay = now["turn_seconds"], now["bot_delay_ms"] / 1000
        settings = [
            Sentence("game paused") if now["paused"] else Sentence("no pause"),
            Sentence("{seconds:duration} a turn", seconds=clock) if clock else Sentence("no turn clock"),
            *([Sentence("bots wait {seconds:duration}", seconds=delay)] if delay else []),
            Sentence("public table") if now["public"] else Sentence("private table"),
        ]
        if event["seat"] is None:
            return Sentence("The settings change: {settings}.", settings=settings)
        return Sentence("{name} changes the settings: {settings}.", name=seats.name(event["seat"]), settings=settings)

    def on_invite_replaced(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} replaces the invite.", name=seats.name_or_host(event["seat"]))

    def on_last_round_called(self, event: Facts, seats: Seats) -> Sentence:
        if event["seat"] is None:
            return Sentence("This is the last round.")
        return Sentence("{name} calls the last round.", name=seats.name(event["seat"]))

    def on_game_started(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("The game begins, with {names:and}.", names=seats.all(seats.names))

    def on_message(self, event: Facts, seats: Seats) -> Sentence:
        said, move = {"name": seats.name_or_host(event["seat"]), "text": event["text"]}, event["move"]
        if move is None:
            return Sentence("{name} says: “{text}”", **said)
        if move["cards"]:
            return Sentence("{name} suggests {cards:name:and} and says: “{text}”", cards=move["cards"], **said)
        return Sentence("{name} suggests “{move:term}” and says: “{text}”", move=move["type"], **said)

    def on_clock_extended(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} gets more time, because the service was down.", name=seats.name(event["seat"]))

    def on_game_restored(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("The game is restored from a backup, and goes on from where it stood then.")

    def on_game_deleted(self, event: Facts, seats: Seats) -> Sentence:
        if event["data"]["reason"] == "expired":
            return Sentence("The game has expired.")
        return Sentence("The game is deleted.")

    def on_game_ended(self, event: Facts, seats: Seats) -> Sentence:
        result = self.result(event, seats) if event["winners"] else Sentence("nobody wins")
        if event["end_reason"] == "ended_by_host":
            return Sentence("The game is ended early: {result}.", result=result)
        if event["end_reason"] == "abandoned":
            return Sentence("The game is abandoned: {result}.", result=result)
        return Sentence("The game is over: {result}.", result=result)

    def result(self, event: Facts, seats: Seats) -> Sentence:
        """Who has won a game that has winners."""
        return Sentence(
            "{names:and} {names:one=wins|other=share the win} with {score} {score:one=point|other=points}",
            names=seats.all(event["winners"]),
            score=event["scores"][event["winners"][0]],
        )

    def on_rematch(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} calls for a rematch.", name=seats.name_or_host(event["seat"]))

    def on_dealt(self, event: Facts, seats: Seats) -> Sentence:
        deal = {"name": seats.name(event["dealer"]), "round": event["round"]}
        if not event["cards"]:
            return Sentence("{name} deals round {round}.", **deal)
        return Sentence(
            "{name} deals round {round}, and you get {cards:sign:cards}.", cards=in_order(event["cards"]), **deal
        )

    def on_played(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} plays {cards:name:and}.", name=seats.name(event["seat"]), cards=event["cards"])

    def on_passed(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} passes.", name=seats.name(event["seat"]))

    def on_round_ended(self, event: Facts, seats: Seats) -> Sentence:
        if not (names := seats.all(event["result"]["winners"])):
            return Sentence("Round {round} is over.", round=event["round"])
        return Sentence("{names:and} {names:one=wins|other=win} round {round}.", names=names, round=event["round"])
