"""What callers send: bodies and query strings."""

import re
from collections.abc import Collection
from typing import Any, cast

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from stammtisch.api.schemas.fields import (
    BROKEN_UNICODE,
    LARGEST_ID,
    ArgsField,
    CardField,
    Choice,
    StrictBoolean,
    about,
    matching,
    optional,
    typed_text,
    whole_number,
)
from stammtisch.api.schemas.options import OptionsField
from stammtisch.bots import LEVELS
from stammtisch.games.lists import STATUSES
from stammtisch.games.streaming.of_games import MOST_GAMES
from stammtisch.rules import RULESETS, stacking
from stammtisch.rules.cards import DECK
from stammtisch.rules.rounds import LAST_ROUND
from stammtisch.rules.ruleset import MOST_SEATS, Ruleset
from stammtisch.rules.sentences import Sentence
from stammtisch.table import forms
from stammtisch.table.access import PLAYER_KEY_PREFIX, SHORTEST_PLAYER_KEY, is_player_key
from stammtisch.table.fairness import MOST_ENTROPY
from stammtisch.table.hosting import foreign_options
from stammtisch.table.replies.types import ARGS, MOVE_TYPES, listed

Data = dict[str, Any]

LONGEST_NAME = 60
LONGEST_OPAQUE = 128
LONGEST_MESSAGE = 500
LONGEST_WAIT = 60
LONGEST_CLOCK = 604_800
LONGEST_BOT_DELAY = 60_000
MOST_CARDS = 104
_SHUFFLE = "Draw the seats at the first deal, from the game's secret and entropy. Read `you` from the view afterwards."


class Request(Schema):
    """Unlike a reply, it may hold no unknown field."""


def move_type(allowed: Collection[str]) -> fields.String:
    """Not an enum in the document, so that a legal move from a reply fits as it stands."""

    def check(type: str) -> None:
        if type not in allowed:
            raise ValidationError(Sentence("Must be one of: {choices}.", choices=list(allowed)))

    return fields.String(required=True, validate=check, **about(f"One of {listed(allowed)}."))


def _is_unicode(text: str) -> None:
    if BROKEN_UNICODE.search(text):
        raise ValidationError("Must not contain broken Unicode.")


class Move(Request):
    """A move. Any of a view's `legal_moves`, or a hint, can be sent as it stands."""

    # Its game holds it to the types, cards and args that it knows, so no other that is installed makes a difference.
    type = fields.String(required=True, validate=_is_unicode, **about(f"One of {MOVE_TYPES}."))
    cards = fields.List(
        CardField(), validate=validate.Length(max=MOST_CARDS), **optional("Its cards, if it takes any, as `play` does.")
    )
    version = whole_number(0, LARGEST_ID, **optional("Make the move only if the game is still at this version."))
    args = ArgsField(**optional(ARGS, additionalProperties=True))

    def load(self, data: Any, **more: Any) -> Any:
        """Most moves are legal moves sent back as they came, and those have no need of marshmallow."""
        match data:
            case {"type": str(kind), "cards": list(cards), "version": version} if (
                type(self) is Move
                and len(data) == 3
                and kind.isascii()
                and len(cards) <= MOST_CARDS
                and all(map(DECK.__contains__, cards))
                and type(version) is int
                and 0 <= version <= LARGEST_ID
            ):
                return data
        return super().load(data, **more)

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        """The game will not be asked, so what no game takes is named here too."""
        faults, games = cast(dict[str, Any], error.messages), RULESETS.values()
        kind, cards = (data.get("type"), data.get("cards")) if isinstance(data, dict) else (None, None)
        if isinstance(kind, str) and not any(kind in rules.moves for rules in games):
            faults.setdefault("type", [forms.one_of(list(dict.fromkeys(m for rules in games for m in rules.moves)))])
        for place, card in enumerate(cards if isinstance(cards, list) and len(cards) <= MOST_CARDS else ()):
            if isinstance(card, str) and not any(forms.card_of(rules, card) for rules in games):
                faults.setdefault("cards", {}).setdefault(place, [forms.NOT_A_CARD])


def opaque(**described: Any) -> fields.String:
    """Text that no person reads, so any will do that has a UTF-8 form."""
    return fields.String(validate=[validate.Length(1, LONGEST_OPAQUE), _is_unicode], **described)


def any_token(**described: Any) -> fields.String:
    return matching("[A-Za-z0-9._~+/=-]{22,256}", "Must be 22 to 256 random letters, digits or ._~+/=-", **described)


def own_token(**described: Any) -> fields.String:
    """One that only looks like a player's key would open its table, and be missing from that player's games."""

    def check(token: str) -> None:
        if token.startswith(PLAYER_KEY_PREFIX) and not is_player_key(token):
            raise ValidationError(
                Sentence("A player's key has at least {least} characters.", least=SHORTEST_PLAYER_KEY)
            )

    field = any_token(**described)
    field.validators.append(check)
    return field


class _Guest(Request):
    name = typed_text(LONGEST_NAME, **optional("The player's name, in any script. It is kept as typed."))
    bot = Choice("BotLevel", "How well a bot plays.", LEVELS, **optional("The level of a bot for this seat."))
    ref = opaque(**optional("For an app: its own id for this player. Only that app sees it."))

    @validates_schema
    def _refers_to_somebody(self, data: Data, **_: Any) -> None:
        if data.get("ref") and not data.get("name") and not data.get("bot"):
            raise ValidationError("An open seat has nobody to refer to. Give it when the seat is taken.", "ref")


class NewSeat(_Guest):
    """A `name` seats a person, a `bot` plays itself, and `{}` stays open."""

    token = own_token(**optional("For a person: their player's key, or another long random token of their own."))
    away = StrictBoolean(**optional("For a person: the table waits until they check in, by sending `away: false`."))

    @validates_schema
    def _only_for_a_person(self, data: Data, **_: Any) -> None:
        given = [field for field in ("token", "away") if data.get(field)]
        if given and (data.get("bot") or not data.get("name")):
            raise ValidationError(
                {field: ["This is for a person: give the seat a name, and no bot."] for field in given}
            )


def seats_fault(rules: Ruleset[Any, Any]) -> Sentence:
    least, most = rules.min_players, rules.max_players
    if least == most:
        return Sentence("{game} takes {count} seats.", game=rules.title, count=most)
    return Sentence("{game} takes {least} to {most} seats.", game=rules.title, least=least, most=most)


class NewGame(Request):
    """A table to open."""

    ruleset = Choice("RulesetId", "A game on offer.", RULESETS, required=True, **about("The game to play."))
    options = OptionsField(**optional("House rules. Those left out take their defaults."))
    seats = fields.List(
        fields.Nested(NewSeat),
        required=True,
        validate=validate.Length(1, MOST_SEATS),
        **about("The seats, clockwise from seat 0, as many as the ruleset takes. Play begins once none is open."),
    )
    public = StrictBoolean(**optional("List the table in the lobby, and let anyone join without the invite."))
    turn_seconds = whole_number(1, LONGEST_CLOCK, **optional("The turn clock. Without it, players may take for ever."))
    bot_delay_ms = whole_number(0, LONGEST_BOT_DELAY, **optional("A bot's least time over a move. Default: 0."))
    seed = typed_text(256, **optional("For tests: the same seed gives the same deals. Refused with `public`."))
    deals = fields.List(
        fields.List(fields.List(CardField())),
        validate=validate.Length(max=LAST_ROUND),
        **optional(
            "For tests: by round and then by seat, cards that the hand is dealt, before any that are shuffled. The "
            "game is then `seeded`, and cannot start early. Refused with `public` or `drop_in`."
        ),
    )
    away_after = whole_number(
        1, 10, **optional("With `turn_seconds`: mark a person away whose clock runs out so many times in a row.")
    )
    shared_host = StrictBoolean(
        **optional(
            "Let every seated person do what the host may, except delete the game or replace the host's token. "
            "Refused with `public`."
        )
    )
    ref = opaque(**optional("For an app: its own id for this table, such as a channel. Only that app sees it."))
    host_token = own_token(**optional("Your player's key, or another long random token, to be the host's token."))
    title = typed_text(LONGEST_NAME, **optional("A name for the table, in lobbies and lists. It is kept as typed."))
    hints = StrictBoolean(**optional("With false, no hints are given. Bots and stand-ins play as ever."))
    rematches = StrictBoolean(**optional("With false, only the host's own token or the app may open a rematch."))
    shuffle_seats = StrictBoolean(**optional(_SHUFFLE))

    @validates_schema(skip_on_field_errors=False, pass_original=True)
    def _deals_its_own_cards(self, data: Data, sent: Data, **_: Any) -> None:
        # What was refused is missing from `data`, and the cards after it would be named by the wrong place.
        if "ruleset" not in data or not data.get("deals") or _shape(data["deals"]) != _shape(sent["deals"]):
            return
        faults, rules = dict[str, Any](), RULESETS[data["ruleset"]]
        for round, hands in enumerate(data["deals"]):
            for seat, hand in enumerate(hands):
                hand[:] = [forms.card_of(rules, card) for card in hand]
                faults |= {
                    f"deals[{round}][{seat}][{n}]": [forms.not_a_card(rules)] for n, c in enumerate(hand) if not c
                }
        if faults:
            raise ValidationError(faults)

    @validates_schema
    def _fits_the_ruleset(self, data: Data, **_: Any) -> None:
        rules, faults = RULESETS[data["ruleset"]], dict[str, Any]()
        if not rules.min_players <= len(data["seats"]) <= rules.max_players:
            faults["seats"] = [seats_fault(rules)]
        options = {name: value for name, value in (data.get("options") or {}).items() if value is not None}
        if foreign := foreign_options(rules, options):
            faults["options"] = foreign
        for chosen in ("seed", "deals"):
            if data.get("public") and data.get(chosen) is not None:
                faults[chosen] = ["A public game cannot be seeded: its host would know every card."]
        if data.get("public") and data.get("shared_host"):
            faults["shared_host"] = ["A public table cannot have one: any stranger could sit down and run it."]
        if data.get("away_after") and not data.get("turn_seconds"):
            faults["away_after"] = ["It counts clocks that run out, so it needs turn_seconds."]
        if faults := faults or _faults_in_play(rules, data):
            raise ValidationError(faults)


def _shape(value: object, depth: int = 3) -> object:
    return [_shape(item, depth - 1) for item in value] if depth and isinstance(value, list) else None


def _faults_in_play(rules: Ruleset[Any, Any], game: Data) -> dict[str, list[str]]:
    """Those that only the rules can find, once the seats and options are sound."""
    options = {name: value for name, value in (game.get("options") or {}).items() if value is not None}
    state = rules.set_up(len(game["seats"]), options)
    if all(seat.get("bot") for seat in game["seats"]) and rules.is_endless(state):
        return {"seats": ["Bots never get bored: a game with no set length needs a person or an open seat."]}
    if game.get("deals") is None:
        return {}
    if not all(card for hands in game["deals"] for hand in hands for card in hand):
        return {}  # Those are named already.
    return {place: [fault] for place, fault in stacking.faults(rules, state, game["deals"]).items()}


class Join(_Guest):
    """A person who sits down, or a bot that the host seats. It needs a `name` or a `bot`."""

    invite = fields.String(validate=validate.Length(max=256), **optional("The invite of a private table."))
    seat = whole_number(
        0, MOST_SEATS - 1, **optional("The seat wanted. Default: the first open one, or with `drop_in` a new one.")
    )
    token = any_token(
        **optional(
            "Your player's key, or another long random token of your own. A repeat of this request then finds the same "
            "seat. With the token that you had when you went, you are that player again."
        )
    )
    entropy = opaque(
        **optional(
            "Random text of your own, which goes into every deal. It is public. It is ignored after the first deal, "
            f"past the game's {MOST_ENTROPY}th, and in a seeded game."
        )
    )

    @validates_schema
    def _names_somebody(self, data: Data, **_: Any) -> None:
        if not data.get("name") and not data.get("bot"):
            raise ValidationError("Give a name, or as the host a bot.", "name")
        if data.get("bot") and data.get("token"):
            raise ValidationError("A bot has no token.", "token")


class TableChange(Request):
    """What to change about a table. All that is left out stays."""

    paused = StrictBoolean(**optional("Pause the game, or resume it. The clock then starts afresh."))
    turn_seconds = whole_number(0, LONGEST_CLOCK, **optional("A new turn clock, which starts afresh. 0 removes it."))
    bot_delay_ms = whole_number(0, LONGEST_BOT_DELAY, **optional("A bot's least time over a move."))
    public = StrictBoolean(**optional("List the table, or stop. Not for one that is seeded or has a `shared_host`."))
    title = typed_text(
        LONGEST_NAME, may_be_empty=True, **optional("A new name for the table. An empty one removes it.")
    )
    away_after = whole_number(0, 10, **optional("As when creating. 0 removes it."))
    options = OptionsField(**optional("While waiting: other house rules. Those left out take their defaults."))


class SeatChange(Request):
    """What to change about a seat. All that is left out stays."""

    name = typed_text(LONGEST_NAME, **optional("A new name, in any script. It is kept as typed."))
    away = StrictBoolean(**optional("Step away, so that the `steady` bot stands in, or come back."))


class TokenRequest(Request):
    """Who gets the seat. With a `name`, or another `ref`, it is a substitute, who takes over at the next deal."""

    ref = opaque(
        **optional("For the game's app: its own id for that person. Default: the seat's, if it is a person's.")
    )
    name = typed_text(LONGEST_NAME, **optional("A substitute's name. Leave it out if the seat keeps its player."))
    token = own_token(**optional("A player's key, or another long random token, in place of one that is made up."))


class HostTokenRequest(Request):
    """The host's next token."""

    host_token = own_token(**optional("A player's key, or another long random token, in place of one that is made up."))


class KeyRequest(Request):
    """A player's next key."""

    key = matching(
        "player_[A-Za-z0-9._~+/=-]{25,249}",
        "Must be a player's key: player_ and then 25 to 249 random letters, digits or ._~+/=-",
        required=True,
        **about("The new key. Make it up at random."),
    )


class EndRequest(Request):
    """How to end a game."""

    after_round = StrictBoolean(**optional("Call the last round: the one in play is finished, and counts."))


class RematchRequest(Request):
    """How to open a rematch."""

    ask = StrictBoolean(**optional("Wait for the other people, who are `away` until they answer."))
    shuffle_seats = StrictBoolean(**optional(_SHUFFLE))
    options = OptionsField(**optional("With `ask`: other house rules. Those left out take their defaults."))

    @validates_schema
    def _others_must_agree(self, data: Data, **_: Any) -> None:
        if data.get("options") is not None and not data.get("ask"):
            raise ValidationError("The others must agree to other house rules, so this needs ask.", "options")


class Message(Request):
    """Table talk. Everybody hears it."""

    text = typed_text(LONGEST_MESSAGE, "\t\r\n", required=True, **about("What is said. It is kept as typed."))
    move = fields.Nested(Move, **optional("A move to suggest. Only its form is checked."))


def _wait(news: str) -> fields.Float:
    return fields.Float(
        validate=validate.Range(0, LONGEST_WAIT), **about(f"Hold the reply for up to this many seconds, until {news}.")
    )


def _event_id(description: str) -> fields.Integer:
    return fields.Integer(validate=validate.Range(0, LARGEST_ID), **about(description))


def _limit(what: str, default: int, most: int) -> fields.Integer:
    return fields.Integer(
        load_default=default, validate=validate.Range(1, most), **about(f"The most {what} to return.")
    )


def _cursor(pattern: str) -> fields.String:
    not_ours = "Must be a `next_cursor` from an earlier page."
    return matching(pattern, not_ours, **about("The `next_cursor` of the page before."))


class VersionQuery(Request):
    version = _event_id("Do it only if the game is still at this version, so that an outdated screen does no harm.")


class ViewQuery(Request):
    wait = _wait("it is your turn, or for a spectator until anything changes")
    after_version = _event_id("With `wait`: wait for a version above this one instead, whoever's turn it is.")


class StreamQuery(Request):
    after_id = _event_id("Start after this event. Default: from the beginning.")


class ViewStreamQuery(Request):
    after_id = _event_id("The first message has the events after this one. Default: it has none.")


def ids_in(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, re.split(r"[\s,]+", text))))


def _check_games(text: str) -> None:
    if not 1 <= len(ids_in(text)) <= MOST_GAMES:
        raise ValidationError(Sentence("Must be 1 to {most} ids, with commas between them.", most=MOST_GAMES))


class GamesStreamQuery(Request):
    games = fields.String(
        validate=_check_games, **about(f"The ids of up to {MOST_GAMES} games, with commas. Default: the key's games.")
    )


class EventsQuery(StreamQuery):
    limit = _limit("events", 200, 1000)
    wait = _wait("there is an event after `after_id`")


class _GamesQuery(Request):
    cursor = _cursor("[0-9]{1,15}-[0-9a-f]{32}")
    limit = _limit("games", 50, 100)


class _OwnGamesQuery(_GamesQuery):
    status = Choice("GameStatus", "Where a game stands.", STATUSES, **about("Only games with this status."))


class MyGamesQuery(_OwnGamesQuery):
    host = fields.Boolean(**about("Only games whose host the key is, or with `false` is not."))


class AppGamesQuery(_OwnGamesQuery):
    ref = opaque(**about("Only games with this `ref`."))
    seat_ref = opaque(**about("Only games in which a seat has this `ref`."))
    all = fields.Boolean(**about("For an admin: every game of the service, whoever opened it."))


class LobbyQuery(_GamesQuery):
    status = Choice(
        "ListedStatus",
        "Which public games to list.",
        ("waiting", "playing"),
        **about("`waiting`, the default, for tables with an open seat, or `playing` for games to watch."),
    )
    online = fields.Boolean(**about("Only tables where a seated person is online."))
    ruleset = Choice("RulesetId", "A game on offer.", RULESETS, **about("Only tables of this game."))


class RecordQuery(Request):
    cursor = _cursor("[0-9]{1,9}")
    limit = _limit("rounds", 20, 50)
