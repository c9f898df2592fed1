"""The events of a table, whatever is played on it."""

from typing import Annotated, TypedDict

from stammtisch.rules.events import DEALER, SEAT, Scores, SeatNumber, TypedEvent
from stammtisch.rules.fields import about
from stammtisch.table.replies import types

NAME = about("The name now on the seat. Null for a seat that is open again.")
Bot = Annotated[str | None, about("The level of the bot now in the seat.")]
Seats = Annotated[list[types.SeenSeat], about("All the seats.")]


PlayerNumber = Annotated[int, about("The seat's `player` now.")]
Returning = Annotated[bool, about("Whether this is a player who had gone, and is back.")]
Substitute = Annotated[types.RoundPlayer | None, about("Who takes the seat over at the next deal, if anybody.")]


class TableOpening(TypedDict):
    """How a table was opened."""

    asked: Annotated[bool, about("Whether it is an asked rematch.")]
    shuffle_seats: Annotated[bool, about("Whether the seats will be drawn at the first deal.")]


class GameCreated(TypedEvent, frozen=True):
    """The table was opened. Only an asked rematch has a `dealer`: the seat that will deal first."""

    type = "game_created"
    ruleset: types.RulesetId
    options: types.HouseRules
    seats: Seats
    data: Annotated[TableOpening, about("How.")]
    dealer: Annotated[int | None, DEALER] = None


class Arrival(TypedDict):
    """Who sat down."""

    player: PlayerNumber
    returning: Returning


class SeatTaken(TypedEvent, frozen=True):
    """A person or a bot sat down. At a `drop_in` table the seat may be a new one at the end."""

    type = "seat_taken"
    seat: SeatNumber
    name: Annotated[str, NAME]
    bot: Bot
    data: Annotated[Arrival, about("Who.")]
    sitting_out: Annotated[bool, about("Whether the newcomer waits for the next deal.")] = False


class PlayerLeft(TypedEvent, frozen=True):
    """A player left. The seat is open again, or in play a bot has it."""

    type = "player_left"
    seat: SeatNumber
    name: Annotated[str | None, NAME]
    bot: Bot
    leaving: Annotated[bool, about("Whether that bot only finishes the round.")] = False


class PlayerRemoved(PlayerLeft, frozen=True):
    """The host removed a player, with the same effect."""

    type = "player_removed"


class TokenReplacement(TypedDict):
    """Who replaced a seat's token, and for whom."""

    by: Annotated[int | None, about("The seat that did it, or null for the host.")]
    player: PlayerNumber
    returning: Returning
    handed_over: Annotated[bool, about("Whether the seat is `handed_over` now. The next `dealt` ends that.")]
    substitute: Substitute


class TokenReplaced(TypedEvent, frozen=True):
    """The seat has a new token, or one who had left has taken it back. It has no bot now, and is not `leaving`."""

    type = "token_replaced"
    seat: SeatNumber
    name: Annotated[str, NAME]
    data: Annotated[TokenReplacement, about("By whom, and for whom.")]


class Successor(TypedDict):
    """Who has taken a seat over."""

    player: PlayerNumber


class PlayerChanged(TypedEvent, frozen=True):
    """Just before a deal: the seat's rounds now count for a substitute, or for the bot that has kept it."""

    type = "player_changed"
    seat: SeatNumber
    name: Annotated[str, NAME]
    bot: Bot
    data: Annotated[Successor, about("Who.")]


class HostTokenReplaced(TypedEvent, frozen=True):
    """The host has a new token. `seat` is null unless the old one held a seat too."""

    type = "host_token_replaced"
    seat: Annotated[int | None, SEAT]


class SeatDetails(TypedDict):
    """More about a seat that has changed."""

    substitute: Substitute


class SeatChanged(TypedEvent, frozen=True):
    """A seat was renamed, or its person stepped away or came back."""

    type = "seat_changed"
    seat: SeatNumber
    name: Annotated[str, NAME]
    away: Annotated[bool, about("Whether its person is away now.")]
    data: Annotated[SeatDetails, about("While a substitute waits, a new name is theirs.")]


class TableDetails(TypedDict):
    """What changed about a table, and more of its settings as they now stand."""

    changed: Annotated[
        list[str],
        about("The summary's fields that changed, such as `options` and `options.rounds`. Empty from older releases."),
    ]
    title: types.Title
    away_after: types.AwayAfter
    options: types.HouseRules


class TableChanged(TypedEvent, frozen=True):
    """The table was paused or resumed, or another of its settings changed. `seat` is null unless a player did it."""

    type = "table_changed"
    seat: Annotated[int | None, SEAT]
    settings: Annotated[types.TableSettings, about("These settings, as they now stand.")]
    data: Annotated[TableDetails, about("What changed.")]


class InviteReplaced(TypedEvent, frozen=True):
    """The table has a new invite, from `seat` or from the host."""

    type = "invite_replaced"
    seat: Annotated[int | None, SEAT]


class LastRoundCalled(TypedEvent, frozen=True):
    """The game ends with this round. `seat` called it, or else the host or the rules."""

    type = "last_round_called"
    seat: Annotated[int | None, SEAT]


class GameStarted(TypedEvent, frozen=True):
    """Play begins. An early start drops the open and away seats, and that or `shuffle_seats` renumbers the rest."""

    type = "game_started"
    seats: Seats
    options: types.HouseRules


class Message(TypedEvent, frozen=True):
    """Table talk. `seat` is null when the host speaks."""

    type = "message"
    seat: Annotated[int | None, SEAT]
    name: Annotated[str | None, NAME]
    text: Annotated[str, about("What was said, as typed. Show it as text, never as markup.")]
    move: Annotated[types.SuggestedMove | None, about("The move that the speaker suggests.")]


class ClockExtended(TypedEvent, frozen=True):
    """The service was unavailable during this seat's turn, so its `turn_deadline` is later. The `version` stays."""

    type = "clock_extended"
    seat: SeatNumber


class GameRestored(TypedEvent, frozen=True):
    """The game is back from a backup. All that followed the backup is undone, and ids from here on are used again."""

    type = "game_restored"


class GameOutcome(TypedDict):
    """Who has won a game."""

    players: Annotated[
        list[types.Winner], about("All its winners, present or not. Empty too if an older release ended the game.")
    ]


class GameEnded(TypedEvent, frozen=True):
    """The game is over. Streams close after it."""

    type = "game_ended"
    end_reason: Annotated[str, about(f"Why the game ended: {types.END_REASONS}")]
    winners: Annotated[tuple[int, ...], about("The seats that won the game. A winner who has gone has none.")]
    scores: Scores
    data: Annotated[GameOutcome, about("Who won.")]


class Rematch(TypedEvent, frozen=True):
    """A rematch was opened, by `seat` or by the host."""

    type = "rematch"
    seat: Annotated[int | None, SEAT]
    next_game_id: Annotated[str, about("The id of the rematch.")]


class Deletion(TypedDict):
    """Why a game has gone."""

    reason: Annotated[str, about("`deleted` or `expired`. More may be added.")]


class GameDeleted(TypedEvent, frozen=True):
    """The game was deleted or has expired. This is its last event, and only a webhook has it."""

    type = "game_deleted"
    data: Annotated[Deletion, about("Why.")]


TABLE_EVENTS: list[type[TypedEvent]] = [
    event for event in vars().values() if isinstance(event, type) and TypedEvent in event.__mro__[1:]
]
# These leave the version and the expiry alone. A move on its way still applies.
KEEP_THE_VERSION = (Message.type, ClockExtended.type, GameDeleted.type)
