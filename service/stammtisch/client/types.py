"""The API's JSON, as it is sent and as it arrives. `make openapi` writes this file."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict


class NewSeat(TypedDict):
    name: NotRequired[str | None]
    bot: NotRequired[str | None]
    ref: NotRequired[str | None]
    token: NotRequired[str | None]
    away: NotRequired[bool | None]


class NewGame(TypedDict):
    ruleset: str
    options: NotRequired[Mapping[str, Any] | None]
    seats: Sequence[NewSeat]
    public: NotRequired[bool | None]
    turn_seconds: NotRequired[int | None]
    bot_delay_ms: NotRequired[int | None]
    seed: NotRequired[str | None]
    deals: NotRequired[Sequence[Sequence[Sequence[str]]] | None]
    away_after: NotRequired[int | None]
    shared_host: NotRequired[bool | None]
    ref: NotRequired[str | None]
    host_token: NotRequired[str | None]
    title: NotRequired[str | None]
    hints: NotRequired[bool | None]
    rematches: NotRequired[bool | None]
    shuffle_seats: NotRequired[bool | None]


class QuickPlayRequest(TypedDict):
    ruleset: str
    name: str
    preset: NotRequired[str | None]
    seats: NotRequired[int | None]
    token: NotRequired[str | None]
    entropy: NotRequired[str | None]
    ref: NotRequired[str | None]
    bots_after_seconds: NotRequired[int | None]


class Join(TypedDict):
    name: NotRequired[str | None]
    bot: NotRequired[str | None]
    ref: NotRequired[str | None]
    invite: NotRequired[str | None]
    seat: NotRequired[int | None]
    token: NotRequired[str | None]
    entropy: NotRequired[str | None]


class Move(TypedDict):
    type: str
    cards: NotRequired[Sequence[str] | None]
    version: NotRequired[int | None]
    args: NotRequired[dict[str, Any] | None]


class Options(TypedDict):
    decks: NotRequired[int]
    exchange: NotRequired[int]
    opening: NotRequired[str]
    duels: NotRequired[bool]
    duel_wins: NotRequired[int]
    duel_fold_limit: NotRequired[int]
    rounds: NotRequired[int]
    drop_in: NotRequired[bool]
    count: NotRequired[str]
    twos_high: NotRequired[bool]
    equal_rank: NotRequired[bool]
    final_pass: NotRequired[bool]
    revolution: NotRequired[bool]
    vice_titles: NotRequired[bool]
    king_chooses: NotRequired[bool]
    leader: NotRequired[str]
    rounds_to_win: NotRequired[int]
    devil_first_lead: NotRequired[bool]


class Seat(TypedDict):
    seat: int
    name: str | None
    bot: str | None
    card_count: int
    score: int
    away: bool
    sitting_out: bool
    leaving: bool
    ref: str | None
    player: int | None
    handed_over: bool


class _GameFields(TypedDict):
    id: str
    ruleset: str
    options: Options
    version: int
    last_event_id: int
    status: str
    phase: str
    round: int
    dealer: int | None
    turn: int | None
    turn_seconds: int | None
    turn_deadline: str | None
    open_seats: list[int]
    public: bool
    seeded: bool
    bot_delay_ms: int
    created_at: str
    expires_at: str
    winners: list[int]
    end_reason: str | None
    next_game_id: str | None
    paused: bool
    ending: bool
    away_after: int | None
    shared_host: bool
    ref: str | None
    restored_at: str | None
    title: str | None
    hints: bool
    rematches: bool
    previous_game_id: str | None
    finished_at: str | None


class Summary(_GameFields):
    seats: list[Seat]


class LegalMove(TypedDict):
    type: str
    cards: list[str]
    args: NotRequired[dict[str, Any]]
    version: int


class Play(TypedDict):
    seat: int
    cards: list[str]


class RoundResult(TypedDict):
    round: int
    winners: list[int]
    points: list[int]
    order: list[int]
    king: int | None
    peasant: int | None
    team: int | None
    tricks: list[int]
    data: dict[str, Any]


class Exchange(TypedDict):
    gave: list[str]
    received: list[str]


class DuelHand(TypedDict):
    king_card: str
    peasant_card: str
    result: str
    folded_by: int | None
    winner: int | None


class Duel(TypedDict):
    round: int
    king: int
    peasant: int
    turn: int | None
    king_wins: int
    peasant_wins: int
    wins_needed: int
    folds_left: int
    hands: list[DuelHand]
    outcome: str | None
    opponent_card: str | None


class KingAndPeasant(TypedDict):
    king: int | None
    peasant: int | None
    out: list[int]
    passed: list[int]
    last_table: list[Play]
    exchange: Exchange | None
    sips: list[int]
    shots: list[int]
    duel: Duel | None
    rank_order: list[str]
    vice_king: int | None
    vice_peasant: int | None


class Trick(TypedDict):
    plays: list[Play]
    winner: int
    trump: str
    card: str
    reason: str


class Karnoeffel(TypedDict):
    trump: str | None
    face_up: list[str]
    tricks: list[int]
    last_trick: Trick | None


class View(Summary):
    you: int | None
    hand: list[str]
    legal_moves: list[LegalMove]
    table: list[Play]
    played: list[list[str]]
    last_round: RoundResult | None
    king_and_peasant: KingAndPeasant | None
    karnoeffel: Karnoeffel | None


class TableSettings(TypedDict):
    paused: bool
    turn_seconds: int | None
    bot_delay_ms: int
    public: bool


class SuggestedMove(TypedDict):
    type: str
    cards: list[str]
    args: NotRequired[dict[str, Any]]


class BriefEvent(TypedDict):
    id: int
    type: str
    at: str
    narration: NotRequired[str | None]
    ruleset: NotRequired[str | None]
    options: NotRequired[Options | None]
    seats: NotRequired[list[Seat]]
    dealer: NotRequired[int | None]
    seat: NotRequired[int | None]
    name: NotRequired[str | None]
    bot: NotRequired[str | None]
    sitting_out: NotRequired[bool]
    leaving: NotRequired[bool]
    away: NotRequired[bool]
    settings: NotRequired[TableSettings | None]
    text: NotRequired[str | None]
    move: NotRequired[SuggestedMove | None]
    end_reason: NotRequired[str | None]
    winners: NotRequired[list[int]]
    scores: NotRequired[list[int]]
    next_game_id: NotRequired[str | None]
    round: NotRequired[int | None]
    card_counts: NotRequired[list[int]]
    cards: NotRequired[list[str]]
    result: NotRequired[RoundResult | None]
    timed_out: NotRequired[bool]
    stand_in: NotRequired[bool]
    king: NotRequired[int | None]
    peasant: NotRequired[int | None]
    count: NotRequired[int | None]
    exchange: NotRequired[Exchange | None]
    place: NotRequired[int | None]
    folds_left: NotRequired[int | None]
    opponent_card: NotRequired[str | None]
    duel_hand: NotRequired[DuelHand | None]
    sips: NotRequired[list[int]]
    shots: NotRequired[list[int]]
    outcome: NotRequired[str | None]
    vice_king: NotRequired[int | None]
    vice_peasant: NotRequired[int | None]
    rank_order: NotRequired[list[str]]
    trump: NotRequired[str | None]
    face_up: NotRequired[list[str]]
    tricks: NotRequired[list[int]]
    card: NotRequired[str | None]
    reason: NotRequired[str | None]
    data: NotRequired[dict[str, Any]]


class Update(TypedDict):
    view: View
    events: list[BriefEvent]


class GameUpdate(TypedDict):
    game_id: str
    view: View | None
    events: list[BriefEvent]
    problem: NotRequired[str]


class CreatedSeat(TypedDict):
    seat: int
    name: str | None
    bot: str | None
    card_count: int
    score: int
    away: bool
    sitting_out: bool
    leaving: bool
    ref: str | None
    player: int | None
    handed_over: bool
    token: str | None


class CreatedGame(_GameFields):
    seats: list[CreatedSeat]
    host_token: str
    invite: str


class MyGame(Summary):
    you: int | None
    your_turn: bool


class MessageReceipt(TypedDict):
    version: int
    last_event_id: int


class FieldError(TypedDict):
    field: str
    message: str
    params: dict[str, Any]
