"""Which request can follow from which reply. A link cannot carry a token, so its description names the one to send."""

from stammtisch.api.blueprint import Doc

_SAME_GAME = "$request.path.game_id"
_THIS_GAME = "$response.body#/id"
_QUICK_GAME = "$response.body#/game_id"


def link(description: str, game_id: str = _SAME_GAME, body: str | None = None, **parameters: str) -> Doc:
    """`body` is one expression: openapi-generator rejects a document with an object there."""
    found: Doc = {"description": description, "parameters": {"game_id": game_id, **parameters}}
    return found if body is None else found | {"requestBody": body}


_LAST_EVENT = "$response.body#/last_event_id"
FIRST_LEGAL_MOVE = "$response.body#/legal_moves/0"

# By operation: the operations that can follow its success.
LINKS: dict[str, dict[str, Doc]] = {
    "createGame": {
        "getGame": link("Read the summary.", _THIS_GAME),
        "getView": link("Look at the table, with a seat's token.", _THIS_GAME),
        "getHint": link("Ask for a move, with the token of the seat on turn.", _THIS_GAME),
        "joinGame": link("Take an open seat, with the `invite`.", _THIS_GAME),
        "listEvents": link("Read the events.", _THIS_GAME),
        "streamEvents": link("Follow the events.", _THIS_GAME),
        "streamViews": link("Follow the game, with a seat's token.", _THIS_GAME),
        "sendMessage": link("Talk, with any token of the game.", _THIS_GAME),
        "getPresence": link("See who is online.", _THIS_GAME),
        "changeTable": link("Pause or change the table, with the host's token.", _THIS_GAME),
        "replaceInvite": link("Replace the invite, with the host's token.", _THIS_GAME),
        "startGame": link("Start early, with the host's token.", _THIS_GAME),
        "endGame": link("End the game, with the host's token.", _THIS_GAME),
        "getStandings": link("Read the standings.", _THIS_GAME),
        "deleteGame": link("Delete the game, with the host's token.", _THIS_GAME),
    },
    "quickPlay": {
        "getView": link("Wait for the deal, with the seat's token.", _QUICK_GAME),
        "streamViews": link("Follow the game, with the seat's token.", _QUICK_GAME),
        "vacateSeat": link("Leave again.", _QUICK_GAME, seat="$response.body#/seat"),
    },
    "listGames": {"joinGame": link("Join the newest table.", "$response.body#/games/0/id")},
    "joinGame": {
        "getView": link("Look at the table, with the new token."),
        "changeSeat": link("Step away, or change your name.", seat="$response.body#/seat"),
        "vacateSeat": link("Leave again.", seat="$response.body#/seat"),
        "replaceToken": link("Replace the seat's token.", seat="$response.body#/seat"),
    },
    "startGame": {"getView": link("Look at the deal, with a seat's token.")},
    "getView": {
        "makeMove": link("On your turn, send any of the legal moves.", body=FIRST_LEGAL_MOVE),
        "getHint": link("On your turn, ask for a move."),
        "listEvents": link("Read what has happened since this view.", after_id=_LAST_EVENT),
        "streamEvents": link("Follow the game from this view.", after_id=_LAST_EVENT),
    },
    "getHint": {"makeMove": link("Send the hint as it stands.", body="$response.body")},
    "makeMove": {"getView": link("Wait for your next turn."), "getRecord": link("Read the finished rounds.")},
    "endGame": {"createRematch": link("Play again."), "getRecord": link("Read the finished rounds.")},
    "getRecord": {"getFrames": link("Replay the page's first round.", round="$response.body#/rounds/0/round")},
    "createRematch": {"getView": link("Look at the new game, with the same token.", _THIS_GAME)},
}


def add_links(operations: dict[str, Doc]) -> None:
    for source, links in LINKS.items():
        success = next(iter(operations[source]["responses"].values()))
        success["links"] = {target: {"operationId": target, **found} for target, found in links.items()}
