"""`Table`: one game in memory, played by the code that the service runs. docs/library.md is its manual."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, SupportsIndex

from msgspec import json

from stammtisch.rules.events import Event
from stammtisch.rules.moves import IllegalMove
from stammtisch.rules.options import OptionValue
from stammtisch.rules.stacking import Deals
from stammtisch.table import arguments, log, setting_up, standings, turns
from stammtisch.table.access import Role
from stammtisch.table.arguments import InvalidTable
from stammtisch.table.log import Entry
from stammtisch.table.refusal import Refusal
from stammtisch.table.replies import views
from stammtisch.table.replies.events import as_seen_by
from stammtisch.table.setting_up import Guest, NewTable
from stammtisch.table.values import plain, shown

__all__ = ["IllegalMove", "InvalidTable", "Table"]

NO_ID = "0" * 32
NOW = 0  # Time stands still.

_encode, _decode = json.Encoder().encode, json.Decoder(dict[str, Any]).decode
_entry = json.Decoder(Entry).decode


class Table:
    """A game whose first round has been dealt. It can be copied with `copy.deepcopy`, and pickled."""

    def __init__(
        self,
        ruleset: str,
        players: SupportsIndex | Sequence[str] | None = None,
        options: Mapping[str, OptionValue | SupportsIndex | None] | None = None,
        seed: str | None = None,
        deals: Deals | None = None,
    ) -> None:
        """`players` is their number or their names. The rest is as when creating a game. Raises `InvalidTable`."""
        rules = arguments.rules_of(ruleset)
        guests = [
            Guest(name) for name in arguments.names_of(rules, rules.usual_players if players is None else players)
        ]
        chosen, seed = arguments.options_of(rules, {} if options is None else options), arguments.seed_of(seed)
        if deals is not None:
            deals = arguments.deals_of(rules, rules.set_up(len(guests), chosen), deals)
        table = NewTable(ruleset=rules.id, seats=guests, options=chosen, seed=seed, deals=deals)
        self._game, _ = setting_up.create(table, NOW, NO_ID)
        self._log = bytearray()  # an entry a line, since a copy of the table then costs next to nothing more
        self._change(lambda: setting_up.open_table(self._game, NOW))

    @property
    def turn(self) -> int | None:
        """The seat that must move, or None once the game is over."""
        return self._game.turn

    @property
    def finished(self) -> bool:
        return self._game.status == "finished"

    def view(self, seat: SupportsIndex | None = None) -> dict[str, Any]:
        """All that this seat may know, or with None a spectator. It is the caller's own copy."""
        return _decode(_encode(views.view(self._game, self._role(seat))))

    def events(self, seat: SupportsIndex | None = None, after: SupportsIndex = 0) -> list[dict[str, Any]]:
        """Those whose id is above `after`, as this seat may see them, or with None a spectator."""
        role, last_seen = self._role(seat), plain(after)
        if type(last_seen) is not int or last_seen < 0:
            raise InvalidTable(f"after: Give an event's id, or 0, not {shown(last_seen)}.")
        if (count := self._game.last_event_id - last_seen) < 0:
            raise InvalidTable(f"after: The last event is {self._game.last_event_id}.", "cursor_ahead")
        entries = map(_entry, self._log.rsplit(b"\n", count)[1:])
        return [
            _decode(_encode(as_seen_by(role, each, n, self._game))) for n, each in enumerate(entries, last_seen + 1)
        ]

    def standings(self) -> dict[str, Any]:
        """Its `players`, the best first."""
        return _decode(_encode({"players": standings.of(self._game)}))

    def move(self, seat: SupportsIndex | None, move: Mapping[str, Any]) -> None:
        """Make a move, or raise `IllegalMove` and change nothing. `seat` can be `turn` as it stands."""
        game = self._game
        made, version = arguments.move_of(game.rules, move)

        def play() -> list[Event]:
            turns.require_version(game, version)
            turns.require_in_play(game)  # At the end `turn` is no seat.
            return turns.move(game, self._require_seat(seat), made, NOW)

        self._change(play)

    def end(self, after_round: bool = False) -> None:
        """End the game as its host would: now, or by calling the last round."""
        self._change(lambda: turns.end_by_host(self._game, None, after_round))

    def __repr__(self) -> str:
        state = self._game.state
        return f"<Table of {self._game.ruleset}: round {state.round}, phase {state.phase}, turn {state.turn}>"

    def _change(self, action: Callable[[], list[Event]]) -> None:
        game = self._game
        try:
            events = action()
        except Refusal as refusal:
            raise IllegalMove(refusal.code, refusal.detail.template, **refusal.detail.params) from None
        log.count_in(game, events, NOW)
        for each in events:
            entry = Entry(
                each.type, game.version, NOW, "", game.turn, each.seat, each.cards, None, each.facts, each.secrets
            )
            self._log += b"\n" + _encode(entry)

    def _role(self, seat: object) -> Role:
        return Role(None if seat is None else self._require_seat(seat))

    def _require_seat(self, seat: object) -> int:
        seat, count = plain(seat), len(self._game.seats)
        if type(seat) is not int or not 0 <= seat < count:
            raise InvalidTable(f"This table has seats 0 to {count - 1}, and no seat {shown(seat)}.", "seat_not_found")
        return seat
