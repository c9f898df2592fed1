"""Every error code, with its status and meaning. Codes are never renamed or reused."""

from stammtisch.rules import RULESETS
from stammtisch.rules.moves import COMMON_REFUSALS
from stammtisch.table.players import MOST_PLAYERS

BROKEN_RULE = 409


def _rule_codes() -> dict[str, str]:
    meanings = {code: [meaning] for code, meaning in COMMON_REFUSALS.items()}
    for rules in RULESETS.values():
        for code, meaning in rules.refusals.items():
            meanings.setdefault(code, []).append(f"{rules.title}: {meaning[:1].lower()}{meaning[1:]}")
    return {code: " ".join(parts) for code, parts in meanings.items()}


CODES: dict[str, tuple[int, str]] = {
    "malformed_json": (400, "The body is not JSON, names a field twice, or is nested too deeply."),
    "bad_request": (400, "The request is not valid HTTP."),
    "token_required": (401, "This needs an `Authorization: Bearer` token."),
    "bad_token": (401, "The token does not open this game: it is wrong, or was replaced or removed."),
    "forbidden": (403, "The token is valid, but for the wrong role."),
    "invite_required": (403, "The table is private, and the invite is missing or wrong."),
    "hints_off": (403, "The table was opened with `hints: false`."),
    "not_found": (404, "There is no such route."),
    "game_not_found": (404, "There is no such game: the id is wrong, or the game expired or was deleted."),
    "seat_not_found": (404, "The table has no seat with this number."),
    "round_not_found": (404, "The game has finished no round with this number."),
    "not_verifiable": (404, "The game has a `seed` or `deals`, or was restored, so its cards prove nothing."),
    "method_not_allowed": (405, "The route does not take this method. `Allow` lists those that it does."),
    "stale_version": (409, "The request names a `version` that is not the game's."),
    "game_not_in_play": (409, "The game has not started, or is over."),
    "game_paused": (409, "The game is paused."),
    "not_your_turn": (409, "Another seat is on turn."),
    "handed_over": (409, "The seat was handed over, and its new token plays from the next deal."),
    "game_full": (409, "No seat is open, or the last round has been called."),
    "already_seated": (409, "This key, token or `ref` has another seat at the table."),
    "too_many_players": (409, f"The table has had {MOST_PLAYERS:,} players. Only those can still come back."),
    "seat_taken": (409, "The seat asked for is not open."),
    "seat_empty": (409, "Nobody is in that seat."),
    "game_already_started": (409, "The cards have been dealt."),
    "not_enough_players": (409, "Too few are seated for this ruleset."),
    "game_not_finished": (409, "A rematch needs a finished game."),
    "too_many_messages": (409, "The speaker has used all their messages for this game."),
    "cursor_ahead": (409, "The cursor is past the log's end: the store has lost events. Read the view again."),
    "game_damaged": (409, "The stored game is damaged, so repeating will not help. Its host may still delete it."),
    "ruleset_missing": (409, "The game's ruleset is not installed. The game is kept, and its host may delete it."),
    "body_too_large": (413, "The body is over 64 KiB."),
    "uri_too_long": (414, "The request line is too long."),
    "invalid_request": (422, "A field, parameter or header is wrong. `errors` names each one."),
    "rate_limited": (429, "A limit was reached. Wait for the seconds in `Retry-After`."),
    "headers_too_large": (431, "The request has too many headers, or one that is too long."),
    "internal_error": (500, "A fault in the service. Report it with the reply's `X-Request-ID`."),
    "store_unavailable": (503, "Redis did not confirm the request. Repeat it under its `Idempotency-Key`."),
}
RULE_CODES = {code: meaning for code, meaning in _rule_codes().items() if code not in CODES}
CODES |= {code: (BROKEN_RULE, meaning) for code, meaning in RULE_CODES.items()}

TURN_CODES = ("stale_version", "game_not_in_play", "game_paused", "handed_over", "not_your_turn")
