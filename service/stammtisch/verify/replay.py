"""Plays a game again from its shuffle. Of its events it takes only what people chose, and works out all the rest."""

import copy
from collections import Counter, deque
from collections.abc import Callable, Sequence
from itertools import groupby

from stammtisch.rules.cards import Cards
from stammtisch.rules.events import Dealt, Event, LoggedEvent, RoundEnded
from stammtisch.rules.moves import Move
from stammtisch.rules.registry import part
from stammtisch.table import arguments, events, forms
from stammtisch.table.arguments import InvalidTable
from stammtisch.table.log import count_in
from stammtisch.table.refusal import Refusal
from stammtisch.table.replies.declared import event_facts
from stammtisch.verify import outcome, record, replies, retelling
from stammtisch.verify.faults import CannotVerify, Difference, plain, require_same, shown
from stammtisch.verify.opening import Opening
from stammtisch.verify.own_checks import OwnChecks
from stammtisch.verify.releases import Releases

Change = list[replies.ToldEvent]  # the events of one version

# The table's own events that the replay must make too, and what a player would call the thing that each tells of.
_TABLE_TOPICS = {
    events.GameCreated.type: "The game",
    events.GameStarted.type: "The game",
    events.SeatTaken.type: "An arrival",
    events.PlayerLeft.type: "A departure",
    events.PlayerRemoved.type: "A departure",
    events.TokenReplaced.type: "A seat's new token",
    events.PlayerChanged.type: "A change of player",
    events.SeatChanged.type: "A change to a seat",
    events.LastRoundCalled.type: "The call of the last round",
    events.GameEnded.type: "The game's end",
}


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
            raise CannotVerify(
                f"It needs the rules, and the ruleset {shown(summary.ruleset)} is not installed here."
            ) from None
        self._own: OwnChecks = (rules.is_built_in and part(rules.id, "checks", "CHECKS")) or OwnChecks()
        self._topics = {Dealt.type: "the deal", RoundEnded.type: "the score", **self._own.topics}
        self._move_types = {event.type: move for move, event in rules.moves.items()}
        self._rules_events = rules.event_types
        self._round = 0
        self._round_events: list[Event] = []  # since the last deal, secrets included
        self._checked: list[str] = []  # the type of each event that has been checked
        self._notes: list[str] = []
        self._changes = [list(change) for _, change in groupby(log, lambda event: event.version)]
        self._done = 0
        self._on_trial: Cards = ()
        self._is_blind = False  # from a hidden move on, in a round that was cut short
        self._opening = Opening(rules, log)
        self._game = self._opening.table(summary, fairness)
        self._releases = Releases(log)

    def findings(self) -> list[str]:
        counted = {Dealt.type: "deal", **self._own.counted, **dict.fromkeys(self._move_types, "move")}
        seen = Counter(counted.get(type) for type in self._checked)
        counts = {name: seen[name] for name in counted.values()}
        listed = ", ".join(f"{count} {name}{'s' * (count != 1)}" for name, count in counts.items() if count)
        verdict = f"Verified: {listed} and the scores." if listed else "Verified: no card was dealt."
        return [*self._releases.findings(), *self._opening.findings(), *self._notes, verdict]

    def run(self) -> None:
        for change in self._changes[self._done :]:
            self._take(change)
            self._done += 1
        self._check_the_end()

    def check_the_players(self, standings: Callable[[], list[replies.Json]]) -> None:
        """After `run`."""
        if self._releases.has_players:
            outcome.check_players(self._game, self._summary, self._recorded, standings(), not self._is_blind)

    def _take(self, change: Change) -> None:
        """Each event is either something that somebody did, or must follow from the last such."""
        self._opening.before(self._game, change)
        if self._is_blind or (self._is_hidden(change[0]) and not self._recorded_round()):
            change = self._without_the_play(change)
        rest = deque(event for event in change if event.type in self._rules_events or event.type in _TABLE_TOPICS)
        if self._game.status == "finished":  # Tokens are still replaced, which changes no result.
            rest = deque(event for event in rest if event.type != events.TokenReplaced.type)
        while rest:
            made = self._follows_from(rest[0], change)
            count_in(self._game, made, retelling.NOW)
            if not made and rest[0].type == events.GameEnded.type:
                raise Difference(f"The game's end differs: by the rules, play goes on after event {rest[0].id}.")
            if not made:
                self._check(None, rest[0], change[0].id)
            for event in made:
                told = rest[0] if rest else None
                if event.type != events.TableChanged.type and not self._releases.left_out(event, told):
                    self._check(event, rest.popleft() if rest else None, change[0].id)

    def _is_hidden(self, told: replies.ToldEvent) -> bool:
        """A built-in game has checks of its own for such a move."""
        move = self._move_types.get(told.type)
        return move is not None and not self._rules.is_built_in and self._rules.hides_part_of(move)

    def _without_the_play(self, change: Change) -> Change:
        """No record tells what was hidden, so only the table's own events can still be followed."""
        if not self._is_blind:
            self._notes.append(
                f"Round {self._round} was cut short, so its moves from event {change[0].id} on stay hidden, "
                "and no tally is checked."
            )
        self._is_blind = True
        for told in change:
            if told.type in (Dealt.type, RoundEnded.type):
                raise self._not_recorded()
            if told.type in self._move_types and told.seat is not None and told.seat < len(self._game.seats):
                retelling.unseen_move(self._game, told.seat, told)
        return [told for told in change if told.type not in self._rules_events]

    def _follows_from(self, cause: replies.ToldEvent, change: Change) -> list[Event]:
        """What the table makes of something that a person or a bot did."""
        try:
            if cause.type in self._move_types:
                return self._move(cause, change)
            with self._releases.rules_of_its_day(self._game, cause):
                return retelling.anything_but_a_move(self._game, cause, change)
        except Refusal as refusal:
            if refusal.code == "too_many_players":  # Earlier releases had no limit.
                raise CannotVerify("This table has had more players than this version can seat.") from None
            raise Difference(
                f"Round {self._round}: event {cause.id} differs: there can be no `{cause.type}` here ({refusal.code})."
            ) from None

    def _move(self, told: replies.ToldEvent, change: Change) -> list[Event]:
        game, recorded = self._game, self._recorded_round()
        move = Move(self._move_types[told.type], tuple(told.cards), told.args)
        if recorded and self._is_hidden(told):
            move = record.move_of(self._round, told.id, recorded)
        elif self._own.hides_cards(game.state, move):
            move = Move(move.type, self._hidden_cards(recorded))
        elif recorded:
            self._own.before_move(self._rules, game.state, self._round_events, recorded)
        try:
            if told.seat is None or told.seat >= len(game.seats):
                raise Refusal("seat_not_found", "This table has seats 0 to {last}.", last=len(game.seats) - 1)
            move = move if self._rules.is_built_in else forms.checked(self._rules, move)
            return retelling.move(game, told.seat, move, told, change)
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
            trial._on_trial, trial._notes, trial._releases = cards, [], copy.deepcopy(self._releases)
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
        topic = self._topics.get(type, "the move" if type in self._move_types else "the play")
        what = _TABLE_TOPICS.get(type, f"Round {self._round}: {topic}")
        if event is None or told is None or event.type != told.type:
            right, found = (f"`{each.type}`" if each else "nothing more" for each in (event, told))
            raise Difference(
                f"{what} differs: event {told.id if told else first_id} should bring {right}, but brings {found}."
            )
        if event.type == events.GameCreated.type:
            self._check_seats("The seating", event, told)  # The replay was set up from the rest.
            return
        if event.type == events.GameStarted.type:
            self._check_seats("The draw of the seats" if self._game.shuffle_seats else "The seating", event, told)
        elif event.type == events.GameEnded.type:
            self._close_round()
            event = self._releases.ending(self._game, event, told)
            require_same("The final score", outcome.of(self._game), {"winners": []} | told.fields, f"event {told.id}")
        public = {"seat": event.seat, "cards": event.cards, "timed_out": False, "stand_in": False} | event.facts
        public = plain(public) if self._rules.is_built_in else event_facts(self._rules.id, event.type, plain(public))
        for name, value in self._releases.as_served(plain(public)).items():
            if name in told.fields or not replies.is_blank(value):
                require_same(what, value, told.fields.get(name), f"event {told.id}", name)
        if event.type in _TABLE_TOPICS:
            return
        self._round_events.append(LoggedEvent(event.type, event.seat, event.cards, event.facts, event.secrets, told.id))
        self._checked.append(event.type)
        if event.type == RoundEnded.type:
            if (recorded := self._recorded_round()) is None:
                raise self._not_recorded()
            record.check_end(self._rules, self._round, self._round_events, recorded)

    def _check_seats(self, what: str, event: Event, told: replies.ToldEvent) -> None:
        seats = self._releases.as_served(plain(event.facts["seats"]))
        require_same(what, seats, told.fields.get("seats"), f"event {told.id}", "seats")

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
            record.check_sequel(self._rules, self._round, extras, recorded)

    def _check_the_end(self) -> None:
        if self._game.status != "finished":
            raise Difference("The game's end differs: its secret is out, but no event ends it.")
        outcome.check(self._game, self._summary, self._recorded)
