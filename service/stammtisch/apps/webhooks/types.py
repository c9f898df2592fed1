"""The body of a webhook, and the types of event that it can hold."""

from typing import Annotated, TypedDict

from stammtisch.rules.fields import about
from stammtisch.table.replies.types import Moment, SeenEvent, Standing


class SeatRef(TypedDict):
    """A seat, and who the app says is in it."""

    seat: Annotated[int, about("The seat's number.")]
    ref: Annotated[str | None, about("The app's own id for its player.")]


class GameEvents(TypedDict):
    """Some events of one game."""

    game_id: Annotated[str, about("The game's id.")]
    ref: Annotated[str | None, about("The app's own id for the table.")]
    restored_at: Annotated[
        Moment | None,
        about("When the game last came back from a backup before these events. Ids are used again under a new value."),
    ]
    seats: Annotated[list[SeatRef], about("Every seat, as it was when this was first sent.")]
    events: Annotated[list[SeenEvent], about("The events that follow the last delivered, as a spectator sees them.")]
    standings: Annotated[
        list[Standing],
        about("All of them, with refs, if `events` has `game_ended` or `game_deleted`. Otherwise empty."),
    ]


class Webhook(TypedDict):
    """What is posted to an app."""

    type: Annotated[str, about("`game.events`. More may be added.")]
    timestamp: Annotated[Moment, about("When the last of its events happened.")]
    data: Annotated[GameEvents, about("What happened.")]
