"""`shortcuts` leans on how gunicorn makes a request's `environ` and a reply's date."""

import time
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import requests
from gunicorn import util
from gunicorn.config import Config
from gunicorn.http import wsgi

from stammtisch.server import shortcuts


def test_every_reply_has_the_date_of_its_own_second(replicas):
    for _ in range(2):
        before = int(time.time())
        date = requests.get(f"{replicas[0].url}/healthz").headers["Date"]
        assert before <= parsedate_to_datetime(date).timestamp() <= time.time()
        time.sleep(1)


def test_requests_share_what_never_changes_but_not_their_environ(monkeypatch):
    monkeypatch.setattr(util, "http_date", util.http_date)
    monkeypatch.setattr(wsgi, "base_environ", wsgi.base_environ)
    shortcuts.take(cfg := Config())
    monkeypatch.delattr(Config, "__getattr__")
    request = SimpleNamespace(body=None, method="GET", query="", uri="/", version=(1, 1))
    first, second = (wsgi.default_environ(request, client, cfg) for client in ("one", "another"))
    assert first["wsgi.errors"] is second["wsgi.errors"]
    assert (first["gunicorn.socket"], second["gunicorn.socket"], cfg.limit_request_fields) == ("one", "another", 100)
