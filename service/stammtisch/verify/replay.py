"""Plays a game again from its shuffle. Of its events it takes only what people chose, and works out all the rest."""

import copy
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, zip_longest

from stammtisch.rules.cards import Cards
from stammtisch.rules.events import Dealt, Event, LoggedEvent, RoundEnded
from stammtisch.rules.moves import Move
from stammtisch.rules.registry import parts
from stammtisch.table import arguments
from stammtisch.table.arguments import InvalidTable
from stammtisch.table.events import GameCreated, GameEnded, GameStarted
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal
from stammtisch.verify import record, replies, retelling
from stammtisch.verify.faults import CannotVerify, Difference, plain, require_same, shown
from stammtisch.verify.own_checks import OwnChecks

Change = list[replies.ToldEvent]  # the events of one version


class Replay:
    def __init__(
        self,
        summary: replies.Summary,
        recorded: replies.RecordPage,
        fairness: replies.Fairness,
        log: Sequence[replies.ToldEvent],
    ) -> None:
        self._summary, self._recorded = summary, recorded
        try:
            self._rules = rules = arguments.rules_of(summary.ruleset)
        except InvalidTable:
            raise CannotVerify(f"This version does not know the game {shown(summary.ruleset)}.") from None
        self._own: OwnChecks = module.CHECKS if (module := parts("checks").get(rules.id)) else OwnChecks()
        self._topics = {Dealt.type: "the deal", RoundEnded.type: "the score", **self._own.topics}
        self._move_types = {event.type: move for move, event in rules.moves.items()}
        self._rules_events = {*self._move_types, Dealt.type, RoundEnded.type, *(event.type for event in rules.events)}
        self._ended = False
        self._round = 0
        self._round_events: list[Event] = []  # since the last deal, secrets included
        self._checked: list[str] = []  # the type of each event that has been checked
        self._notes: list[str] = []
        self._changes = [list(change) for _, change in groupby(log, lambda event: event.version)]
        self._done = 0
        self._on_trial: Cards = ()
        self._unnamed_dealer: int | None = None
        self._game = self._set_up(log, fairness)

    def findings(self) -> list[str]:
        counted = {Dealt.type: "deal", **self._own.counted, **dict.fromkeys(self._move_types, "move")}
        seen = Counter(counted.get(type) for type in self._checked)
        counts = {name: seen[name] for name in counted.values()}
        listed = ", ".join(f"{count} {name}{'s' * (count != 1)}" for name, count in counts.items() if count)
        return [*self._notes, f"Verified: {listed} and the scores." if listed else "Verified: no card was dealt."]

    def run(self) -> None:
        for change in self._changes[self._done :]:
            self._take(change)
            self._done += 1
        self._check_the_end()

    def _take(self, change: Change) -> None:
        if self._unnamed_dealer is not None and self._game.status == "waiting":
            retelling.let_deal_first(self._game, self._unnamed_dealer, change)
        made = [event for cause in change for event in self._follows_from(cause, change)]
        for event, told in zip_longest(made, [event for event in change if event.type in self._rules_events]):
            self._check(event, told, change[0].id)
        if ended := next((event for event in change if event.type == GameEnded.type), None):
            self._check_game_ended(ended)

    def _follows_from(self, cause: replies.ToldEvent, change: Change) -> list[Event]:
        """What the rules make of something that a person or a bot did."""
        try:
            if cause.type in self._move_types:
                made = self._move(cause)
            else:
                made = retelling.anything_but_a_move(self._game, cause, change)
        except Refusal as refusal:
            raise Difference(
                f"Round {self._round}: event {cause.id} differs: there can be no `{cause.type}` here ({refusal.code})."
            ) from None
        if cause.type == GameStarted.type:
            require_same("The number of players", len(self._game.seats), len(cause.seats), f"event {cause.id}")
        return [event for event in made if event.type in self._rules_events]

    def _set_up(self, log: Sequence[replies.ToldEvent], fairness: replies.Fairness) -> Game:
        if not log or (created := log[0]).type != GameCreated.type:
            raise Difference(f"The events differ: the first should be `{GameCreated.type}`.")
        rules, started = self._rules, next((event for event in log if event.type == GameStarted.type), created)
        try:
            arguments.names_of(rules, len(created.seats))
            played = arguments.options_of(rules, started.options)
        except InvalidTable as error:
            raise CannotVerify(f"This version does not know the game's house rules: {shown(str(error))}") from None
        # Joiners saw these, but for the defaults that go by how many came.
        by_players = [option.name for option in rules.options if option.default is None]
        offered = {name: value for name, value in created.options.items() if name not in by_players}
        game = {"ruleset": rules.id, "options": played}
        require_same("The game", {"ruleset": created.ruleset, "options": offered}, game, f"event {started.id}")
        if started is created or len({sum(event.card_counts) for event in log if event.type == Dealt.type}) > 1:
            # No reply says whether those were chosen. If the pack changed, they were not.
            played = {name: value for name, value in played.items() if name not in by_players}
        dealer = next((event.dealer for event in log if event.type == Dealt.type), None)
        if dealer is not None and started is created:
            raise Difference(f"The events differ: cards are dealt, but there is no `{GameStarted.type}`.")
        # An older asked rematch names no dealer, but no other table opens with people away.
        if dealer is not None and (created.dealer is not None or any(seat.away for seat in created.seats)):
            self._notes.append(f"Seat {dealer} dealt first, as in an asked rematch. That is taken on trust.")
            self._unnamed_dealer = dealer if created.dealer is None else None
        return retelling.table_of(rules, played, created, self._summary, fairness)

    def _move(self, told: replies.ToldEvent) -> list[Event]:
        game, recorded = self._game, self._recorded_round()
        move = Move(self._move_types[told.type], tuple(told.cards))
        if self._own.hides_cards(game.state, move):
            move = Move(move.type, self._hidden_cards(recorded))
        elif recorded:
            self._own.before_move(self._rules, game.state, self._round_events, recorded)
        try:
            if told.seat is None or told.seat >= len(game.seats):
                raise Refusal("seat_not_found", "This table has seats 0 to {last}.", last=len(game.seats) - 1)
            return retelling.move(game, told.seat, move, told)
        except Refusal as refusal:
            said = f"{move.type} {shown(list(move.cards))}" if move.cards else move.type
            raise Difference(
                f"Round {self._round}: the move of event {told.id} differs from what the rules allow. "
                f"Seat {told.seat} cannot {said} ({refusal.code})."
            ) from None

    def _hidden_cards(self, recorded: replies.Json | None) -> Cards:
        if recorded:
            return self._own.recorded_cards(self._round, recorded)
        return self._on_trial or self._cards_that_fit()

    def _cards_that_fit(self) -> Cards:
        """The first with which the rest of the game checks out. If there is none, the one that got furthest."""
        later = [event for change in self._changes[self._done :] for event in change]
        if any(event.type == RoundEnded.type for event in later):
            raise self._not_recorded()
        reached = {}
        for cards in self._own.possible_cards(self._game.state, later):
            trial = copy.copy(self)
            trial._round_events, trial._checked, trial._game = [*self._round_events], [], copy.deepcopy(self._game)
            trial._on_trial = cards
            try:
                trial.run()
            except Difference:
                reached[cards] = trial._done
            else:
                self._notes.append(
                    f"Round {self._round} was cut short, so {self._own.hidden_cards} is not told. One fits."
                )
                return cards
        return max(reached, key=reached.__getitem__)

    def _check(self, event: Event | None, told: replies.ToldEvent | None, first_id: int) -> None:
        if event and event.type == Dealt.type:
            self._close_round()
            self._round, self._round_events = self._round + 1, []
            if recorded := self._recorded_round():
                record.check_deal(event, recorded)
        type = event.type if event else told.type if told else ""
        what = f"Round {self._round}: {self._topics.get(type, 'the move' if type in self._move_types else 'the play')}"
        if event is None or told is None or event.type != told.type:
            right, found = (f"`{each.type}`" if each else "nothing more" for each in (event, told))
            raise Difference(
                f"{what} differs: event {told.id if told else first_id} should bring {right}, but brings {found}."
            )
        public = plain({"seat": event.seat, "cards": event.cards, "timed_out": False, "stand_in": False} | event.facts)
        for name, value in public.items():
            if name in told.fields or not replies.is_blank(value):
                require_same(what, value, told.fields.get(name), f"event {told.id}", name)
        self._round_events.append(LoggedEvent(event.type, event.seat, event.cards, event.facts, event.secrets, told.id))
        self._checked.append(event.type)
        if event.type == RoundEnded.type:
            if (recorded := self._recorded_round()) is None:
                raise self._not_recorded()
            record.check_end(self._rules, self._round, self._round_events, recorded)

    def _recorded_round(self) -> replies.Json | None:
        rounds = self._recorded.rounds
        return rounds[self._round - 1] if 0 < self._round <= len(rounds) else None

    def _not_recorded(self) -> Difference:
        return Difference(f"Round {self._round} differs: it was played to its end, but is not in the record.")

    def _close_round(self) -> None:
        if (recorded := self._recorded_round()) is not None:
            if not any(event.type == RoundEnded.type for event in self._round_events):
                raise Difference(f"Round {self._round} differs: it was cut short, but is in the record.")
            extras = self._rules.record_extras(self._round_events)
            self._own.after_round(self._round, extras, recorded)
            record.check_sequel(self._round, extras, recorded)

    def _check_game_ended(self, ended: replies.ToldEvent) -> None:
        self._ended = True
        self._close_round()
        if self._game.status != "finished":
            raise Difference(f"The game's end differs: by the rules, play goes on after event {ended.id}.")
        told = {name: ended.fields.get(name, []) for name in ("scores", "winners")}
        require_same("The final score", self._outcome(), told, f"event {ended.id}")
        require_same("The game's end", self._game.end_reason, ended.end_reason, f"event {ended.id}", "end_reason")
        require_same("The game's end", ended.end_reason, self._summary.end_reason, "the summary", "end_reason")

    def _outcome(self) -> replies.Json:
        return {"scores": list(self._game.state.scores), "winners": list(self._game.winners)}

    def _check_the_end(self) -> None:
        summary, recorded = self._summary, self._recorded
        if not self._ended:
            raise Difference("The game's end differs: its secret is out, but no event ends it.")
        if len(recorded.rounds) > self._round:
            raise Difference(f"Round {self._round + 1} differs: it was never dealt, but is in the record.")
        for name, reply in (("the record", recorded), ("the summary", summary)):
            told = {"scores": [seat.score for seat in reply.seats], "winners": summary.winners}
            require_same("The final score", self._outcome(), told, name)
            options = self._rules.options_in_force(self._game.state) if self._round else {}
            game = {"id": summary.id, "ruleset": summary.ruleset, "options": options}
            require_same("The game", game, {field: getattr(reply, field) for field in game}, name)
        names = [[seat.name for seat in reply.seats] for reply in (summary, recorded)]
        require_same("A seat's name", names[0], names[1], "the record")
        require_same("The last round", self._round, summary.round, "the summary", "round")
