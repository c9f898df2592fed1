"""Plays one game over HTTP, and records it."""

import math
import threading
import uuid

from tests.chaos.client import GaveUp
from tests.chaos.records import ONE_GAME, SentMove, SentWrite, TriedToken, Watch
from tests.chaos.sending import KeyedWrite
from tests.chaos.watching import messages, watch_game
from tests.support.apps import CLUB

# The share of a person's turns on which each happens. The first two race for one version of the game.
DOUBLE_CLICKS = 0.2
TABLE_TALK = 0.1
DOZING = 0.05
MOVE_ANSWERS_THROWN_AWAY = 0.03
SHORT_CLOCK = 1  # the only one that people doze through

# The share of the other writes.
SENT_TWICE = 0.3
ANSWERS_THROWN_AWAY = 0.3


def new_game(number, dice):
    """The mix follows from the number, so that any twelve games in a row have every kind."""
    ruleset, options, players = (
        ("king_and_peasant", {"rounds": 2}, dice.randint(3, 5)),
        ("karnoeffel", {"rounds_to_win": 2}, 4),
    )[number % 2]
    people = (2, players, 1, 2, 0, players - 1)[number // 2 % 6]
    seats = [{"name": f"Guest {n}"} for n in range(people)]
    seats += [{"bot": dice.choice(("random", "steady"))} for _ in range(players - people)]
    dice.shuffle(seats)
    clock = {"turn_seconds": SHORT_CLOCK} if number // 2 % 6 == 0 else {}
    return {"ruleset": ruleset, "options": options, "seats": seats, **clock}


class Table:
    def __init__(self, client, record, dice):
        self.record = record
        self.tokens = {None: None}  # by seat
        self.host_token = self.invite = None
        self.withdrawn = []
        self.games_by_key = {}
        self._client = client
        self._dice = dice
        self._helpers = []
        self._followers = []
        self._has_dozed = False

    @property
    def path(self):
        return f"/v1/games/{self.record.id}"

    @property
    def people(self):
        return sorted(seat for seat in self.tokens if seat is not None)

    def play(self, game, landlord=None):
        """A landlord has the last person's seat, if there is one."""
        seat = max((seat for seat, guest in enumerate(game["seats"]) if "name" in guest), default=None)
        if landlord and seat is not None:
            game["seats"][seat]["token"] = landlord.key
        self.create(game)
        if landlord:
            landlord.take_in(self.record, seat)
        self.follow(None, *self.people[:1])
        self.take_turns()
        self.wait_for_streams()

    def create(self, game):
        """Returns the write, which can be sent again."""
        self.record.ruleset = game["ruleset"]
        sent, key = SentWrite("creations", {"type": "game_created"}), CLUB if self.record.opened_by_app else None
        response, write = self.write(sent, "POST", "/v1/games", game, key)
        assert response.status_code == 201, response.text
        created = response.json()
        self.record.id, self.host_token, self.invite = created["id"], created["host_token"], created["invite"]
        self.record.seats = [seat["name"] for seat in created["seats"]]
        self.tokens |= {seat["seat"]: seat["token"] for seat in created["seats"] if seat["token"]}
        return write

    def write(self, sent, method, path, body=None, token=None, client=None):
        """The answer that the client acts on, and the write."""
        self.record.writes.append(sent)
        return self.send(sent, method, path, body, token, client)

    def send(self, sent, method, path, body, token, client):
        write = KeyedWrite(sent.answers, method, path, body, token)
        send = write.send_twice_at_once if self._dice.random() < SENT_TWICE else write.send
        return send(client or self._client, ANSWERS_THROWN_AWAY), write

    def follow(self, *viewers):
        for viewer in viewers:
            self.record.streams[viewer] = []
            self._followers.append(self._in_background(self._follow, viewer))
        if self.record.watched:
            self.record.watches.append(watch := Watch(ONE_GAME, viewers[-1]))
            path, token = f"{self.path}/view/stream", self.tokens[watch.viewer]
            self._followers.append(self._in_background(watch_game, watch, path, token))

    def take_turns(self, most=math.inf):
        """Until the people have made so many moves or the game is over, and every request has its answer."""
        view, goal = self._view(None), len(self.record.moves) + most
        while view["status"] == "playing" and len(self.record.moves) < goal:
            is_played_for = view["turn"] not in self.people or view["seats"][view["turn"]].get("handed_over")
            if is_played_for or (view["turn_seconds"] == SHORT_CLOCK and self._dozes()):
                version = view["version"]
                while view["version"] == version:
                    view = self._view(None, f"?wait=5&after_version={version}")
            elif view["you"] != view["turn"]:
                view = self._view(view["turn"])
            else:
                view = self._move(view) or self._view(None)
        while self._helpers:
            self._helpers.pop().join()

    def wait_for_streams(self):
        for follower in self._followers:
            follower.join()

    def try_token(self, client, token, expected):
        reply = client.request("GET", f"{self.path}/view", token=token).json()
        self.record.tokens.append(TriedToken(expected, reply.get("code") or reply["you"]))

    def read_back(self, client):
        self.record.final_view = self._noted(client.read(f"{self.path}/view"))
        for viewer in {None, *self.record.streams, *(watch.viewer for watch in self.record.watches)}:
            log = self.record.logs[viewer] = []
            while events := client.read(f"{self.path}/events?after_id={len(log)}", self.tokens[viewer])["events"]:
                log += events
        for seat, token in (self.tokens | {None: self.host_token}).items():
            self.try_token(client, token, seat)
        for token in self.withdrawn:
            self.try_token(client, token, "bad_token")
        if self.record.players is not None:
            self.record.standings = client.read(f"{self.path}/standings")["players"]
        for key, ids in self.games_by_key.items():
            self.record.key_listings.append((ids, [game["id"] for game in client.read("/v1/me/games", key)["games"]]))

    def _dozes(self):
        """Always at the first chance, so that every game with a clock sees it run out."""
        first, self._has_dozed = not self._has_dozed, True
        return first or self._dice.random() < DOZING

    def _view(self, viewer, query=""):
        return self._noted(self._client.read(f"{self.path}/view{query}", self.tokens[viewer]))

    def _noted(self, view):
        self.record.views[view["you"], view["last_event_id"]] = view
        return view

    def _move(self, view):
        """The mover's new view, unless the move was refused."""
        body = dict(self._dice.choice(view["legal_moves"][:3]))
        if not view["turn_seconds"] and self._dice.random() < 0.5:
            del body["version"]  # Only its key keeps this one from being made twice.
        move = SentMove(view["you"], body["type"], body["cards"], view["version"])
        self.record.moves.append(move)
        write = KeyedWrite(move.answers, "POST", f"{self.path}/moves", body, self.tokens[move.seat])
        if self._dice.random() < TABLE_TALK:
            self._helpers.append(self._in_background(self._say, move.seat))
        if self._dice.random() < DOUBLE_CLICKS:
            self._helpers.append(self._in_background(write.send))
        response = write.send(self._client, MOVE_ANSWERS_THROWN_AWAY)
        self._client.note("moves acknowledged", response.ok)
        return self._noted(response.json()) if response.ok else None

    def _say(self, client, seat):
        text = str(uuid.uuid4())
        sent = SentWrite("messages", {"type": "message", "seat": seat, "text": text})
        self.write(sent, "POST", f"{self.path}/messages", {"text": text}, self.tokens[seat], client)

    def _follow(self, client, viewer):
        """Keeps every event as it comes, repeats included, and resumes as an EventSource does."""
        events = self.record.streams[viewer]
        while True:
            resume = {"Last-Event-ID": str(events[-1]["id"])} if events else {}
            response = client.request("GET", f"{self.path}/events/stream", None, self.tokens[viewer], resume, True)
            if response.status_code == 204:
                return
            if response.status_code == 409 and response.json()["code"] == "cursor_ahead":
                self.record.cursors_ahead += 1
                del events[client.read(f"{self.path}/view")["last_event_id"] :]
                client.pause()
                continue
            client.note("streams resumed", bool(events))
            for event in messages(response):
                events.append(event)

    def _in_background(self, job, *args):
        def run():
            try:
                with self._client.twin() as client:
                    job(client, *args)
            except GaveUp:
                pass
            except Exception as error:
                self.record.surprises.append(repr(error))

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread
