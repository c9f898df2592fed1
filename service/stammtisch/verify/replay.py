"""Plays a game again from its shuffle. Of its events it takes only what people chose, and works out all the rest."""

import copy
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import Any

from msgspec.structs import replace

from stammtisch import InvalidTable
from stammtisch.rules.cards import Cards
from stammtisch.rules.chance import Shuffle
from stammtisch.rules.events import Dealt, Event, LoggedEvent, RoundEnded
from stammtisch.rules.moves import IllegalMove, Move
from stammtisch.rules.registry import parts
from stammtisch.table import arguments as checks
from stammtisch.table import events as table
from stammtisch.table.seating import place_from
from stammtisch.verify import record, replies
from stammtisch.verify.company import Company
from stammtisch.verify.faults import CannotVerify, Difference, plain, require_same, shown
from stammtisch.verify.own_checks import OwnChecks

Change = list[replies.ToldEvent]  # the events of one version

EVENTS = "the events"


class Replay:
    def __init__(self, summary: replies.Summary, recorded: replies.RecordPage, shuffle: Shuffle) -> None:
        self._summary, self._recorded, self._shuffle = summary, recorded, shuffle
        try:
            self._rules = rules = checks.rules_of(summary.ruleset)
        except InvalidTable:
            raise CannotVerify(f"This version does not know the game {shown(summary.ruleset)}.") from None
        self._own: OwnChecks = module.CHECKS if (module := parts("checks").get(rules.id)) else OwnChecks()
        self._topics = {Dealt.type: "the deal", RoundEnded.type: "the score", **self._own.topics}
        self._move_types = {event.type: move for move, event in rules.moves.items()}
        self._rules_events = {*self._move_types, Dealt.type, RoundEnded.type, *(event.type for event in rules.events)}
        self._state: Any = None  # until the game starts
        self._ending = self._ended = False
        self._company = Company()
        self._clock_ran_out = self._somebody_moved = False  # in this round
        self._round = 0
        self._round_events: list[Event] = []  # since the last deal, secrets included
        self._checked: list[str] = []  # the type of each event that has been checked
        self._notes: list[str] = []
        self._changes: list[Change] = []
        self._done = 0
        self._on_trial: Cards = ()

    def run(self, log: Sequence[replies.ToldEvent]) -> None:
        self._changes = [list(change) for _, change in groupby(log, lambda event: event.version)]
        self._run_on()

    def findings(self) -> list[str]:
        counted = {Dealt.type: "deal", **self._own.counted, **dict.fromkeys(self._move_types, "move")}
        seen = Counter(counted.get(type) for type in self._checked)
        counts = {name: seen[name] for name in counted.values()}
        listed = ", ".join(f"{count} {name}{'s' * (count != 1)}" for name, count in counts.items() if count)
        return [*self._notes, f"Verified: {listed} and the scores." if listed else "Verified: no card was dealt."]

    def _run_on(self) -> None:
        for change in self._changes[self._done :]:
            self._take(change)
            self._done += 1
        self._check_the_end()

    def _take(self, change: Change) -> None:
        made = [event for cause in change for event in self._follows_from(cause, change)]
        for event, told in zip_longest(made, [event for event in change if event.type in self._rules_events]):
            self._check(event, told, change[0].id)
        if ended := next((event for event in change if event.type == table.GameEnded.type), None):
            self._check_game_ended(ended)

    def _follows_from(self, cause: replies.ToldEvent, change: Change) -> list[Event]:
        """What the rules make of something that a person or a bot did."""
        rules, state, types = self._rules, self._state, [event.type for event in change]
        present = sorted(self._company.present)
        self._company.follow(cause)
        if cause.type == table.GameStarted.type and state is None and not self._ended:
            return self._step(rules.deal(self._set_up(cause, present), self._shuffle))
        if state is None:
            return []
        if cause.type in self._move_types:
            self._clock_ran_out |= cause.timed_out
            self._somebody_moved |= cause.seat in self._company.people and not (cause.timed_out or cause.stand_in)
            slept = self._clock_ran_out and not self._somebody_moved
            return self._move(cause, self._ending or (slept and any(e.end_reason == "abandoned" for e in change)))
        if state.phase == "over":
            return []
        match cause.type:
            case table.SeatTaken.type:
                free = state.open_seats or ([state.players] if state.players < rules.max_players else [])
                self._state = rules.sit_down(state, self._seat(cause, free if rules.drops_in(state) else []))
            case table.PlayerLeft.type | table.PlayerRemoved.type if rules.drops_in(state):
                seat = self._seat(cause, state.taken_seats)
                if not (state.between_rounds and table.LastRoundCalled.type in types):
                    return self._step(rules.get_up(state, seat, self._shuffle))
                self._state = replace(state, leaving=(seat,))  # The last person went, and the game with them.
            case table.TokenReplaced.type:
                self._state = replace(state, leaving=tuple(seat for seat in state.leaving if seat != cause.seat))
            case table.LastRoundCalled.type:
                self._ending = True
                return self._stop() if state.between_rounds else []
            case table.GameEnded.type if cause.end_reason == "ended_by_host":
                return self._stop()
            case table.GameEnded.type if cause.end_reason == "abandoned" and not self._company.people:
                # The last person has gone, and there was no room for a game of bots alone.
                return self._stop() if change[0].type in (table.PlayerLeft.type, table.PlayerRemoved.type) else []
        return []

    def _set_up(self, started: replies.ToldEvent, present: list[int]) -> Any:
        rules, players, created = self._rules, len(started.seats), self._changes[0][0]
        deals = [event for change in self._changes for event in change if event.type == Dealt.type]
        try:
            checks.names_of(rules, players)
            options = checks.options_of(rules, started.options)
        except InvalidTable as error:
            raise CannotVerify(f"This version does not know the game's house rules: {shown(str(error))}") from None
        # Joiners saw these. Only the decks can go by who came.
        offered = {name: value for name, value in created.options.items() if name != "decks"}
        played = {"ruleset": rules.id, "options": started.options}
        require_same("The game", {"ruleset": created.ruleset, "options": offered}, played, f"event {started.id}")
        if len({sum(deal.card_counts) for deal in deals}) > 1:
            # No reply says whether the decks were chosen. If their number changed, it must go by the players.
            options = {name: value for name, value in options.items() if name != "decks"}
        state = rules.set_up(players, options)
        require_same("The number of players", len(present), players, f"event {started.id}")
        dealer = deals[0].dealer if deals else None
        if created.dealer is not None:
            dealer = place_from(created.dealer, present, max(created.dealer, *present) + 1)
        # An older asked rematch names no dealer, but no other table opens with people away.
        elif dealer not in range(players) or not any(seat.away for seat in created.seats):
            return state
        self._notes.append(f"Seat {dealer} dealt first, as in an asked rematch. That is taken on trust.")
        return replace(state, first_dealer=dealer)

    def _move(self, told: replies.ToldEvent, last_call: bool) -> list[Event]:
        move = Move(self._move_types[told.type], tuple(told.cards))
        recorded = self._recorded_round()
        if self._own.hides_cards(self._state, move):
            move = Move(move.type, self._hidden_cards(recorded))
        elif recorded:
            self._own.before_move(self._rules, self._state, self._round_events, recorded)
        try:
            return self._step(self._rules.move(self._state, self._seat(told), move, self._shuffle, last_call))
        except IllegalMove as illegal:
            said = f"{move.type} {shown(list(move.cards))}" if move.cards else move.type
            raise Difference(
                f"Round {self._round}: the move of event {told.id} differs from what the rules allow. "
                f"Seat {told.seat} cannot {said} ({illegal.code})."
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
        for cards in self._own.possible_cards(self._state, later):
            trial = copy.copy(self)
            trial._round_events, trial._checked, trial._company = [*self._round_events], [], copy.copy(self._company)
            trial._on_trial = cards
            try:
                trial._run_on()
            except Difference:
                reached[cards] = trial._done
            else:
                self._notes.append(
                    f"Round {self._round} was cut short, so {self._own.hidden_cards} is not told. One fits."
                )
                return cards
        return max(reached, key=reached.__getitem__)

    def _stop(self) -> list[Event]:
        state, gone = self._rules.see_off(self._state)
        return self._step((self._rules.stop(state), gone))

    def _step(self, step: tuple[Any, list[Event]]) -> list[Event]:
        self._state, events = step
        return events

    def _seat(self, event: replies.ToldEvent, allowed: Sequence[int] | None = None) -> int:
        if event.seat is None or (allowed is not None and event.seat not in allowed):
            raise Difference(
                f"Round {self._round}: event {event.id} differs: seat {event.seat} can have no `{event.type}`."
            )
        return event.seat

    def _check(self, event: Event | None, told: replies.ToldEvent | None, first_id: int) -> None:
        if event and event.type == Dealt.type:
            self._close_round()
            self._round, self._round_events = self._round + 1, []
            self._clock_ran_out = self._somebody_moved = False
            if recorded := self._recorded_round():
                record.check_deal(event, recorded)
        type = event.type if event else told.type if told else ""
        what = f"Round {self._round}: {self._topics.get(type, 'the move' if type in self._move_types else 'the play')}"
        if event is None or told is None or event.type != told.type:
            right, found = (f"`{each.type}`" if each else "nothing more" for each in (event, told))
            raise Difference(
                f"{what} differs: event {told.id if told else first_id} should bring {right}, but brings {found}."
            )
        public = plain({"seat": event.seat, "cards": event.cards, **event.facts})
        for name, value in public.items():
            if name in told.fields or not replies.is_blank(value):
                require_same(what, value, told.fields.get(name), f"event {told.id}", name)
        marks = {name: True for name in ("timed_out", "stand_in") if getattr(told, name)}
        self._round_events.append(
            LoggedEvent(event.type, event.seat, event.cards, event.facts | marks, event.secrets, told.id)
        )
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
        if self._state is not None and self._state.phase != "over":
            raise Difference(f"The game's end differs: by the rules, play goes on after event {ended.id}.")
        told = {name: ended.fields.get(name, []) for name in ("scores", "winners")}
        require_same("The final score", self._outcome(), told, f"event {ended.id}")
        require_same("The game's end", ended.end_reason, self._summary.end_reason, "the summary", "end_reason")

    def _outcome(self) -> replies.Json:
        if self._state is None:
            return {"scores": [0] * len(self._summary.seats), "winners": []}
        return {"scores": list(self._state.scores), "winners": list(self._state.winners)}

    def _check_the_end(self) -> None:
        summary, recorded = self._summary, self._recorded
        if not self._ended:
            raise Difference("The game's end differs: its secret is out, but no event ends it.")
        if len(recorded.rounds) > self._round:
            raise Difference(f"Round {self._round + 1} differs: it was never dealt, but is in the record.")
        for name, reply in (("the record", recorded), ("the summary", summary)):
            told = {"scores": [seat.score for seat in reply.seats], "winners": summary.winners}
            require_same("The final score", self._outcome(), told, name)
            options = {} if self._state is None else self._rules.options_in_force(self._state)
            game = {"id": summary.id, "ruleset": summary.ruleset, "options": options}
            require_same("The game", game, {field: getattr(reply, field) for field in game}, name)
        names = [[seat.name for seat in reply.seats] for reply in (summary, recorded)]
        require_same("A seat's name", names[0], names[1], "the record")
        require_same("The last round", self._round, summary.round, "the summary", "round")
