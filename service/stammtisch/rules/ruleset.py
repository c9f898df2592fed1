"""The one interface between a game's rules and the rest of the service."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic

from msgspec import Struct
from msgspec.structs import asdict, replace

from stammtisch.rules.cards import DECK, Cards, in_order
from stammtisch.rules.chance import Shuffle
from stammtisch.rules.events import Event, Facts, LoggedEvent, Moved, MovedCards, Passed, Played, TypedEvent
from stammtisch.rules.moves import IllegalMove, Move
from stammtisch.rules.options import Option, OptionValues, Preset
from stammtisch.rules.record import RecordedMove, RecordExtras
from stammtisch.rules.rounds import S, gather_cards
from stammtisch.rules.state import Result, Section, View


class Ruleset(ABC, Generic[S, Section]):
    """A game declares all its own words here. The API's schemas, codes and event types are put together from them."""

    id: ClassVar[str]
    title: ClassVar[str]
    description: ClassVar[str]
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    options: ClassVar[tuple[Option, ...]]
    place: ClassVar[int] = 100  # in lists of the games, where ties go by the id
    presets: ClassVar[tuple[Preset, ...]] = ()
    length: ClassVar[str] = "rounds"  # the option that says how long a game is
    teams: ClassVar[int | None] = None  # Seats take turns to join them. None where each plays alone
    hand_size: ClassVar[int | None] = None  # None where the whole pack is dealt
    phases: ClassVar[tuple[str, ...]] = ("play",)  # between "seating" and "over"
    moves: ClassVar[Mapping[str, type[Moved]]] = {"play": Played, "pass": Passed}  # each with the event that reports it
    clock_moves: ClassVar[tuple[str, ...]] = ("pass",)  # When time runs out: one of these if legal, else a bot's move.
    events: ClassVar[tuple[type[TypedEvent], ...]] = ()  # besides those of moves, `Dealt` and `RoundEnded`
    refusals: ClassVar[Mapping[str, str]] = {}  # what each code means, besides the COMMON_REFUSALS
    tallies: ClassVar[tuple[str, ...]] = ()  # what the standings count for each player, besides points
    state_type: type[S]
    section_type: ClassVar[type[Struct]] = Struct
    result_type: ClassVar[type[Result]] = Result
    record_type: ClassVar[type[RecordExtras]] = RecordExtras

    @abstractmethod
    def set_up(self, players: int, options: OptionValues) -> S:
        """The table before the first deal. Options left out take their defaults."""

    @abstractmethod
    def deal(self, state: S, shuffle: Shuffle) -> tuple[S, list[Event]]:
        """Start the next round. Callers need it for the first only: `move` deals the others."""

    @abstractmethod
    def candidates(self, state: S, seat: int) -> Iterable[Move]:
        """Moves worth checking: at least one of each kind that could be legal."""

    @abstractmethod
    def objection(self, state: S, seat: int, move: Move) -> IllegalMove | None:
        """Why the seat on turn may not make this move, if there is a reason."""

    @abstractmethod
    def apply(self, state: S, seat: int, move: Move, shuffle: Shuffle, last_call: bool) -> tuple[S, list[Event]]:
        """The state after a legal move, and all that followed from it."""

    @abstractmethod
    def section(self, state: S, seat: int | None) -> Section:
        """This game's own part of the view, built up from what the seat may know."""

    def report(self, state: S, seat: int, move: Move) -> Event:
        """The event of a legal move that is about to be made. A game with a move that hides its cards writes this."""
        return Event(self.moves[move.type].type, seat, move.cards)

    def options_in_force(self, state: S) -> OptionValues:
        return asdict(state.options)

    def pack(self, state: S) -> Cards:
        """The cards that are shuffled for a deal."""
        return DECK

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
        move = Move(move.type, in_order(move.cards))
        after, events = self.apply(state, seat, move, shuffle, last_call)
        return after, [self.report(state, seat, move), *events]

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
