"""What a check reads of the service's replies. What it only compares stays plain JSON."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

Json = dict[str, Any]
SeatNumber = Annotated[int, Meta(ge=0)]
Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Fairness(Struct):
    commitment: Hex
    entropy: list[str]
    secret: Hex | None


class ToldSeat(Struct):
    name: str | None
    bot: str | None
    score: int
    away: bool = False
    player: int | None = None


class Summary(Struct):
    id: str
    ruleset: str
    options: Json
    last_event_id: int
    round: int
    seats: list[ToldSeat]
    winners: list[int]
    end_reason: str | None
    away_after: int | None = None
    seeded: bool = False


class RecordPage(Struct):
    id: str
    ruleset: str
    options: Json
    seats: list[ToldSeat]
    rounds: list[Json]
    next_cursor: str | None


class EventPage(Struct):
    events: list[Json]


class Standings(Struct):
    players: list[Json]


class ToldPlayer(Struct):
    player: int
    name: str


class ToldData(Struct):
    """The defaults are for a service of an earlier release, which sends none of it."""

    asked: bool | None = None
    shuffle_seats: bool = False
    player: int | None = None
    returning: bool = False
    by: SeatNumber | None = None
    handed_over: bool = False
    substitute: ToldPlayer | None = None
    changed: list[str] = []
    away_after: int | None = None
    options: Json = {}
    players: list[Json] = []


class ToldEvent(Struct):
    """The fields by which a replay is steered, and in `fields` all that are not blank."""

    id: int
    version: int
    type: str
    seat: SeatNumber | None = None
    cards: list[str] = []
    name: str | None = None
    bot: str | None = None
    away: bool = False
    ruleset: str | None = None
    seats: list[ToldSeat] = []
    options: Json = {}
    dealer: SeatNumber | None = None
    card_counts: list[int] = []
    end_reason: str | None = None
    timed_out: bool = False
    stand_in: bool = False
    winners: list[int] = []
    data: ToldData = field(default_factory=ToldData)
    fields: Json = {}

    @property
    def args(self) -> Json:
        data = self.fields.get("data")
        return args if isinstance(data, dict) and isinstance(args := data.get("args"), dict) else {}


def is_blank(value: object) -> bool:
    return value is None or value is False or value in ([], {})
