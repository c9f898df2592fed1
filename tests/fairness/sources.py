"""Ways to hand `verify` a game without a socket."""

import base64
import hashlib
import json

import pytest

from stammtisch.client import Problem
from stammtisch.verify import verify
from stammtisch.verify.faults import Difference
from stammtisch.verify.fetching import Source
from tests.support.stored import stored_game


class InProcess(Source):
    """The service's own replies. It tells the secret even of a seeded game, so that a failure can be repeated."""

    def __init__(self, table, redis):
        super().__init__(table.api.url + table.path)
        self._session, self._stored = table.api.session, stored_game(redis, table)

    def get(self, path, query):
        if path == "/fairness" and self._stored.get("seeded"):
            secret = base64.b64decode(self._stored["secret"])
            told = {"commitment": hashlib.sha256(secret).hexdigest(), "entropy": [], "secret": secret.hex()}
            return json.dumps(told).encode()
        response = self._session.get(self.url + path, params=query)
        if not response.ok:
            raise Problem(response.json()["code"], response.json()["detail"], response.status_code)
        return response.content


class Copied(Source):
    """A game's replies, each of one page, for a test to doctor."""

    def __init__(self, url, replies):
        super().__init__(url)
        self.replies = json.loads(json.dumps(replies))

    @classmethod
    def of(cls, source):
        queries = {"/fairness": {}, "": {}, "/standings": {}, "/record": {"limit": 50}, "/events": {"limit": 1000}}
        return cls(source.url, {path: json.loads(source.get(path, query)) for path, query in queries.items()})

    def get(self, path, query):
        reply = self.replies[path]
        if path == "/events":
            reply = reply | {"events": reply["events"][int(query["after_id"]) :]}
        return json.dumps(reply).encode()

    def round(self, number):
        return self.replies["/record"]["rounds"][number - 1]

    def event(self, type, number=0):
        return [event for event in self.replies["/events"]["events"] if event["type"] == type][number]


_COPIES = {}


def copy_of(name, redis, play):
    """Each game is played once."""
    if name not in _COPIES:
        _COPIES[name] = Copied.of(InProcess(play(), redis))
    return Copied(_COPIES[name].url, _COPIES[name].replies)


def difference(source, *args):
    with pytest.raises(Difference) as found:
        verify(source, *args)
    return str(found.value)
