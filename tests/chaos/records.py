"""What the clients of one game sent and were told, and what the service holds in the end."""

from dataclasses import dataclass, field

ONE_GAME, NAMED, OWN = "one game", "named games", "a key's games"


@dataclass
class Answer:
    status: int
    version: int | None = None
    replayed: bool = False
    code: str | None = None
    event_id: int | None = None
    given: tuple = ()  # the game's id and the tokens in it

    @classmethod
    def of(cls, response):
        body = response.json() if response.content else {}
        given = [body.get(name) for name in ("id", "game_id", "host_token", "invite", "token")]
        given += [seat.get("token") for seat in body.get("seats", [])]
        return cls(
            response.status_code,
            body.get("version"),
            "Idempotent-Replayed" in response.headers,
            body.get("code"),
            body.get("last_event_id"),
            tuple(filter(None, given)),
        )


@dataclass
class SentMove:
    """One move under one key. It has more answers than one if it was sent twice at once, or one was thrown away."""

    seat: int
    type: str
    cards: list[str]
    version: int  # of the view that it was chosen from
    answers: list[Answer] = field(default_factory=list)

    @property
    def acknowledged(self):
        return any(answer.status == 200 for answer in self.answers)


@dataclass
class SentWrite:
    """Any other write, under one key. Its answers are in the order in which they came."""

    kind: str
    event: dict | None  # fields of the one event that it is to cause. Deleting causes none
    version: int | None = None  # sent as `?version=`
    answers: list[Answer] = field(default_factory=list)
    marks_repeats: bool = True  # with `Idempotent-Replayed`
    further: list[dict] = field(default_factory=list)  # events that the service is to add in time

    @property
    def acknowledged(self):
        return any(answer.status < 300 for answer in self.answers)


@dataclass
class TriedToken:
    """Whom a token should open the game for, and whom it did: a seat, None for the host, or a refusal's code."""

    expected: int | str | None
    found: int | str | None


@dataclass
class Watch:
    """The messages about one game that a stream of views brought, by connection."""

    stream: str
    viewer: int | None = None
    connections: list[list[dict]] = field(default_factory=list)
    is_owed_the_end: bool = True

    @property
    def has_the_end(self):
        view = next((connection[-1]["view"] for connection in reversed(self.connections) if connection), None)
        return bool(view) and view["status"] == "finished"


@dataclass
class Record:
    """`streams` and `logs` are by viewer: a seat, or None for a spectator."""

    id: str = "(not yet created)"
    ruleset: str = ""
    hosted: bool = False  # opened for its changes of seat, and not to be played out
    opened_by_app: bool = False
    seats: list[str | None] = field(default_factory=list)  # the names that the writes should have left
    settings: dict = field(default_factory=dict)  # likewise, fields of the view
    players: list[str] | None = None  # likewise, the people in the standings, where that is known
    quick: bool = False
    moves: list[SentMove] = field(default_factory=list)
    writes: list[SentWrite] = field(default_factory=list)
    tokens: list[TriedToken] = field(default_factory=list)
    streams: dict[int | None, list[dict]] = field(default_factory=dict)
    cursors_ahead: int = 0
    watched: bool = False  # on streams of views, which older releases lack
    watches: list[Watch] = field(default_factory=list)
    views: dict[tuple[int | None, int], dict] = field(default_factory=dict)  # of requests, by viewer and last event
    logs: dict[int | None, list[dict]] = field(default_factory=dict)
    final_view: dict | None = None
    standings: list[dict] = field(default_factory=list)
    key_listings: list[tuple[list, list]] = field(default_factory=list)  # the games that a key should list, and does
    surprises: list[str] = field(default_factory=list)

    @property
    def deleted(self):
        return any(write.event is None for write in self.writes)
