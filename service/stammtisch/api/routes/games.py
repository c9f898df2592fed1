from typing import Any

from flask import Response, request

from stammtisch.api import wording
from stammtisch.api.blueprint import SECRET_KEY, TABLE_KEY, Blueprint, apps, header, header_parameter, service
from stammtisch.api.callers import caller, creator
from stammtisch.api.compression import compressed
from stammtisch.api.cursors import cursor_of, place_of
from stammtisch.api.parsing import lang, request_key, secret_key
from stammtisch.api.replies import keyed_reply, no_content, reply
from stammtisch.api.routes.events import LANG
from stammtisch.api.schemas.quick_play import BOTS_AFTER_SECONDS, QuickPlayRequest, options_of
from stammtisch.api.schemas.requests import (
    EndRequest,
    HostTokenRequest,
    LobbyQuery,
    NewGame,
    RematchRequest,
    TableChange,
)
from stammtisch.games.quick_play import Wish
from stammtisch.rules import RULESETS, Ruleset
from stammtisch.rules.sentences import Language
from stammtisch.table import hosting, rematch
from stammtisch.table.replies.rulesets import RulesetList, described
from stammtisch.table.replies.types import CreatedGame, HostToken, Invite, Lobby, QuickSeat, Standings, Summary
from stammtisch.table.setting_up import Guest, NewTable
from stammtisch.words import languages

blueprint = Blueprint("games", "Open, find, run and close tables.")

_LANG = LANG | {"description": "The language of the titles and descriptions. What a game lacks in it is in English."}


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    """Null is the same as leaving a field out, also among the options."""
    return {
        name: _given(value) if isinstance(value, dict) else value for name, value in fields.items() if value is not None
    }


def _located(response: Response, game_id: str) -> Response:
    response.headers["Location"] = f"{request.script_root}/v1/games/{game_id}"
    return response


@blueprint.operation(
    "GET",
    "/rulesets",
    "listRulesets",
    access="none",
    is_listing=True,
    parameters=[_LANG],
    schema=RulesetList,
    replies="The games.",
)
def list_rulesets() -> Response:
    """List the games on offer

    Each comes with its player counts, its bots' levels, and its options with their defaults.
    """
    response = reply({"rulesets": [_in_words(rules) for rules in RULESETS.values()]})
    response.headers.update(wording.headers(lang()))
    return compressed(response)


def _in_words(rules: Ruleset[Any, Any]) -> object:
    language = languages.find(lang(), rules.id) or Language()
    return described(rules, lambda text: language.words(text, {}))


@blueprint.operation(
    "POST",
    "/games",
    "createGame",
    access="optional_app",
    body=NewGame,
    key=SECRET_KEY,
    status=201,
    schema=CreatedGame,
    replies="The game, with the tokens.",
    headers={"Location": header("The path of the game's summary.")},
    refusals=("already_seated", "game_damaged", "rate_limited", "store_unavailable"),
)
def create_game(body: dict[str, Any]) -> Response:
    """Open a table

    Keep the tokens: they are stored only as hashes, and only a repeat under the same key shows them again. The cards
    are dealt the moment the last seat is filled, which may be now.

    With an app's key as the token, the game belongs to that app. The operator may require one. A token that starts
    with `app_` must be such a key, and any other is ignored.
    """
    table = _given(body)
    table["seats"] = [Guest(**_given(seat)) for seat in table["seats"]]
    brought = {f"seats[{number}].token": guest.token for number, guest in enumerate(table["seats"])}
    apps().keys.refuse_as_tokens(brought | {"host_token": table.get("host_token")})
    key = secret_key()
    created = service().opener.create(creator(), NewTable(**table), key)
    return _located(keyed_reply(created, key, 201), created["id"])


@blueprint.operation(
    "POST",
    "/quick-play",
    "quickPlay",
    access="optional_app",
    body=QuickPlayRequest,
    key=SECRET_KEY,
    status=201,
    schema=QuickSeat,
    replies="The table, the seat and its token.",
    headers={"Location": header("The path of the game's summary.")},
    refusals=("already_seated", "game_damaged", "rate_limited", "store_unavailable"),
)
def quick_play(body: dict[str, Any]) -> Response:
    """Play with whoever else wants to

    Callers who ask for the same ruleset, preset and size fill one table before another is opened. It is public and
    has no host. Its clock is 30 seconds, `away_after` is 2, and bots move at a human pace.

    When its opener's `bots_after_seconds` have passed, `steady` bots take the seats that are open or away. Its asked
    rematch does the same after a minute. A waiting table is deleted once everybody has left.

    Every request counts as opening a game, for the limits and where only apps may open one. With an app's key as the
    token, callers meet only that app's others, at tables that belong to it and are not public.
    """
    apps().keys.refuse_as_tokens({"token": body.get("token")})
    seconds, key = body.get("bots_after_seconds"), secret_key()
    wish = Wish(
        ruleset=body["ruleset"],
        options=options_of(body) or {},
        seats=body.get("seats") or RULESETS[body["ruleset"]].usual_players,
        guest=Guest(body["name"], ref=body.get("ref"), entropy=body.get("entropy")),
        bots_after_seconds=BOTS_AFTER_SECONDS if seconds is None else seconds,
    )
    seated = service().quick_play.seat(creator(), wish, body.get("token"), key)
    return _located(keyed_reply(seated, key, 201), seated["game_id"])


@blueprint.operation(
    "GET",
    "/games",
    "listGames",
    access="none",
    query=LobbyQuery,
    is_listing=True,
    schema=Lobby,
    replies="A page of the lobby.",
    refusals=("rate_limited", "store_unavailable"),
)
def list_games(query: dict[str, Any]) -> Response:
    """List public tables

    Those that wait with an open seat, or with `status=playing` those that can be watched. A page can be short, or
    empty, and still have a `next_cursor`.
    """
    before, status = place_of(query.get("cursor")), query.get("status", "waiting")
    games, last = service().lobby.page(
        caller(), before, query["limit"], status, query.get("online", False), query.get("ruleset")
    )
    return compressed(reply(Lobby(games=games, next_cursor=cursor_of(last))))


@blueprint.operation("GET", "/games/<game_id>", "getGame", access="optional", schema=Summary, replies="The summary.")
def get_game(game_id: str) -> Response:
    """Get a game's summary

    It holds no cards, and is the same for every caller.
    """
    return reply(service().reader.summary(game_id, caller()))


@blueprint.operation(
    "GET", "/games/<game_id>/standings", "getStandings", access="optional", schema=Standings, replies="The standings."
)
def get_standings(game_id: str) -> Response:
    """Get the standings

    Points belong to players, so one who has gone keeps a row, and can win. Whoever goes before any round counts for
    them leaves none.
    """
    return reply(service().reader.standings(game_id, caller()))


@blueprint.host_operation(
    "PATCH",
    "/games/<game_id>",
    "changeTable",
    body=TableChange,
    replies="The game as it now stands.",
    refusals=("game_already_started",),
)
def change_table(body: dict[str, Any], query: dict[str, Any], game_id: str) -> Response:
    """Pause, or change a table's settings

    For the host. In a pause nobody is on turn, bots and clocks stand still, and talk goes on. Only a game in play
    can be paused.
    """
    key, wanted = request_key(), hosting.TableChange(**_given(body))
    return keyed_reply(service().referee.change_table(game_id, caller(), wanted, query.get("version"), key), key)


@blueprint.operation(
    "POST",
    "/games/<game_id>/invite",
    "replaceInvite",
    access="token",
    key=SECRET_KEY,
    schema=Invite,
    replies="The new invite.",
    refusals=("forbidden",),
)
def replace_invite(game_id: str) -> Response:
    """Replace the invite

    For the host. The old one stops working, and those who are seated stay. Do this before you remove a player who
    should not come back.
    """
    key = secret_key()
    return keyed_reply(service().referee.replace_invite(game_id, caller(), key), key)


@blueprint.operation(
    "POST",
    "/games/<game_id>/host-token",
    "replaceHostToken",
    access="token",
    body=HostTokenRequest,
    body_required=False,
    key=SECRET_KEY,
    schema=HostToken,
    replies="The new token.",
    refusals=("forbidden",),
)
def replace_host_token(body: dict[str, Any], game_id: str) -> Response:
    """Replace the host's token

    For the host's token alone, which stops working at once. If that is a player's key, it keeps its seat.
    """
    key = secret_key()
    apps().keys.refuse_as_tokens(body)
    return keyed_reply(service().referee.replace_host_token(game_id, caller(), body.get("host_token"), key), key)


@blueprint.operation(
    "DELETE",
    "/games/<game_id>",
    "deleteGame",
    access="token",
    parameters=[header_parameter("Idempotency-Key", "Allowed, but a game's keys go with it: a repeat is a 404.")],
    status=204,
    replies="The game is gone.",
    refusals=("forbidden",),
)
def delete_game(game_id: str) -> Response:
    """Delete a game

    For the host's token alone. The game's events and record go with it, and its streams close. A damaged game can
    be deleted too, as long as what is left of it names that token. An app's webhook still gets the events that it is
    owed, and then `game_deleted`.
    """
    service().referee.delete(game_id, caller())
    return no_content()


@blueprint.host_operation(
    "POST",
    "/games/<game_id>/start",
    "startGame",
    replies="The game, now in play.",
    refusals=("not_enough_players", "game_already_started"),
)
def start_game(query: dict[str, Any], game_id: str) -> Response:
    """Start with those present

    For the host. The seats that are open or away are dropped and the others renumbered in order, so read `you` from
    the view again.
    """
    key = request_key()
    return keyed_reply(service().referee.start(game_id, caller(), query.get("version"), key), key)


@blueprint.host_operation(
    "POST",
    "/games/<game_id>/end",
    "endGame",
    body=EndRequest,
    body_required=False,
    replies="The game, finished or in its last round.",
)
def end_game(body: dict[str, Any], query: dict[str, Any], game_id: str) -> Response:
    """End a game, now or after this round

    For the host. The unfinished round does not count, and the best in the standings wins. With no round finished,
    nobody wins.

    With `after_round` the round in play is finished and counts, and the game is then `completed`. Between rounds
    that is at once.
    """
    key, after_round = request_key(), bool(body.get("after_round"))
    return keyed_reply(service().referee.end(game_id, caller(), query.get("version"), key, after_round), key)


@blueprint.operation(
    "POST",
    "/games/<game_id>/rematch",
    "createRematch",
    access="token",
    body=RematchRequest,
    body_required=False,
    key=TABLE_KEY,
    status=201,
    schema=Summary,
    replies="The rematch, whether this request opened it or an earlier one.",
    refusals=("forbidden", "game_not_finished"),
)
def create_rematch(body: dict[str, Any], game_id: str) -> Response:
    """Open a rematch

    For any player or the host, but with `rematches: false` only the host's token opens one. The new game has the same
    seats, options, tokens and invite, but no seed. A game has one rematch, and the others find it as `next_game_id`.
    If that game is gone, asking again opens another.

    With `ask` it waits until the other people have answered: by asking for it too, by coming back from `away` in
    the new game, or by leaving it. Its first dealer is then the seat after this game's first.
    """
    key = request_key()
    return keyed_reply(service().opener.rematch(game_id, caller(), key, rematch.Wish(**_given(body))), key, 201)
