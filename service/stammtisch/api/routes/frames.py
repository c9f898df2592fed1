from flask import Response

from stammtisch.api import wording
from stammtisch.api.blueprint import service
from stammtisch.api.callers import caller
from stammtisch.api.compression import compressed
from stammtisch.api.parsing import lang
from stammtisch.api.replies import reply
from stammtisch.api.routes.events import LANG, blueprint
from stammtisch.games import round_frames
from stammtisch.table.replies.types import Replay


@blueprint.operation(
    "GET",
    "/games/<game_id>/record/<int:round>/frames",
    "getFrames",
    access="optional",
    parameters=[LANG],
    schema=Replay,
    replies="The round's frames, in order.",
    refusals=("round_not_found",),
)
def get_frames(game_id: str, round: int) -> Response:
    """Replay a finished round

    With open hands, and the same for every caller. The first frame is the deal, with any exchange that needs no move.
    There is one more for each move. Each has its events, and the table as it stood after them, so a replay needs no
    rules. The last stops at `round_ended`, when the cards are gathered in, and has nothing of the duel or deal that
    followed. A round that is live or was cut short has no frames. The reply is compressed for a client that accepts
    gzip.
    """
    response = reply(round_frames.read(service().repository, game_id, caller(), round, lang()))
    response.headers.update(wording.headers(lang()))
    return compressed(response)
