"""Runs gunicorn on a socket that the supervisor has opened.

gevent patches each worker after the fork, so nothing here may import the app or redis before then.
"""

import gc
import logging
import os
import resource
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from stammtisch import logs
from stammtisch.server import FINISH_SECONDS
from stammtisch.server.parent import exit_with_parent
from stammtisch.settings import Settings

ORDINARY_CONNECTIONS = 10_000


class JsonLogger(Logger):  # type: ignore[misc]
    """gunicorn's warnings join the JSON log. Its access log stays off: it prints query strings."""

    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.WARNING
        self.error_log.setLevel(logging.WARNING)
        self.error_log.propagate = True

    def access(self, *args: Any) -> None:
        pass


def _have_metrics_folder(_worker: Any = None, _request: Any = None) -> None:
    """The supervisor makes it again too, but a request or a starting process cannot wait for that."""
    if (folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR")) and not os.access(folder, os.F_OK):
        with suppress(OSError):  # The supervisor logs it.
            Path(folder).mkdir(mode=0o700)


def _let_no_stop_be_lost() -> None:
    """Until a new worker has its own handlers it has gunicorn's master's, which do nothing in it."""

    def mask(how: int) -> None:
        signal.pthread_sigmask(how, [signal.SIGTERM])

    def in_the_worker() -> None:
        signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
        mask(signal.SIG_UNBLOCK)

    os.register_at_fork(
        before=lambda: mask(signal.SIG_BLOCK),
        after_in_parent=lambda: mask(signal.SIG_UNBLOCK),
        after_in_child=in_the_worker,
    )


def gunicorn_options(settings: Settings) -> dict[str, Any]:
    return {
        "workers": settings.web_processes,
        "worker_class": "stammtisch.server.draining.DrainingWorker",
        "worker_connections": settings.streams_per_process + ORDINARY_CONNECTIONS,
        "keepalive": settings.keep_alive_seconds,
        "graceful_timeout": settings.drain_seconds + FINISH_SECONDS,
        "logger_class": JsonLogger,
        "sendfile": False,  # It would overtake the head that JoinedWrites holds back.
        # No header is given any meaning here, so there is no need to check each request's address against a list.
        "secure_scheme_headers": {},
        "forwarder_headers": "",
        "forwarded_allow_ips": "*",
        "control_socket_disable": True,
        "worker_tmp_dir": "/dev/shm" if os.access("/dev/shm", os.W_OK) else None,
    }


class Web(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, listener_fd: int) -> None:
        self.settings = settings
        self._options = gunicorn_options(settings) | {
            "bind": f"fd://{listener_fd}",
            "pre_request": _have_metrics_folder,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        _have_metrics_folder()
        from stammtisch.api.app import create_app
        from stammtisch.games.service import Service
        from stammtisch.store.client.connection import SharedConnection

        SharedConnection.gathers = True
        app = create_app(Service(self.settings))
        # A full collection walks every open stream, and thousands of them make that a pause that players feel.
        gc.collect()
        gc.freeze()
        gc.set_threshold(20_000, 20, 50)
        return app


def main() -> None:
    settings = Settings.from_environment()
    logs.configure(settings.log_level)
    # Each stream is an open file, and the usual soft limit is 1,024.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = settings.streams_per_process + ORDINARY_CONNECTIONS + 1000
    with suppress(ValueError, OSError):
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    exit_with_parent()
    _let_no_stop_be_lost()
    Web(settings, int(sys.argv[1])).run()


if __name__ == "__main__":
    main()
