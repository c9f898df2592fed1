"""The one interface between a game's rules and the rest of the service."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic, cast, get_type_hints

from msgspec import UNSET, Struct, convert
from msgspec.structs import asdict, replace

from stammtisch.rules.cards import DECK, Card, Cards, deal_round
from stammtisch.rules.chance import Shuffle
from stammtisch.rules.events import (
    Dealt,
    Event,
    Facts,
    LoggedEvent,
    Moved,
    MovedCards,
    MovedFaceDown,
    Passed,
    Played,
    RoundEnded,
    TypedEvent,
    of_hands,
)
from stammtisch.rules.moves import Arg, IllegalMove, Move
from stammtisch.rules.options import Option, OptionValues, Preset
from stammtisch.rules.record import RecordedMove, RecordExtras
from stammtisch.rules.rounds import LAST_ROUND, S, gather_cards, next_round, score_round
from stammtisch.rules.state import Nothing, Result, Section, State, View

MOST_SEATS = 12


class Ruleset(ABC, Generic[S, Section]):
    """A game declares all its own words here. The API's schemas, codes and event types are put together from them."""

    id: ClassVar[str]
    title: ClassVar[str]
    description: ClassVar[str]
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    how_to_play: ClassVar[tuple[str, ...]] = ()  # paragraphs, for a page that has no rules sheet of its own
    options: ClassVar[tuple[Option, ...]] = ()
    cards: ClassVar[Cards] = DECK  # each card that the game knows, once, in the order of a hand
    place: ClassVar[int] = 100  # in lists of the games, where ties go by the id
    presets: ClassVar[tuple[Preset, ...]] = ()
    length: ClassVar[str] = "rounds"  # the option that says how long a game is
    teams: ClassVar[int | None] = None  # Seats take turns to join them. None where each plays alone
    hand_size: ClassVar[int | None] = None  # None where the whole pack is dealt
    phases: ClassVar[tuple[str, ...]] = ("play",)  # between "seating" and "over"
    moves: ClassVar[Mapping[str, type[Moved]]] = {"play": Played, "pass": Passed}  # each with the event that reports it
    args: ClassVar[Mapping[str, tuple[Arg, ...]]] = {}  # by type of move
    clock_moves: ClassVar[tuple[str, ...]] = ()  # When time runs out: one of these if legal, else a bot's move.
    events: ClassVar[tuple[type[TypedEvent], ...]] = ()  # besides those of moves, `Dealt` and `RoundEnded`
    refusals: ClassVar[Mapping[str, str]] = {}  # what each code means, besides the COMMON_REFUSALS
    tallies: ClassVar[tuple[str, ...]] = ()  # what the standings count for each player, besides points
    state_type: type[S] = State  # type: ignore[assignment]
    section_type: ClassVar[type[Struct]] = Nothing
    result_type: ClassVar[type[Result]] = Result
    record_type: ClassVar[type[RecordExtras]] = RecordExtras

    def set_up(self, players: int, options: OptionValues) -> S:
        """The table before the first deal. Options left out take their defaults."""
        chosen, empty = convert(self.with_defaults(options), self.options_type), ((),) * players
        return self.state_type(options=chosen, hands=empty, played=empty, scores=(0,) * players)

    def deal(self, state: S, shuffle: Shuffle) -> tuple[S, list[Event]]:
        """Start the next round. Callers need it for the first only: `move` deals the others."""
        state, dealt, _ = self.deal_hands(state, shuffle)
        return state, [dealt]

    @abstractmethod
    def candidates(self, state: S, seat: int) -> Iterable[Move]:
        """Moves worth checking: at least one of each kind that could be legal."""

    @abstractmethod
    def objection(self, state: S, seat: int, move: Move) -> IllegalMove | None:
        """Why the seat on turn may not make this move, if there is a reason."""

    @abstractmethod
    def apply(self, state: S, seat: int, move: Move, shuffle: Shuffle, last_call: bool) -> tuple[S, list[Event]]:
        """The state after a legal move, and all that followed from it.

        The move's own event is put first for you. If that has further fields, return it first yourself.
        """

    def section(self, state: S, seat: int | None) -> Section:
        """This game's own part of the view, built up from what the seat may know."""
        return cast(Section, self.section_type())

    def may_see(self, state: S, seat: int | None) -> Iterable[Card]:
        """The cards that this seat may know, besides its hand and those played. `check` holds all others secret."""
        return ()

    def kind_of(self, move: Move) -> Hashable:
        """Of the moves of one kind, `legal_moves` need list only one."""
        return move

    def cards_each(self, state: S, round: int) -> int | None:
        """For a game in which `hand_size` goes by the round, the players or the house rules."""
        return self.hand_size

    def deal_hands(self, state: S, shuffle: Shuffle) -> tuple[S, Event, Cards]:
        """Shuffle the pack and deal. Gives the state with the dealer's left on turn, its event, and the cards left."""
        state, dealer = next_round(state)
        pack, each = shuffle(f"deal/{state.round}", self.pack(state)), self.cards_each(state, state.round)
        count = len(pack) if each is None else each * state.players
        dealt = deal_round(pack[:count], state.players, dealer)
        hands, turn = tuple(map(self.in_order, dealt)), (dealer + 1) % state.players
        event = Dealt(state.round, dealer, *of_hands(dealt)).as_event()
        return replace(state, phase=self.phases[0], turn=turn, hands=hands, table=()), event, pack[count:]

    def end_round(self, state: S, result: Result, shuffle: Shuffle, is_last: bool) -> tuple[S, list[Event]]:
        """Score the round, and then end the game or deal again."""
        state, ended = score_round(state, result)
        if is_last or state.round >= LAST_ROUND:
            return self.stop(state), [ended]
        state, dealt = self.deal(state, shuffle)
        return state, [ended, *dealt]

    def in_order(self, cards: Iterable[Card]) -> Cards:
        return tuple(sorted(cards, key=self.places.__getitem__))

    def options_in_force(self, state: S) -> OptionValues:
        return asdict(state.options)

    def pack(self, state: S) -> Cards:
        """The cards that are shuffled for a deal."""
        return self.cards

    def record_extras(self, events: Sequence[Event]) -> RecordExtras:
        """From a finished round's events, up to the next deal. Everybody sees it, even while those still go on."""
        return RecordExtras()

    def tallied(self, event: Event) -> Iterable[tuple[int, str]]:
        """Each seat, with the one of its `tallies` that this event raises by one."""
        return ()

    def is_endless(self, state: S) -> bool:
        """Whether the table plays on until the last round is called."""
        return False

    def drops_in(self, state: S) -> bool:
        """Whether people may come and go during this game. A game that allows it writes the next three methods."""
        return False

    def sit_down(self, state: S, seat: int) -> S:
        """A newcomer takes an open seat, or a new one at the end."""
        raise NotImplementedError

    def get_up(self, state: S, seat: int, shuffle: Shuffle) -> tuple[S, list[Event]]:
        """A seat's holder goes. Until a `SeatOpened` says that they are gone, the seat must still be played."""
        raise NotImplementedError

    def see_off(self, state: S) -> tuple[S, list[Event]]:
        """Open the seats of those who are leaving. `move` does so when a round ends; call it before `stop`."""
        return state, []

    def filled_in(self, state: S, shuffle: Shuffle) -> S:
        """A stored state with what an earlier release left out of it."""
        return state

    def lacks_facts(self, type: str, facts: Facts) -> bool:
        """Whether an earlier release stored this event without facts that `missing_facts` can work out."""
        return False

    def missing_facts(self, round_so_far: Sequence[Event]) -> Facts:
        """For the last of these events. The first is the round's deal."""
        raise NotImplementedError

    def drawn_in(self, event: Event) -> Cards:
        """The top cards of a shuffle other than a deal, if this event shows them. Only earlier releases' rounds ask."""
        return ()

    def stop(self, state: S) -> S:
        """End the game here. An unfinished round does not count, and its cards stay hidden."""
        return replace(gather_cards(state), phase="over")

    def legal_moves(self, state: S, seat: int | None) -> tuple[Move, ...]:
        if seat is None or seat != state.turn:
            return ()
        return tuple([move for move in self.candidates(state, seat) if self.objection(state, seat, move) is None])

    def move(self, state: S, seat: int, move: Move, shuffle: Shuffle, last_call: bool = False) -> tuple[S, list[Event]]:
        """Make a move, or raise IllegalMove. With `last_call`, a move that ends the round ends the game."""
        if state.turn is None:
            raise IllegalMove("game_not_in_play", "The game is not in play.")
        if seat != state.turn:
            raise IllegalMove(
                "not_your_turn", "It is seat {turn}'s turn, and you are in seat {seat}.", turn=state.turn, seat=seat
            )
        if objection := self.objection(state, seat, move):
            raise objection
        if move.cards and not issubclass(self.moves.get(move.type, Moved), MovedCards):
            raise IllegalMove("unexpected_cards", "This move takes no cards: {move} without them.", move=move.type)
        move = Move(move.type, self.in_order(move.cards), move.args)
        after, events = self.apply(state, seat, move, shuffle, last_call)
        told = self.moves[move.type]
        report, *events = events if events and events[0].type == told.type else [Event(told.type), *events]
        if not issubclass(told, MovedFaceDown):
            report = Event(told.type, seat, move.cards, report.facts, report.secrets)
        elif sorted(report.secrets.get(seat, {}).get("cards", ())) != sorted(move.cards):
            own = report.secrets.get(seat, {}) | {"cards": move.cards}
            report = Event(told.type, seat, (), report.facts, report.secrets | {seat: own})
        return after, [self._with_args(report, seat, move) if move.args else report, *events]

    def _with_args(self, report: Event, seat: int, move: Move) -> Event:
        hidden = {arg.name for arg in self.args.get(move.type, ()) if arg.secret}.intersection(move.args)
        shown = {name: value for name, value in move.args.items() if name not in hidden}
        own = {seat: report.secrets.get(seat, {}) | {"args": move.args}} if hidden else {}
        return replace(report, facts=report.facts | {"args": shown}, secrets=report.secrets | own)

    def hides_part_of(self, move_type: str) -> bool:
        told = self.moves[move_type]
        return issubclass(told, MovedFaceDown) or any(arg.secret for arg in self.args.get(move_type, ()))

    def moves_among(self, events: Iterable[Event]) -> list[RecordedMove]:
        """With their secret cards too, so only for a round that has ended."""
        move_of_event = {event.type: move for move, event in self.moves.items()}
        return [
            RecordedMove(
                event.seat,
                move_of_event[event.type],
                event.cards or tuple(event.secrets.get(event.seat, {}).get("cards", ())),
                "timed_out" in event.facts,
                "stand_in" in event.facts,
                event.id if isinstance(event, LoggedEvent) else 0,
                event.secrets.get(event.seat, {}).get("args") or event.facts.get("args") or UNSET,
            )
            for event in events
            if event.type in move_of_event and event.seat is not None
        ]

    def view(self, state: S, seat: int | None) -> View[Section]:
        """What a seat may know, or with None a spectator."""
        return View(
            you=seat,
            options=self.options_in_force(state),
            phase=state.phase,
            round=state.round,
            dealer=state.dealer,
            turn=state.turn,
            hand=() if seat is None else state.hands[seat],
            legal_moves=self.legal_moves(state, seat),
            card_counts=tuple(map(len, state.hands)),
            scores=state.scores,
            table=state.table,
            played=state.played,
            last_round=state.last_round,
            section=self.section(state, seat),
        )

    def with_defaults(self, options: OptionValues) -> OptionValues:
        return {option.name: option.default for option in self.options if option.default is not None} | options

    @cached_property
    def is_built_in(self) -> bool:
        """Their facts stand at the top of events, results and the record. Those of all others go under `data`."""
        return type(self).__module__.startswith("stammtisch.")

    @property
    def usual_players(self) -> int:
        return min(max(4, self.min_players), self.max_players)

    @cached_property
    def places(self) -> dict[Card, int]:
        return {card: place for place, card in enumerate(self.cards)}

    @cached_property
    def options_type(self) -> type[Struct]:
        return cast(type[Struct], get_type_hints(self.state_type)["options"])

    @cached_property
    def event_types(self) -> dict[str, type[TypedEvent]]:
        declared: list[type[TypedEvent]] = [Dealt, RoundEnded, *self.moves.values(), *self.events]
        return {event.type: event for event in declared}
