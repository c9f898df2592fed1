"""A table and the game on it. It is stored as it stands, so a new field needs a default and a new format."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from stammtisch.rules import RULESETS
from stammtisch.rules.cards import Cards
from stammtisch.rules.chance import Shuffle, key_with, shuffle_with
from stammtisch.rules.options import OptionValues
from stammtisch.rules.ruleset import Ruleset
from stammtisch.rules.stacking import stacked
from stammtisch.rules.state import State, View
from stammtisch.table.player import Lineup, Past, PastNotRead, Player
from stammtisch.table.sitters import Sitters

_LAST_MOMENT = 10**14  # in the year 5138


class Seat(Struct, omit_defaults=True):
    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None
    messages: int = 0
    away: bool = False
    timeouts: int = 0  # in a row; counted only at a table with `away_after`
    since: int = 0  # the first event whose secrets its token may know
    ref: str | None = None  # the app's own id for whoever sits here
    player: int | None = None  # for whom this round counts
    substitute: int | None = None  # the player who takes over at the next deal
    kept_for: int | None = None  # the player who left it to a bot
    handed_over: bool = False  # Somebody else made its token, which therefore sees nothing until the next deal.

    @property
    def holder(self) -> int | None:
        """The player whose token opens it."""
        return self.player if self.substitute is None else self.substitute

    @property
    def open(self) -> bool:
        return self.bot is None and self.token_hash is None

    @property
    def is_automatic(self) -> bool:
        """Whether the service moves for it, with no clock to wait out."""
        return self.bot is not None or self.has_stand_in

    @property
    def has_stand_in(self) -> bool:
        return self.bot is None and (self.away or self.handed_over)


class Restore(Struct, frozen=True, array_like=True):
    """An import of a backup. An app may have heard other events under the ids that follow."""

    after_id: int
    at: int


class FormerSecret(Struct, frozen=True, array_like=True):
    """One that a restore replaced. The frames of earlier rounds need it, if their game draws cards in mid-round."""

    last_event_id: int
    secret: bytes


class Game(Struct, kw_only=True, omit_defaults=True):
    """Each request decodes its own copy, changes it in place and commits it, or drops it.

    Times are milliseconds since the Unix epoch.
    """

    format: int = 0  # until it is first stored. No format is 0, so `omit_defaults` never leaves it out
    id: str
    ruleset: str
    chosen_options: OptionValues  # without defaults, which can depend on how many stay to play
    secret: bytes
    host_hash: str
    invite_hash: str
    seats: list[Seat]
    created_at: int
    expires_at: int = 0
    seeded: bool = False
    public: bool = False
    turn_seconds: int | None = None
    bot_delay_ms: int = 0
    version: int = 0
    last_event_id: int = 0
    moves: int = 0
    turn_started_at: int = 0
    somebody_moved: bool = False  # this round, in person
    clock_ran_out: bool = False  # this round
    host_messages: int = 0
    end_reason: str | None = None
    next_game_id: str | None = None
    away_after: int | None = None
    shared_host: bool = False
    paused: bool = False
    ending: bool = False  # the last round has been called
    came_back_at: int | None = None  # the count of `moves` when a seat last came back on its own turn
    app: str | None = None  # the name of the app that it belongs to
    ref: str | None = None  # that app's own id for the table
    opened_under: str | None = None  # a hash of the idempotency key under which that app opened it
    entropy: tuple[str, ...] = ()  # from those who joined before the first deal
    deals: tuple[tuple[Cards, ...], ...] = ()  # set up for a test: by round and seat, cards that must be dealt
    set_aside: int = 0  # how many of those two are stored apart, so that a move does not write them again
    webhook: bool = False  # its events are owed to its app, whatever the settings of one process may say
    restored_at: int | None = None  # when it last came back unfinished from a backup
    restores: tuple[Restore, ...] = ()  # of an app's game, finished or not
    former_secrets: tuple[FormerSecret, ...] = ()
    title: str | None = None
    hints: bool = True
    rematches: bool = True  # whether any player may open one
    shuffle_seats: bool = False
    previous_game_id: str | None = None
    finished_at: int | None = None
    winners: tuple[int, ...] = ()  # seats
    person_has_moved: bool = False  # in any round
    has_keys: bool = False  # A player's key may be among its tokens, so it is listed under each of them.
    bots_at: int | None = None  # only at a table of quick play: when bots take the seats that it still waits for
    arrivals: int = 0  # how many players it has had
    players: list[Player] = []  # those whom a seat names. The others are in the past
    lineup: Lineup | None = None  # of the last finished round
    sitters: Sitters = {}  # as of its last event
    old_events: int = 0  # how many were stored before there were players
    past_checksum: int | None = None  # once it has one, which is stored apart
    past: Past | None = None  # None until it is needed
    state: State

    @property
    def rules(self) -> Ruleset[Any, Any]:
        return RULESETS[self.ruleset]

    @property
    def is_whole(self) -> bool:
        """What the types alone do not ensure."""
        state, players = self.state, len(self.seats)
        return (
            0 < players == len(state.hands) == len(state.scores) == len(state.played)
            and (state.turn is None or 0 <= state.turn < players)
            and 0 <= self.created_at < _LAST_MOMENT
            and 0 <= self.expires_at < _LAST_MOMENT
            and 0 <= (self.turn_deadline or 0) < _LAST_MOMENT
            and self.rules.places.keys() >= set().union(*state.hands)
        )

    @property
    def has_its_players(self) -> bool:
        named = {seat.player for seat in self.seats if not seat.open}
        named.update(seat.substitute for seat in self.seats if seat.substitute is not None)
        return named <= {player.number for player in self.players}

    def player(self, number: int | None) -> Player:
        """One whom a seat names."""
        return {player.number: player for player in self.players}[-1 if number is None else number]

    @property
    def has_past(self) -> bool:
        return self.past_checksum is not None

    def whole_past(self) -> Past:
        if self.past is None:
            if self.has_past:
                raise PastNotRead
            self.past = Past()
        return self.past

    def everyone(self) -> list[Player]:
        return self.players + self.whole_past().gone

    @property
    def status(self) -> str:
        phase = self.state.phase
        return "waiting" if phase == "seating" else "finished" if phase == "over" else "playing"

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.open]

    @property
    def has_people(self) -> bool:
        return any(seat.token_hash for seat in self.seats)

    @property
    def stands_still(self) -> bool:
        """Whether bots and clocks wait: in a pause, and while all the people are away."""
        away = [seat.away for seat in self.seats if seat.token_hash]
        return self.paused or (bool(away) and all(away))

    @property
    def turn(self) -> int | None:
        return None if self.paused else self.state.turn

    @property
    def turn_deadline(self) -> int | None:
        turn = self.state.turn
        if self.turn_seconds is None or turn is None or self.seats[turn].has_stand_in or self.stands_still:
            return None
        return self.turn_started_at + self.turn_seconds * 1000

    def waits_for(self, seat: int | None) -> bool:
        """Whether this seat's token can move now."""
        return seat is not None and self.turn == seat and not self.seats[seat].handed_over

    def shuffle(self, occasion: str, deck: Cards) -> Cards:
        """The `Shuffle` from which all this game's cards come."""
        fair = shuffle_with(key_with(self.secret, self.entropy))
        return (stacked(fair, self.rules, self.state, self.deals) if self.deals else fair)(occasion, deck)

    def shuffle_at(self, event_id: int) -> Shuffle:
        """The one that it had at this event."""
        former = (replace(self, secret=each.secret) for each in self.former_secrets if event_id <= each.last_event_id)
        return next(former, self).shuffle

    def seen_by(self, seat: int | None) -> View[Any]:
        """The rules' view. In a pause it shows nobody on turn, and so no legal move."""
        if seat is not None and self.seats[seat].handed_over:
            seat = None
        return self.rules.view(replace(self.state, turn=None) if self.paused else self.state, seat)
