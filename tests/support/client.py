"""A caller of the API, over real HTTP or in this process. Every reply is held to the OpenAPI document."""

import gzip
import io
import json
from datetime import datetime
from itertools import islice

import requests
from requests.utils import default_headers, requote_uri
from werkzeug.test import create_environ, run_wsgi_app

from tests.support.contract import current
from tests.support.streams import Stream, ViewStream

KING_AND_PEASANT, KARNOEFFEL = "king_and_peasant", "karnoeffel"
NAMES = ("Ada", "Ben", "Cem", "Dora", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jo", "Kai", "Lu")
_NOWHERE = "http://localhost"
_HEADERS = dict(default_headers())


class _InProcess:
    """Stands in for a session, whose own work would cost half as much as the service's. It follows no redirect."""

    def __init__(self, app, address):
        self._app = app
        self._address = address

    def request(self, method, url, data=None, headers=None, timeout=None):
        environ = create_environ(
            requote_uri(url.removeprefix(_NOWHERE)),
            method=method,
            headers=_HEADERS | (headers or {}),
            data=data,
            environ_base={"REMOTE_ADDR": self._address},
        )
        body, status, headers = run_wsgi_app(self._app, environ)
        response = requests.Response()
        response.status_code, response.encoding = int(status[:3]), "utf-8"
        for name, value in headers:
            response.headers[name] = f"{response.headers[name]}, {value}" if name in response.headers else value
        is_endless = status == "200 OK" and environ["PATH_INFO"].endswith(("/view/stream", "/v1/stream"))
        content = b"".join(islice(body, 2 if is_endless else None))  # Such a stream is left after its first messages.
        getattr(body, "close", bool)()
        response.raw = io.BytesIO(gzip.decompress(content) if "Content-Encoding" in response.headers else content)
        return response

    def get(self, url, params=None):
        return self.request("GET", requests.Request("GET", url, params=params).prepare().url)


class Api:
    def __init__(self, url, contract=None):
        self.url = url
        self.contract = contract or current()
        self.session = requests.Session()
        self.session.trust_env = False

    @classmethod
    def of_app(cls, app, address="127.0.0.1"):
        api = cls(_NOWHERE)
        api.session = _InProcess(app, address)
        return api

    def request(self, method, path, body=None, token=None, key=None, headers=None, data=None):
        headers = dict(headers or {})
        if token is not None:
            headers["Authorization"] = f"Bearer {token}"
        if key is not None:
            headers["Idempotency-Key"] = key
        if body is not None:
            data = json.dumps(body).encode()
            headers.setdefault("Content-Type", "application/json")
        response = self.session.request(method, self.url + path, data=data, headers=headers, timeout=70)
        self.contract.check(method, path, response)
        return response

    def get(self, path, **more):
        return self.request("GET", path, **more)

    def post(self, path, body=None, **more):
        return self.request("POST", path, body, **more)

    def patch(self, path, body, **more):
        return self.request("PATCH", path, body, **more)

    def delete(self, path, **more):
        return self.request("DELETE", path, **more)

    def views(self, path, token=None, **headers):
        return ViewStream(self.url + path, headers | ({"Authorization": f"Bearer {token}"} if token else {}))

    def create(self, ruleset=KING_AND_PEASANT, seats=None, **fields):
        """`seats` is a list as the API takes it, or a number of people."""
        seats = seats or (4 if ruleset == KARNOEFFEL else 3)
        if isinstance(seats, int):
            seats = [{"name": name} for name in NAMES[:seats]]
        return Table(self, ok(self.post("/v1/games", {"ruleset": ruleset, "seats": seats, **fields}), 201))


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refused(response):
    """The status and code of a problem."""
    return response.status_code, response.json().get("code")


def first_legal(view):
    """Plays whenever it can, and in a duel challenges, accepts and calls."""
    return view["legal_moves"][0]


class Table:
    """One game. `who` is a seat number, "host", or None for a spectator."""

    def __init__(self, api, created):
        self.api = api
        self.created = created
        self.id = created["id"]
        self.path = f"/v1/games/{self.id}"
        self.tokens = {None: None, "host": created["host_token"]} | {s["seat"]: s["token"] for s in created["seats"]}

    def via(self, api):
        """The same game through another replica."""
        table = Table(api, self.created)
        table.tokens = self.tokens
        return table

    def get(self, path="", who=None, **more):
        return self.api.get(self.path + path, token=self.tokens[who], **more)

    def post(self, path, body=None, who=None, **more):
        return self.api.post(self.path + path, body, token=self.tokens[who], **more)

    def patch(self, path, body, who=None, **more):
        return self.api.patch(self.path + path, body, token=self.tokens[who], **more)

    def change(self, **settings):
        return ok(self.patch("", settings, "host"))

    def set_away(self, seat, away=True):
        return ok(self.patch(f"/seats/{seat}", {"away": away}, seat))

    def rematch(self, who, **body):
        """The next game, with this one's tokens."""
        following = Table(self.api, self.created | {"id": ok(self.post("/rematch", body or None, who), 201)["id"]})
        following.tokens = dict(self.tokens)
        return following

    def delete(self, path="", who=None, **more):
        return self.api.delete(self.path + path, token=self.tokens[who], **more)

    def summary(self):
        return ok(self.get())

    def view(self, who=None):
        return ok(self.get("/view", who))

    def view_on_turn(self):
        return self.view(self.summary()["turn"])

    def join(self, name, **fields):
        seated = ok(self.post("/seats", {"name": name, "invite": self.created["invite"], **fields}), 201)
        self.tokens[seated["seat"]] = seated["token"]
        return seated["seat"]

    def move(self, who, move, **more):
        return self.post("/moves", {"type": move} if isinstance(move, str) else move, who, **more)

    def step(self, choose=first_legal):
        """One move by whoever is on turn. Returns the mover's new view."""
        view = self.view_on_turn()
        return ok(self.move(view["you"], choose(view)))

    def play_until(self, reached=lambda view: False, choose=first_legal):
        """Play for every seat until a view is `reached` or the game is over. Returns that view."""
        view = self.view()
        while view["status"] == "playing" and not reached(view):
            mover = view if view["you"] == view["turn"] else self.view(view["turn"])
            view = ok(self.move(mover["you"], choose(mover)))
        return view

    def events(self, who=None, after_id=0):
        events = []
        while True:
            page = ok(self.get(f"/events?after_id={after_id + len(events)}", who))
            events += page["events"]
            if not page["has_more"]:
                return events

    def stream(self, who=None, query="", **headers):
        if token := self.tokens[who]:
            headers["Authorization"] = f"Bearer {token}"
        return Stream(f"{self.api.url}{self.path}/events/stream{query}", headers)

    def views(self, who=None, query="", **headers):
        return self.api.views(f"{self.path}/view/stream{query}", self.tokens[who], **headers)


def in_phase(phase):
    """For `play_until`."""
    return lambda view: view["phase"] == phase


def play(*cards):
    return {"type": "play", "cards": list(cards)}


def bad_fields(response):
    """The fields that a 422 names."""
    assert refused(response) == (422, "invalid_request"), response.text
    return [error["field"] for error in response.json()["errors"]]


def types(events):
    return [event["type"] for event in events]


def milliseconds(moment):
    return round(datetime.fromisoformat(moment).timestamp() * 1000)


def of_seats(game, field):
    return [seat[field] for seat in game["seats"]]
