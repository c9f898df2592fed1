"""Spares gunicorn the work that it would repeat for every request."""

import functools
import time

from gunicorn import util
from gunicorn.config import Config
from gunicorn.http import wsgi


def take(cfg: Config) -> None:
    """In a worker, whose settings no longer change."""
    # A request reads some thirty settings, and each would first fail as an attribute.
    vars(cfg).update({name: setting.get() for name, setting in cfg.settings.items()})
    date_at, environ = functools.lru_cache(maxsize=1)(util.http_date), wsgi.base_environ(cfg)
    util.http_date = lambda: date_at(int(time.time()))
    wsgi.base_environ = lambda _: environ.copy()
