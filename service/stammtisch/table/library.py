"""One game in memory. The service's rules play it."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

from stammtisch.rules import stacking
from stammtisch.rules.cards import Cards
from stammtisch.rules.chance import Shuffle, secret_from, shuffle_with
from stammtisch.rules.moves import IllegalMove
from stammtisch.rules.options import OptionValue
from stammtisch.rules.state import State
from stammtisch.table import arguments as checks
from stammtisch.table import plain_views as views
from stammtisch.table.arguments import InvalidTable
from stammtisch.table.game import Game, Seat
from stammtisch.table.values import plain, shown

__all__ = ["IllegalMove", "InvalidTable", "Table"]

NO_ID = "0" * 32
_TAKEN = "-"  # in place of a token's hash


class Table:
    """A game whose first round has been dealt. It can be copied with `copy.deepcopy`, and pickled."""

    def __init__(
        self,
        ruleset: str,
        players: SupportsIndex | Sequence[str] = 4,
        options: Mapping[str, OptionValue | SupportsIndex | None] | None = None,
        seed: str | None = None,
        deals: stacking.Deals | None = None,
    ) -> None:
        """`players` is their number or their names. The rest is as when creating a game. Raises `InvalidTable`."""
        rules = checks.rules_of(ruleset)
        names = checks.names_of(rules, players)
        chosen = checks.options_of(rules, {} if options is None else options)
        seed, state = checks.seed_of(seed), rules.set_up(len(names), chosen)
        self._deals = None if deals is None else checks.deals_of(rules, state, deals)
        self._game = Game(
            id=NO_ID,
            ruleset=rules.id,
            chosen_options=chosen,
            secret=secrets.token_bytes(32) if seed is None else secret_from(seed),
            host_hash=_TAKEN,
            invite_hash=_TAKEN,
            seats=[Seat(name, token_hash=_TAKEN) for name in names],
            created_at=0,
            seeded=seed is not None or deals is not None,
            state=state,
        )
        state, events = rules.deal(state, self._shuffle)
        self._take(state, len(events) + 2)  # with `game_created` and `game_started`
        self._first_view = views.first_view(self._game)

    @property
    def turn(self) -> int | None:
        """The seat that must move, or None once the game is over."""
        return self._game.state.turn

    @property
    def finished(self) -> bool:
        return self._game.state.phase == "over"

    def view(self, seat: SupportsIndex | None = None) -> dict[str, Any]:
        """All that this seat may know, or with None a spectator. It is the caller's own copy."""
        return views.view_now(self._first_view, self._game, None if seat is None else self._require_seat(seat))

    def move(self, seat: SupportsIndex | None, move: Mapping[str, Any]) -> None:
        """Make a move, or raise `IllegalMove` and change nothing. `seat` can be `turn` as it stands."""
        game = self._game
        made, version = checks.move_of(move)
        if version is not None and version != game.version:
            raise IllegalMove(
                "stale_version",
                "The table has changed since you looked (it is at version {version}, not {given}). Look again.",
                version=game.version,
                given=version,
            )
        self._require_in_play()
        state, events = game.rules.move(game.state, self._require_seat(seat), made, self._shuffle, game.ending)
        self._take(state, len(events))

    def end(self, after_round: bool = False) -> None:
        """End the game as its host would: now, or by calling the last round."""
        game = self._game
        self._require_in_play()
        if not after_round:
            self._take(game.rules.stop(game.state), 0, "ended_by_host")
        elif not game.ending:
            game.ending = True
            self._take(game.rules.stop(game.state) if game.state.between_rounds else game.state, 1)

    def __repr__(self) -> str:
        state = self._game.state
        return f"<Table of {self._game.ruleset}: round {state.round}, phase {state.phase}, turn {state.turn}>"

    def _take(self, state: State, events: int, end_reason: str = "completed") -> None:
        """Count the change as a commit would."""
        game = self._game
        game.state = state
        game.version += 1
        game.last_event_id += events
        if state.phase == "over":
            game.end_reason = end_reason
            game.last_event_id += 1  # `game_ended`

    def _shuffle(self, occasion: str, deck: Cards) -> Cards:
        game = self._game
        shuffle: Shuffle = shuffle_with(game.secret)
        if self._deals:
            shuffle = stacking.stacked(shuffle, game.rules, len(game.seats), self._deals)
        return shuffle(occasion, deck)

    def _require_in_play(self) -> None:
        if self.finished:
            raise IllegalMove("game_not_in_play", "The game is over.")

    def _require_seat(self, seat: object) -> int:
        seat, count = plain(seat), len(self._game.seats)
        if type(seat) is not int or not 0 <= seat < count:
            raise InvalidTable(f"This table has seats 0 to {count - 1}, and no seat {shown(seat)}.", "seat_not_found")
        return seat
