"""A chat bot with a table in each channel, and no database. docs/apps.md explains it.

Its chat is the terminal. Type `#channel user !command`, and it answers `#channel …`, or in private `@user …`.
"""

import hmac
import os
import sys
import threading
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from stammtisch.client import Game, Problem, Stammtisch

API = os.environ.get("API", "http://127.0.0.1:8000")
KEY, WEBHOOK_SECRET = os.environ["APP_KEY"], os.environ["WEBHOOK_SECRET"]
SEAT_SECRET = os.environ["SEAT_SECRET"]  # the bot's own, so that its key can be rotated in mid-game
LANG = os.environ.get("BOT_LANG", "en")
HELP = "!table [karnoeffel], !join, !deal, !hand, !play CARDS, !pass or another move, !auto, !end"
GAMES = {"king_and_peasant": {"rounds": 2}, "karnoeffel": {"rounds_to_win": 2}}

api = Stammtisch(API, token=KEY, lang=LANG, retry_seconds=120)
spoken: dict[tuple[str, str | None], int] = {}  # the last event said. After a restart the bot may say a line twice
speaking = threading.RLock()


def say(where: str, text: str) -> None:
    with speaking:
        print(where, " ".join(text.split()), flush=True)


def seat_of(game_id: str, user: str) -> Game:
    """Its token is worked out again whenever it is needed."""
    return api.game(game_id, hmac.digest(SEAT_SECRET.encode(), f"{game_id} {user}".encode(), "sha256").hex())


def show_hand(game_id: str, channel: str, user: str) -> None:
    view = seat_of(game_id, user).view()
    moves = ", ".join(" ".join([f"!{move['type']}", *move["cards"]]) for move in view["legal_moves"])
    say(f"@{user}", f"{channel}: {' '.join(view['hand'])}" + (f" | Your turn: {moves}" if moves else ""))


def obey(message_id: str, channel: str, user: str, command: str, *words: str) -> None:
    """The message's id is the idempotency key, so one that is delivered twice is obeyed once."""
    latest = api.request("GET", "/v1/app/games", query={"ref": channel, "limit": 1})["games"]
    game = next((game for game in latest if game["status"] != "finished"), None)
    if game is None and command == "table":
        ruleset = words[0] if words else "king_and_peasant"
        table: Any = {"ruleset": ruleset, "options": GAMES.get(ruleset), "seats": [{}] * 4, "ref": channel}
        game, command = api.request("POST", "/v1/games", body=table, key=message_id), "join"
    if game is None or command in ("table", "help"):
        raise Problem("help", f"This channel has {'a' if game else 'no'} table. {HELP}")
    host, own = api.game(game["id"]), seat_of(game["id"], user)
    if command == "join":
        host.request("POST", "/seats", body={"name": user, "ref": user, "token": own.token}, key=message_id)
    elif user not in [seat["ref"] for seat in game["seats"]]:
        raise Problem("not_seated", "You are not at this table: !join")
    elif command == "deal":
        for seat in game["open_seats"]:
            host.request("POST", "/seats", body={"bot": "steady"}, key=f"{message_id}/{seat}")
    elif command == "end":
        host.request("POST", "/end", key=message_id)
    elif command == "hand":
        show_hand(game["id"], channel, user)
    else:
        move = own.hint() if command == "auto" else {"type": command, "cards": words}
        own.request("POST", "/moves", body=move, key=message_id)


def hear(game_id: str, ref: str, restored_at: str | None, seats: list[Any], events: list[Any], **_: Any) -> None:
    log = game_id, restored_at  # A game that comes back from a backup uses ids again.
    with speaking:
        news = [event for event in events if event["id"] > spoken.get(log, 0)]  # Some come more than once.
        for event in news:
            say(ref, event["narration"] or f"({event['type']}: set the app's webhook_lang to hear more)")
            spoken[log] = event["id"]
    on_turn = {seat["seat"]: seat["ref"] for seat in seats}.get(news[-1]["turn"]) if news else None
    if on_turn:
        with suppress(Problem):  # They have left since.
            show_hand(game_id, ref, on_turn)


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            webhook = Webhook(WEBHOOK_SECRET).verify(body, dict(self.headers))
        except WebhookVerificationError:
            self.send_error(401)
            return
        if webhook["type"] == "game.events":
            hear(**webhook["data"])
        self.send_response(204)  # only now, so that a crash above brings the events again
        self.end_headers()

    def log_message(self, *_: Any) -> None:
        pass


def main() -> None:
    ThreadingHTTPServer.request_queue_size = 64
    server = ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("BOT_PORT", 9000))), Receiver)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(f"Type `#channel user !command`: {HELP}", flush=True)
    for line in sys.stdin:
        match line.split():
            case [channel, user, command, *words] if command.startswith("!"):
                try:
                    # A real chat gives each message an id, and may itself deliver one twice.
                    obey(str(uuid.uuid4()), channel, user, command[1:].lower(), *words)
                except Problem as refusal:
                    say(f"@{user}", f"{channel}: {refusal.detail}")


if __name__ == "__main__":
    main()
