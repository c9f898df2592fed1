"""Sets up the table of a replay as `game_created` tells it, and follows the settings that bear on the play."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from stammtisch.rules.events import Dealt
from stammtisch.rules.options import OptionValues
from stammtisch.rules.ruleset import Ruleset
from stammtisch.table import arguments, hosting, setting_up
from stammtisch.table.events import GameCreated, GameStarted, TableChanged
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal
from stammtisch.table.setting_up import Guest, NewTable
from stammtisch.verify.faults import CannotVerify, Difference, require_same, shown
from stammtisch.verify.replies import Fairness, Json, Summary, ToldEvent
from stammtisch.verify.retelling import NOW


class Opening:
    def __init__(self, rules: Ruleset[Any, Any], log: Sequence[ToldEvent]) -> None:
        if not log or log[0].type != GameCreated.type:
            raise Difference(f"The events differ: the first should be `{GameCreated.type}`.")
        self._rules, self._created = rules, log[0]
        deals = [event for event in log if event.type == Dealt.type]
        started = next((event for event in log if event.type == GameStarted.type), None)
        if deals and started is None:
            raise Difference(f"The events differ: cards are dealt, but there is no `{GameStarted.type}`.")
        played = self._known(started.options) if started else {}
        # No reply says whether an option whose default goes by the number of players was chosen. If the pack
        # changed, it was not.
        self._lasting = played if len({sum(deal.card_counts) for deal in deals}) == 1 else {}
        self._away_after_changes = any("away_after" in event.data.changed for event in log)
        self._asked = log[0].data.asked
        if self._asked is None:  # In earlier releases no other table opened with people away.
            self._asked = log[0].dealer is not None or any(seat.away for seat in log[0].seats)
        self._first_dealer = deals[0].dealer if deals and self._asked else None
        self._drawn = bool(deals) and log[0].data.shuffle_seats

    def findings(self) -> list[str]:
        lines = ["The seats were drawn from the secret and the entropy."] if self._drawn else []
        if self._first_dealer is not None:
            lines.append(f"Seat {self._first_dealer} dealt first, as in an asked rematch. That is taken on trust.")
        return lines

    def table(self, summary: Summary, fairness: Fairness) -> Game:
        """As it was before its first event."""
        created, options = self._created, self._chosen(self._created.options)
        require_same("The game", created.ruleset, self._rules.id, "the summary", "ruleset")
        if created.dealer is not None and not self._asked:
            raise Difference("The game differs: event 1 names a first dealer, which only an asked rematch has.")
        guests = [Guest(seat.name, seat.bot, away=seat.away) for seat in created.seats]
        table = NewTable(ruleset=self._rules.id, seats=guests, options=options)
        game, _ = setting_up.create(table, NOW)
        game.secret, game.entropy = bytes.fromhex(fairness.secret or ""), tuple(fairness.entropy)
        game.seeded, game.shuffle_seats = summary.seeded, created.data.shuffle_seats
        game.bots_at = NOW + 1  # It may be quick play, whose bots come however many players it has had.
        game.state = replace(game.state, first_dealer=created.dealer and created.dealer % len(guests))
        # Its first value is not told once it has changed. But a table that lived to see that was not abandoned,
        # and with `away_after` none is.
        game.away_after = 1 if self._away_after_changes else summary.away_after
        return game

    def before(self, game: Game, change: Sequence[ToldEvent]) -> None:
        """Before the other events of each change."""
        told = change[0]
        if told.type == TableChanged.type and "away_after" in told.data.changed:
            game.away_after = told.data.away_after
            game.clock_ran_out &= game.away_after is None
        if told.type == TableChanged.type and "options" in told.data.changed:
            try:
                hosting.change_options(game, self._chosen(told.data.options))
            except Refusal as refusal:
                raise Difference(
                    f"The game differs: event {told.id} cannot change the house rules ({refusal.code})."
                ) from None
        if self._created.dealer is None and self._first_dealer is not None and game.status == "waiting":
            # An older asked rematch names no dealer. The deal does, by the numbers that this change may bring.
            seats = setting_up.present(game) if told.type == GameStarted.type else range(len(game.seats))
            game.state = replace(game.state, first_dealer=next(iter(seats[self._first_dealer :]), None))

    def _chosen(self, offered: Json) -> OptionValues:
        by_players = [option.name for option in self._rules.options if option.default is None]
        known = self._known(offered).items()
        return {name: value for name, value in known if name not in by_players or self._lasting.get(name) == value}

    def _known(self, options: Json) -> OptionValues:
        try:
            arguments.names_of(self._rules, len(self._created.seats))
            return arguments.options_of(self._rules, options)
        except arguments.InvalidTable as error:
            raise CannotVerify(f"This version does not know the game's house rules: {shown(str(error))}") from None
