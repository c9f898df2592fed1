"""The settings, all read from the environment. docs/operations.md describes them."""

import difflib
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from stammtisch.app_settings import App, parse_apps

DAY = 24 * 60 * 60
PREFIX = "STAMMTISCH_"


class CannotStart(Exception):
    """The service cannot start as it is set up. The message tells the operator what to change."""


def _whole(least: int, most: int = 10**9) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and least <= int(text) <= most):
            raise ValueError(f"must be a whole number from {least} to {most}")
        return int(text)

    return parse


def _one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"must be one of: {', '.join(choices)}")
        return text.lower()

    return parse


def _switch(text: str) -> bool:
    return _one_of("on", "off")(text) == "on"


def _origins(text: str) -> tuple[str, ...]:
    if text.lower() == "none":
        return ()
    origins = tuple(origin.strip().rstrip("/") for origin in text.split(",") if origin.strip())
    for origin in origins:
        parts = urlsplit(origin)
        if origin != "*" and (not parts.hostname or "*" in origin or origin != f"{parts.scheme}://{parts.netloc}"):
            raise ValueError("must be *, none, or origins such as https://cards.example, separated by commas")
    return origins


def _base_path(text: str) -> str:
    path = f"/{text.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*", path):
        raise ValueError("must be a path such as /cards, of letters, digits and ._~-")
    return path


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")) / "stammtisch"  # noqa: PTH111


def _setting(default: Any, parse: Callable[[str], Any], variable: str | None = None) -> Any:
    return field(default=default, metadata={"parse": parse, "variable": variable})


@dataclass(frozen=True)
class Settings:
    """Each field is set by STAMMTISCH_<ITS NAME>, unless it names another variable."""

    host: str = _setting("127.0.0.1", str, "HOST")
    port: int = _setting(8000, _whole(0, 65535), "PORT")
    web_processes: int = _setting(2, _whole(1, 256), "WEB_CONCURRENCY")
    workers: int = _setting(1, _whole(0, 256))
    worker_port: int | None = _setting(None, _whole(1, 65535))

    redis_url: str | None = field(default=None, repr=False, metadata={"parse": str, "variable": "REDIS_URL"})
    data_dir: Path = field(default_factory=_default_data_dir, metadata={"parse": lambda text: Path(text).expanduser()})
    wait_replicas: int = _setting(0, _whole(0, 9))

    keep_waiting_seconds: int = _setting(DAY, _whole(1))
    keep_playing_seconds: int = _setting(30 * DAY, _whole(1))
    keep_finished_seconds: int = _setting(7 * DAY, _whole(1))

    apps: tuple[App, ...] = field(default=(), metadata={"parse": parse_apps, "is_secret": True})
    open_creation: bool = _setting(True, _switch)
    base_path: str = _setting("", _base_path)

    cors_origins: tuple[str, ...] = _setting(("*",), _origins)
    trusted_proxies: int = _setting(0, _whole(0, 16))
    heartbeat_seconds: int = _setting(15, _whole(1, 300))
    keep_alive_seconds: int = _setting(75, _whole(1, DAY))
    drain_seconds: int = _setting(0, _whole(0, 300))
    log_level: str = _setting("info", _one_of("debug", "info", "warning", "error"))

    rate_limits: bool = _setting(True, _switch)
    requests_per_minute: int = _setting(6000, _whole(1))
    messages_per_minute: int = _setting(60, _whole(1))
    wrong_tokens_per_minute: int = _setting(60, _whole(1))
    games_per_hour: int = _setting(1000, _whole(1))
    unattended_games_per_hour: int = _setting(300, _whole(1))
    max_unattended_games: int = _setting(1000, _whole(1))
    stored_kb_per_day: int = _setting(10_000, _whole(1))
    streams_per_token: int = _setting(64, _whole(1))
    streams_per_address: int = _setting(1000, _whole(1))
    streams_per_process: int = _setting(10_000, _whole(1, 1_000_000))

    @property
    def has_admin(self) -> bool:
        return any(key.admin for app in self.apps for key in app.keys)

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        values, faults = {}, []
        for variable, setting in VARIABLES.items():
            if text := environment.get(variable, "").strip():
                try:
                    values[setting.name] = setting.metadata["parse"](text)
                except ValueError as error:
                    given = "" if setting.metadata.get("is_secret") else f", not {text!r}"
                    faults.append(f"{variable} {error}{given}.")
        if faults:
            raise CannotStart(" ".join(faults))
        return cls(**values)


VARIABLES = {setting.metadata.get("variable") or PREFIX + setting.name.upper(): setting for setting in fields(Settings)}


def likely_misspellings(environment: Mapping[str, str] = os.environ) -> list[str]:
    """Warnings only: Kubernetes sets variables such as STAMMTISCH_PORT for a Service of that name."""
    ours = [variable.removeprefix(PREFIX) for variable in VARIABLES if variable.startswith(PREFIX)]
    return [
        f"{variable} is not a setting. Did you mean {PREFIX}{close[0]}?"
        for variable in environment
        if variable.startswith(PREFIX)
        and variable not in VARIABLES
        and (close := difflib.get_close_matches(variable.removeprefix(PREFIX), ours, n=1, cutoff=0.8))
    ]
