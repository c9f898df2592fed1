"""What an earlier release did otherwise. No reply says which release wrote an event, so each allowance is reported."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from stammtisch.rules.events import Event
from stammtisch.table import events
from stammtisch.table.game import Game
from stammtisch.verify.faults import Difference, shown
from stammtisch.verify.replies import ToldEvent

_CAME_WITH_PLAYERS = ("data", "player", "handed_over")


class Releases:
    def __init__(self, log: Sequence[ToldEvent]) -> None:
        # An earlier release cannot write to a game once this one has.
        self._new_from = next((event.id for event in log if _is_new(event)), len(log) + 1)
        self.has_players = log[0].data.asked is not None or self._new_from <= len(log)
        self._notes: dict[str, str] = {}  # of each kind, the first
        unnamed = "Event 1 names no first dealer for this asked rematch, as in an earlier release."
        if log[0].data.asked and log[0].dealer is None and not self._allows(log[0], unnamed):
            raise Difference("The game differs: event 1 should name the first dealer of an asked rematch.")

    def findings(self) -> list[str]:
        old = "The service knows no players, as in an earlier release. So no standings were checked."
        return [*([] if self.has_players else [old]), *self._notes.values()]

    def as_served(self, value: Any) -> Any:
        """Without the fields that this service does not have."""
        if self.has_players or not isinstance(value, dict | list):
            return value
        if isinstance(value, list):
            return [self.as_served(item) for item in value]
        return {name: self.as_served(item) for name, item in value.items() if name not in _CAME_WITH_PLAYERS}

    def left_out(self, event: Event, told: ToldEvent | None) -> bool:
        """Whether the log may lack this event, and does."""
        if event.type != events.PlayerChanged.type or told is None or told.type == event.type:
            return False
        return self._allows(told, f"No `{event.type}` comes before event {told.id}, as in an earlier release.")

    @contextmanager
    def rules_of_its_day(self, game: Game, told: ToldEvent) -> Iterator[None]:
        """Around what somebody did, other than a move."""
        late = f"Event {told.id} seats a newcomer after the last round was called, as in an earlier release."
        is_late = told.type == events.SeatTaken.type and game.ending and self._allows(told, late)
        game.ending &= not is_late
        yield
        game.ending |= is_late
        by_another = told.type == events.TokenReplaced.type and told.data.by != told.seat
        if by_another and game.status == "playing" and not told.data.handed_over:
            self._notes.setdefault(
                told.type,
                f"The token of event {told.id} showed seat {told.seat}'s hand at once. "
                "Only an app, an admin or an earlier release makes such a token.",
            )

    def ending(self, game: Game, ended: Event, told: ToldEvent) -> Event:
        """An earlier release named no players, and its winners were the seats with the best score."""
        won = ended.facts["data"]["players"]
        note = "The winners are the seats with the best score, as in an earlier release."
        if [winner["seat"] for winner in won] != list(game.state.winners):
            names = shown([winner["name"] for winner in won]) if won else "nobody"
            note += f" By the standings {names} would have won."
        if told.data.players:
            return ended
        if won or told.winners:
            if not self._allows(told, note):
                return ended
            game.winners = game.state.winners
        facts = {name: value for name, value in ended.facts.items() if name != "data"}
        return replace(ended, facts=facts | {"winners": game.winners})

    def _allows(self, told: ToldEvent, note: str) -> bool:
        if told.id < self._new_from:
            self._notes.setdefault(told.type, note)
        return told.id < self._new_from


def _is_new(told: ToldEvent) -> bool:
    """Whether no earlier release can have written it."""
    data = told.data
    match told.type:
        case events.GameCreated.type:
            return data.shuffle_seats or (data.asked is False and any(seat.away for seat in told.seats))
        case events.SeatTaken.type:
            return data.returning
        case events.TokenReplaced.type:
            return data.by is not None or data.handed_over or data.substitute is not None
        case events.PlayerChanged.type | events.HostTokenReplaced.type:
            return True
    return bool(data.changed or data.players)
