"""The sentences for the events that any game can have. A game's own file adds to them, and may replace them."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from stammtisch.rules import RULESETS
from stammtisch.rules.cards import RANK, in_order
from stammtisch.rules.sentences import Sentence
from stammtisch.table.sitters import BOT, Sitters
from stammtisch.words.names import Facts as Facts
from stammtisch.words.names import Names, has_namesake


class Seats(Struct, frozen=True):
    """All that a sentence knows besides its event: the names after it, and before."""

    names: Names
    before: Names
    sitters: Sitters
    sitters_before: Sitters

    def name(self, seat: int) -> str:
        """Of the player for whom the seat's round counts."""
        return _player(self.names, self.sitters, seat)

    def former_name(self, seat: int) -> str:
        return _player(self.before, self.sitters_before, seat)

    def holder(self, seat: int) -> str:
        """Who had the seat's token before the event. That may be a substitute who has yet to take over."""
        substitute = self.sitters_before.get(seat)
        return _told_apart({**self.before, seat: substitute}, seat) if substitute else self.former_name(seat)

    def name_or_host(self, seat: int | None) -> str:
        return Sentence("The host") if seat is None else self.holder(seat)

    def all(self, seats: Iterable[int]) -> list[str]:
        return [self.name(seat) for seat in seats]

    def winners(self, event: Facts) -> list[str]:
        """Present or gone. An older release's `game_ended` has only their seats."""
        players = event["data"]["players"]
        return [self._winner(player, players) for player in players] or self.all(event["winners"])

    def _winner(self, player: Facts, winners: list[Facts]) -> str:
        name, seat = player["name"], player["seat"]
        if player["took_over"]:
            return Sentence("{name} (bot)", name=name)
        if seat is not None:
            return _told_apart({**self.names, seat: name}, seat)
        gone = [winner["name"] for winner in winners if winner["seat"] is None and not winner["took_over"]]
        everybody = dict(enumerate([*self.names.values(), *gone]))
        return Sentence("{name} (who has left)", name=name) if has_namesake(name, everybody) else name


def _player(names: Names, sitters: Sitters, seat: int) -> str:
    return Sentence("{name} (bot)", name=names[seat]) if sitters.get(seat) == BOT else _told_apart(names, seat)


def _told_apart(names: Names, seat: int) -> str:
    if (name := names.get(seat)) is None:
        return Sentence("Seat {seat}", seat=seat)
    # Bots of one level all have the same name.
    return Sentence("{name} (seat {seat})", name=name, seat=seat) if has_namesake(name, names) else name


def _settings(event: Facts) -> dict[str, Sentence]:
    """By field of the summary, as each stands after a `table_changed`."""
    now = {**event["settings"], **event["data"]}
    clock, delay, title, count = now["turn_seconds"], now["bot_delay_ms"] / 1000, now["title"], now["away_after"]
    rules = {
        f"options.{name}": _house_rule(name, value)
        for name, value in now["options"].items()
        if f"options.{name}" in now["changed"]
    }
    return {
        "paused": Sentence("game paused") if now["paused"] else Sentence("no pause"),
        "turn_seconds": Sentence("{seconds:duration} a turn", seconds=clock) if clock else Sentence("no turn clock"),
        "bot_delay_ms": Sentence("bots wait {seconds:duration}", seconds=delay)
        if delay
        else Sentence("bots move at once"),
        "public": Sentence("public table") if now["public"] else Sentence("private table"),
        "title": Sentence("the title “{title}”", title=title) if title else Sentence("no title"),
        "away_after": Sentence("marked away after {count} {count:one=timeout|other=timeouts in a row}", count=count)
        if count
        else Sentence("timeouts mark nobody away"),
        **(rules or {"options": Sentence("other house rules")}),
    }


def _house_rule(name: str, value: object) -> Sentence:
    rule = name.replace("_", " ")
    if isinstance(value, bool):
        return Sentence("“{rule:term}” on", rule=rule) if value else Sentence("“{rule:term}” off", rule=rule)
    if value is None:
        return Sentence("“{rule:term}” left open", rule=rule)
    return Sentence("“{rule:term}” set to {value:term}", rule=rule, value=str(value).replace("_", " "))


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

    def situation(self, section: Facts, seats: Seats) -> list[str]:
        """What the terminal shows of the game's own section of a view. By default, its fields as they are."""
        shown = {name: value if isinstance(value, list) else [value] for name, value in section.items()}
        return [
            f"{name}: {' '.join('-' if each is None else str(each) for each in values)}"
            for name, values in shown.items()
            if any(each is not None for each in values)
        ]

    def on_game_created(self, event: Facts, seats: Seats) -> Sentence:
        game, count = RULESETS[event["ruleset"]].title, len(event["seats"])
        if event["data"]["shuffle_seats"]:
            return Sentence(
                "A table for {game:term} opens, and its {count:word} seats are drawn by lot at the first deal.",
                game=game,
                count=count,
            )
        return Sentence("A table for {game:term} opens, with {count:word} seats.", game=game, count=count)

    def on_seat_taken(self, event: Facts, seats: Seats) -> Sentence:
        name = seats.name(event["seat"])
        if event["data"]["returning"] and event["sitting_out"]:
            return Sentence("{name} comes back and waits for the next deal.", name=name)
        if event["data"]["returning"]:
            return Sentence("{name} comes back and sits down again.", name=name)
        if event["sitting_out"]:
            return Sentence("{name} sits down and waits for the next deal.", name=name)
        return Sentence("{name} sits down at the table.", name=name)

    def on_player_left(self, event: Facts, seats: Seats) -> Sentence:
        name = seats.holder(event["seat"])
        if event["leaving"]:
            return Sentence("{name} leaves the table, and a bot finishes the round.", name=name)
        if event["bot"]:
            return Sentence("{name} leaves the table, and a bot takes over.", name=name)
        return Sentence("{name} leaves the table.", name=name)

    def on_player_removed(self, event: Facts, seats: Seats) -> Sentence:
        name = seats.holder(event["seat"])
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
        seat, data = event["seat"], event["data"]
        name = seats.former_name(seat) if data["substitute"] else seats.name(seat)
        is_own = data["by"] == seat
        given = {"name": name, "giver": seats.name_or_host(data["by"])}
        if data["substitute"] and is_own:
            return Sentence(
                "{substitute} gets a new key, and takes over from {name} at the next deal.",
                substitute=data["substitute"]["name"],
                name=name,
            )
        if data["substitute"]:
            return Sentence(
                "{giver} hands a seat to {substitute}, who takes over from {name} at the next deal.",
                substitute=data["substitute"]["name"],
                **given,
            )
        if data["returning"] and data["handed_over"]:
            return Sentence("{name} comes back, and plays from the next deal.", name=name)
        if data["returning"]:
            return Sentence("{name} comes back and takes the seat over from the bot.", name=name)
        if data["handed_over"] and not is_own:
            return Sentence("{giver} gives {name} a new key, and a bot stands in until the next deal.", **given)
        if seats.before.get(seat) != event["name"]:
            return Sentence("{name} takes over from {former}.", name=name, former=seats.former_name(seat))
        if is_own or data["by"] is None:  # An older release did not note who did it.
            return Sentence("{name} gets a new key to the seat.", name=name)
        return Sentence("{giver} gives {name} a new key to the seat.", **given)

    def on_player_changed(self, event: Facts, seats: Seats) -> Sentence:
        name, former = seats.name(event["seat"]), seats.former_name(event["seat"])
        if event["bot"]:
            return Sentence("A bot keeps the seat of {name}, and plays for itself from now on.", name=former)
        return Sentence("{name} takes over from {former}.", name=name, former=former)

    def on_host_token_replaced(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} replaces the host's key.", name=seats.name_or_host(event["seat"]))

    def on_seat_changed(self, event: Facts, seats: Seats) -> Sentence:
        seat = event["seat"]
        name, old, new = seats.former_name(seat), seats.before.get(seat), event["name"]
        if old == new and (substitute := event["data"]["substitute"]):
            name, old, new = seats.holder(seat), seats.sitters_before.get(seat), substitute["name"]
        if old == new:
            if event["away"]:
                return Sentence("{name} is away from the table.", name=name)
            return Sentence("{name} is back at the table.", name=name)
        if event["away"]:
            return Sentence("{name} is now called {new}, and is away from the table.", name=name, new=new)
        return Sentence("{name} is now called {new}.", name=name, new=new)

    def on_table_changed(self, event: Facts, seats: Seats) -> Sentence:
        seat, changed, now = event["seat"], event["data"]["changed"], event["settings"]
        name = seats.name_or_host(seat)
        if changed == ["paused"] and now["paused"]:
            return Sentence("{name} pauses the game.", name=name)
        if changed == ["paused"]:  # A pause also ends by itself, when the last person leaves.
            return Sentence("The game resumes.") if seat is None else Sentence("{name} resumes the game.", name=name)
        # An older release did not note which setting changed, so all that it had are listed.
        listed = changed or ["paused", "turn_seconds", *(["bot_delay_ms"] if now["bot_delay_ms"] else []), "public"]
        settings = [said for field, said in _settings(event).items() if field in listed]
        if seat is None and not changed:
            return Sentence("The settings change: {settings}.", settings=settings)
        return Sentence("{name} changes the settings: {settings}.", name=name, settings=settings)

    def on_invite_replaced(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} replaces the invite.", name=seats.name_or_host(event["seat"]))

    def on_last_round_called(self, event: Facts, seats: Seats) -> Sentence:
        if event["seat"] is None:
            return Sentence("This is the last round.")
        return Sentence("{name} calls the last round.", name=seats.holder(event["seat"]))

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
        result = self.result(event, seats) if seats.winners(event) else Sentence("nobody wins")
        if event["end_reason"] == "ended_by_host":
            return Sentence("The game is ended early: {result}.", result=result)
        if event["end_reason"] == "abandoned":
            return Sentence("The game is abandoned: {result}.", result=result)
        return Sentence("The game is over: {result}.", result=result)

    def result(self, event: Facts, seats: Seats) -> Sentence:
        """Who has won a game that has winners."""
        players = event["data"]["players"]
        return Sentence(
            "{names:and} {names:one=wins|other=share the win} with {score} {score:one=point|other=points}",
            names=seats.winners(event),
            score=players[0]["score"] if players else event["scores"][event["winners"][0]],
        )

    def on_rematch(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} calls for a rematch.", name=seats.name_or_host(event["seat"]))

    def on_dealt(self, event: Facts, seats: Seats) -> Sentence:
        deal = {"name": seats.name(event["dealer"]), "round": event["round"]}
        if not event["cards"]:
            return Sentence("{name} deals round {round}.", **deal)
        if not RANK.keys() >= set(event["cards"]):  # Other cards have no short signs.
            return Sentence("{name} deals round {round}, and you get {cards:name:and}.", cards=event["cards"], **deal)
        return Sentence(
            "{name} deals round {round}, and you get {cards:sign:cards}.", cards=in_order(event["cards"]), **deal
        )

    def on_played(self, event: Facts, seats: Seats) -> Sentence:
        play = {"name": seats.name(event["seat"]), "cards": event["cards"]}
        if args := [f"{name}: {value}" for name, value in event["data"].get("args", {}).items()]:
            return Sentence("{name} plays {cards:name:and} ({args}).", args=args, **play)
        return Sentence("{name} plays {cards:name:and}.", **play)

    def on_passed(self, event: Facts, seats: Seats) -> Sentence:
        return Sentence("{name} passes.", name=seats.name(event["seat"]))

    def on_round_ended(self, event: Facts, seats: Seats) -> Sentence:
        if not (names := seats.all(event["result"]["winners"])):
            return Sentence("Round {round} is over.", round=event["round"])
        return Sentence("{names:and} {names:one=wins|other=win} round {round}.", names=names, round=event["round"])
