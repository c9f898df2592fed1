"""The replies. mypy holds the code to these types, and the OpenAPI document is made from them.

Every field is always there: a list that does not apply is empty, and anything else is None.
"""

from collections.abc import Iterable
from typing import Annotated, Any, NewType, NotRequired, TypedDict

from stammtisch.bots import LEVELS
from stammtisch.rules import RULESETS
from stammtisch.rules.cards import Cards
from stammtisch.rules.fields import about
from stammtisch.rules.options import OptionValues
from stammtisch.rules.record import RecordedMove
from stammtisch.rules.state import Play, Result


def listed(values: Iterable[str]) -> str:
    return ", ".join(f"`{value}`" for value in dict.fromkeys(values))


_PHASES = listed(["seating", *(phase for rules in RULESETS.values() for phase in rules.phases)])
MOVE_TYPES = listed(move for rules in RULESETS.values() for move in rules.moves)
ARGS = "What else it names, such as a suit. Its ruleset lists them."
Moment = NewType("Moment", str)
END_REASONS = "`completed`, `ended_by_host` or `abandoned`. More may be added."
RulesetId = Annotated[str, about(f"One of {listed(RULESETS)}. More may be added.")]
HouseRules = Annotated[OptionValues, about("The house rules.")]
NextCursor = Annotated[str | None, about("The `cursor` of the next page, or null on the last.")]
Title = Annotated[str | None, about("The table's name, as typed. Show it as text, never as markup.")]
AwayAfter = Annotated[int | None, about("A person whose clock runs out so many times in a row is marked away.")]
Number = Annotated[int, about("The player's number at this table, counted from 0 in order of arrival.")]
Name = Annotated[str, about("The player's latest name, as typed. Show it as text, never as markup.")]
HeldSeat = Annotated[int | None, about("The seat that they hold. Null once they have gone.")]


class SeenSeat(TypedDict):
    """A place at the table. It is open while `name` is null."""

    seat: Annotated[int, about("Its number. Clockwise is rising numbers.")]
    name: Annotated[str | None, about("The player's name, as typed. Show it as text, never as markup.")]
    bot: Annotated[str | None, about(f"If a bot plays it, its level: {listed(LEVELS)}. More may be added.")]
    card_count: Annotated[int, about("The cards in its hand.")]
    score: Annotated[int, about("Its score. Partners share one.")]
    away: Annotated[bool, about("Whether its person has stepped away. The `steady` bot then stands in.")]
    sitting_out: Annotated[bool, about("Whether it was taken after this round's deal, and waits for the next.")]
    leaving: Annotated[bool, about("At a `drop_in` table, whether a bot is finishing the round for one who has gone.")]
    ref: Annotated[str | None, about("For the game's app alone, its own id for this player. Null in events.")]
    player: Annotated[int | None, about("The player for whom its round counts, as in the standings. Null if open.")]
    handed_over: Annotated[
        bool, about("Whether another made its token, which sees no card until the next deal. `steady` stands in.")
    ]


class CreatedSeat(SeenSeat):
    """A seat of a new game."""

    token: Annotated[str | None, about("For a named seat, its token. It is shown only here.")]


class SeatToken(TypedDict):
    """A seat, and the token that now holds it."""

    seat: Annotated[int, about("The seat's number.")]
    token: Annotated[str | None, about("Its token, shown only here. Null for a bot.")]


class QuickSeat(TypedDict):
    """Where quick play has seated a caller."""

    game_id: Annotated[str, about("The game's id.")]
    seat: Annotated[int, about("The seat's number.")]
    token: Annotated[str, about("Its token: the one that was brought, or a new one that is shown only here.")]


class _SummaryFields(TypedDict):
    id: Annotated[str, about("The game's id. Whoever has it can watch.")]
    ruleset: RulesetId
    options: Annotated[OptionValues, about("The house rules, with defaults filled in.")]
    version: Annotated[int, about("Rises with every change to the game. Table talk leaves it alone.")]
    last_event_id: Annotated[int, about("The last event that this reply takes in. Follow the events from here.")]
    status: Annotated[str, about("`waiting`, `playing` or `finished`.")]
    phase: Annotated[str, about(f"{_PHASES} or `over`. More may be added.")]
    round: Annotated[int, about("0 while seating, and one more at each deal.")]
    dealer: Annotated[int | None, about("The seat that dealt this round.")]
    turn: Annotated[int | None, about("The seat that must move. Null in a pause.")]
    turn_seconds: Annotated[int | None, about("The length of the turn clock.")]
    turn_deadline: Annotated[Moment | None, about("When the clock of the seat on turn runs out, if it is running.")]
    open_seats: Annotated[list[int], about("The seats that nobody has taken.")]
    public: Annotated[bool, about("Whether the table is listed in the lobby and needs no invite.")]
    seeded: Annotated[bool, about("Whether it has a `seed` or `deals`, in which case its creator can know the cards.")]
    bot_delay_ms: Annotated[int, about("A bot's least time over a move.")]
    created_at: Annotated[Moment, about("When the table was opened.")]
    expires_at: Annotated[Moment, about("When the game will be deleted, unless it changes first.")]
    winners: Annotated[
        tuple[int, ...], about("Once finished, the seats that the winners still hold. The standings name them all.")
    ]
    end_reason: Annotated[str | None, about(f"Once finished: {END_REASONS}")]
    next_game_id: Annotated[str | None, about("The rematch, once there is one. This game's tokens open it.")]
    paused: Annotated[bool, about("Whether play is paused. The `status` stays `playing`.")]
    ending: Annotated[bool, about("Whether the last round has been called.")]
    away_after: AwayAfter
    shared_host: Annotated[bool, about("Whether every seated person may run the table.")]
    ref: Annotated[str | None, about("For the game's app alone, its own id for this table.")]
    restored_at: Annotated[
        Moment | None, about("When the game last came back unfinished from a backup. Its deals then have no proof.")
    ]
    title: Title
    hints: Annotated[bool, about("Whether hints are given. A ruleset without a `steady` bot has none.")]
    rematches: Annotated[bool, about("Whether any player may open a rematch, and not only the host.")]
    previous_game_id: Annotated[str | None, about("The game whose rematch this is.")]
    finished_at: Annotated[Moment | None, about("When the game ended.")]


class Summary(_SummaryFields):
    """A game without any cards."""

    seats: Annotated[list[SeenSeat], about("The seats, clockwise.")]


class CreatedGame(_SummaryFields):
    """A new game and its tokens, which are shown only here."""

    seats: Annotated[list[CreatedSeat], about("The seats in the request's order, each with its `seat` now.")]
    host_token: Annotated[str, about("Runs the table. It shows no cards, unless it is a key that holds a seat too.")]
    invite: Annotated[str, about("Lets others take an open seat at a private table.")]


class Invite(TypedDict):
    """A table's new invite."""

    invite: Annotated[str, about("Lets others take an open seat at a private table. It is shown only here.")]


class HostToken(TypedDict):
    """A table's new host token."""

    host_token: Annotated[str, about("Runs the table in place of the old one. It is shown only here.")]


class Standing(TypedDict):
    """How a player stands: one person or bot at this table, whichever seats they have held."""

    player: Number
    name: Name
    bot: Annotated[str | None, about("For a bot, its level.")]
    ref: Annotated[str | None, about("For the game's app alone, its own id for this player. It stays when they go.")]
    seat: HeldSeat
    score: Annotated[int, about("The points of the rounds that count for them. With teams, their team's score.")]
    rounds: Annotated[int, about("The finished rounds that count for them.")]
    place: Annotated[int | None, about("From 1, and shared by ties. Null if they have finished no round.")]
    left: Annotated[bool, about("Whether they have gone.")]
    timeouts: Annotated[int, about("How often their clock has run out.")]
    data: Annotated[dict[str, Any], about("The game's own tallies, such as `sips` and `shots`.")]


class Standings(TypedDict):
    """All who have played at a table, or sit at it now."""

    players: Annotated[list[Standing], about("The best first.")]


class RoundPlayer(TypedDict):
    """A player."""

    player: Number
    name: Name


class Winner(TypedDict):
    """A player who has won a game."""

    player: Number
    name: Name
    seat: HeldSeat
    score: Annotated[int, about("The winning score.")]
    took_over: Annotated[bool, about("Whether it is a bot that kept the seat, and the name, of a person who went.")]


class TableSettings(TypedDict):
    """What the host can change at a table. Each is as in the summary."""

    paused: Annotated[bool, about("Whether play is paused.")]
    turn_seconds: Annotated[int | None, about("The length of the turn clock.")]
    bot_delay_ms: Annotated[int, about("A bot's least time over a move.")]
    public: Annotated[bool, about("Whether the table is listed and needs no invite.")]


class SeatPresence(TypedDict):
    """Whether somebody is following the game from a seat."""

    seat: Annotated[int, about("The seat's number.")]
    online: Annotated[bool, about("Whether it holds a stream or a long poll, or did in the last 30 seconds.")]


class Presence(TypedDict):
    """Who is following a game."""

    seats: Annotated[list[SeatPresence], about("Every seat, clockwise. A bot's or an open one is never online.")]
    watchers: Annotated[int, about("How many are online without a seat, the host among them.")]


class Fairness(TypedDict):
    """What it takes to check a game's deals."""

    commitment: Annotated[str, about("The SHA-256 of the game's 32-byte secret, in hex. It never changes.")]
    entropy: Annotated[tuple[str, ...], about("What joiners sent as `entropy` before the first deal, in order.")]
    secret: Annotated[str | None, about("The secret in hex, once the game is finished.")]


class Lobby(TypedDict):
    """A page of public tables."""

    games: Annotated[list[Summary], about("The tables, newest first.")]
    next_cursor: NextCursor


class MyGame(Summary):
    """A game of a player's key."""

    you: Annotated[int | None, about("The key's seat. Null if it is only the host.")]
    your_turn: Annotated[bool, about("Whether the key can move now.")]


class MyGames(TypedDict):
    """A page of a player's games."""

    games: Annotated[list[MyGame], about("The games, newest first.")]
    next_cursor: NextCursor


class KeyReplaced(TypedDict):
    """A player's key has been replaced."""

    games: Annotated[int, about("How many games this request has changed. A repeat counts only those that were left.")]


class AppGames(TypedDict):
    """A page of an app's games."""

    games: Annotated[list[Summary], about("The games, newest first.")]
    next_cursor: NextCursor


class SuggestedMove(TypedDict):
    """A move that a speaker suggests. It need not be legal."""

    type: Annotated[str, about(f"One of {MOVE_TYPES}. More may be added.")]
    cards: Annotated[Cards, about("Its cards, if it takes any.")]
    args: NotRequired[Annotated[dict[str, Any], about(f"{ARGS} Left out if it has none.")]]


class LegalMove(SuggestedMove):
    """A move that can be posted to `/moves` as it stands."""

    version: Annotated[int, about("The version at which it is legal.")]


class View(Summary):
    """All that the caller may know of a game."""

    you: Annotated[int | None, about("The caller's seat. Null for a spectator and for the host.")]
    hand: Annotated[Cards, about("The caller's cards, low to high. Empty between rounds and for spectators.")]
    legal_moves: Annotated[
        list[LegalMove],
        about(
            "Empty off turn. Where suits make no difference, one play is listed for each rank and count, and other "
            "suits from the hand are accepted too. Of the cards that may be given away, one choice is listed."
        ),
    ]
    table: Annotated[tuple[Play, ...], about("The plays since the table was last clean, oldest first.")]
    played: Annotated[tuple[Cards, ...], about("By seat, the cards played so far this round.")]
    last_round: Annotated[Result | None, about("How the last finished round ended.")]


EventId = Annotated[
    int, about("Its place in the game's log. Ids rise by one from 1, and are the same for every caller.")
]
EventType = Annotated[str, about("What happened. The introduction lists the types; skip any that you do not know.")]
EventTime = Annotated[Moment, about("When it happened.")]
Narration = Annotated[
    str | None, about("With `lang`, the event in a sentence. It holds names as typed: show it as text.")
]


class SeenEvent(TypedDict):
    """Something that happened, as the caller may see it. The introduction lists the fields that each type sets."""

    id: EventId
    version: Annotated[int, about("The game's version after the change that this event is part of.")]
    type: EventType
    at: EventTime
    turn: Annotated[int | None, about("The seat on turn at `version`, so after all the events of this change.")]
    turn_deadline: Annotated[Moment | None, about("When that seat's clock runs out.")]
    narration: Narration


class BriefEvent(TypedDict):
    """An event with only the fields of its own type, which the introduction lists."""

    id: EventId
    type: EventType
    at: EventTime
    narration: NotRequired[Narration]


News = Annotated[list[BriefEvent], about("Those since the message before, oldest first. Of over 200, the newest 200.")]


class Update(TypedDict):
    """A message on a game's stream of views."""

    view: Annotated[View, about("The caller's view after the last of these events.")]
    events: News


class GameUpdate(TypedDict):
    """A message on a stream of many games."""

    game_id: Annotated[str, about("The game's id.")]
    view: Annotated[View | None, about("The caller's view after these events. Null in a game's last message.")]
    events: News
    problem: NotRequired[
        Annotated[
            str, about("The code that says why the view is null although the game is not gone, such as `game_damaged`.")
        ]
    ]


class EventPage(TypedDict):
    """A stretch of the event log."""

    events: Annotated[list[SeenEvent], about("The events, oldest first.")]
    has_more: Annotated[bool, about("Whether the log goes on. Ask again with the last event's id as `after_id`.")]
    last_event_id: Annotated[int, about("The id of the newest event in the whole log.")]


class MessageReceipt(TypedDict):
    """Where the game stood after table talk."""

    version: Annotated[int, about("The game's version when you spoke. Talk leaves it alone.")]
    last_event_id: Annotated[int, about("The id of your message's event, on a repeat too.")]


class RecordedRound(TypedDict):
    """A finished round, with nothing hidden."""

    round: Annotated[int, about("The round.")]
    dealer: Annotated[int, about("The seat that dealt.")]
    hands: Annotated[list[Cards], about("By seat, the cards in the order dealt, before any exchange.")]
    moves: Annotated[list[RecordedMove], about("Its moves, in order.")]
    result: Annotated[Result, about("How it ended.")]
    players: Annotated[list[RoundPlayer | None], about("By seat, for whom it counted. Null if nobody was dealt in.")]


class SeatSecret(TypedDict):
    """What an event told one seat alone."""

    seat: Annotated[int, about("The seat.")]
    event: Annotated[BriefEvent, about("The event as that seat saw it, without `narration`.")]


class Frame(TypedDict):
    """A moment of a finished round, with open hands. The ruleset's section is a spectator's."""

    events: Annotated[
        list[BriefEvent],
        about(
            "All since the frame before. One with secrets is as its own `seat` saw it, or else as the first seat "
            "that it told. Only `dealt` has no `cards`."
        ),
    ]
    secrets: Annotated[list[SeatSecret], about("Those events that had secrets, once for each seat that they told.")]
    hands: Annotated[tuple[Cards, ...], about("By seat, the cards held, low to high. Empty once the round has ended.")]
    table: Annotated[tuple[Play, ...], about("The plays since the table was last clean, oldest first.")]
    turn: Annotated[int | None, about("The seat that must move. Null once the round has ended.")]
    scores: Annotated[tuple[int, ...], about("By seat, the scores.")]
    names: Annotated[list[str | None], about("By seat, the name that it had then. Show it as text, never as markup.")]
    taken_over: Annotated[list[int], about("The seats where a bot played for itself under the name of one who went.")]


class Replay(TypedDict):
    """A finished round, move by move."""

    frames: Annotated[list[Frame], about("The deal, and then one for each move.")]


class GameRecord(TypedDict):
    """A page of a game's finished rounds."""

    id: Annotated[str, about("The game's id.")]
    ruleset: RulesetId
    options: HouseRules
    seats: Annotated[list[SeenSeat], about("The seats as they are now, with their names.")]
    rounds: Annotated[list[RecordedRound], about("The rounds, oldest first.")]
    next_cursor: NextCursor
