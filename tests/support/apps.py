"""Apps for tests, and a receiver of their webhooks on loopback."""

import base64
import json
import ssl
import threading
import time
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from stammtisch.app_settings import parse_apps
from tests.support.client import KING_AND_PEASANT, NAMES, Table, ok

CLUB, CLUB_NEW, CHAT, ADMIN = (f"app_{name:_<32}" for name in ("club", "club-new", "chat", "admin"))
SECRET = "whsec_" + base64.b64encode(b"a secret of twenty-four!").decode()
ENTRIES = [
    {"name": "club", "key": CLUB},
    {"name": "club", "key": CLUB_NEW},
    {"name": "chat", "key": CHAT},
    {"name": "staff", "key": ADMIN, "admin": True},
]


def apps(*entries):
    return parse_apps(json.dumps(entries))


def with_webhook(name, key, receiver, **more):
    return {"name": name, "key": key, "webhook_url": receiver.url, "webhook_secret": SECRET, **more}


def open_table(api, key, seats=3, ruleset=KING_AND_PEASANT, **fields):
    """With the key as `who="app"`. A number of seats are people whose refs are their names in lower case."""
    if isinstance(seats, int):
        seats = [{"name": name, "ref": name.lower()} for name in NAMES[:seats]]
    table = Table(api, ok(api.post("/v1/games", {"ruleset": ruleset, "seats": seats, **fields}, token=key), 201))
    table.tokens["app"] = key
    return table


class Post(NamedTuple):
    at: float
    path: str
    headers: dict
    body: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def data(self):
        return json.loads(self.body)["data"]

    def verify(self, secret=SECRET):
        return Webhook(secret).verify(self.body, self.headers)


class Receiver:
    """`answer` gets each post and returns a status, or None once it has dealt with the handler itself."""

    def __init__(self, answer=lambda post, handler: 204, certificate=None):
        self.answer = answer
        self.posts, self.taken = [], []
        self.connections = 0
        self.closed = threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def setup(self):
                receiver.connections += 1
                super().setup()

            def do_POST(self):
                length = int(self.headers["Content-Length"])
                post = Post(time.time(), self.path, dict(self.headers), self.rfile.read(length))
                if len(post.body) < length:  # The sender was killed.
                    self.close_connection = True
                    return
                receiver.posts.append(post)
                self.more_headers = {}
                with suppress(OSError):
                    status = receiver.answer(post, self)
                    self.close_connection = status is None
                    if status:
                        if status < 300:
                            receiver.taken.append(post)
                        self.send_response(status)
                        for name, value in {"Location": "/elsewhere", **self.more_headers}.items():
                            self.send_header(name.replace("_", "-"), value)
                        self.send_header("Content-Length", "0")
                        self.end_headers()

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

            def handle_error(self, *_):
                pass  # A sender that is killed resets its connections.

        self._server = Server(("127.0.0.1", 0), Handler)
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self._server.server_port}/hook"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def hang(self, *_):
        self.closed.wait(120)

    def heard(self):
        """By game, the events of the posts that were taken, as they came and repeats included."""
        events = defaultdict(list)
        for data in [post.data for post in self.taken]:
            events[data["game_id"]] += data["events"]
        return events

    def news(self):
        """By game, the events that a receiver keeps if it skips repeats as docs/apps.md says."""
        events, last = defaultdict(list), defaultdict(int)
        for data in [post.data for post in self.taken]:
            timeline = data["game_id"], data["restored_at"]
            for event in data["events"]:
                if event["id"] > last[timeline]:
                    last[timeline] = event["id"]
                    events[data["game_id"]].append(event)
        return events

    def close(self):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def failing(status=500, **headers):
    """An answer for a `Receiver`."""

    def answer(_, handler):
        handler.more_headers = headers
        return status

    return answer


def working(*_):
    return 200


def queues(redis):
    return redis.client.keys("*:webhooks:*")


def metric(api, start):
    [line] = [line for line in api.get("/metrics").text.splitlines() if line.startswith(start)]
    return float(line.split()[-1])
