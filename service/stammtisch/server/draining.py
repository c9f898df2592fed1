"""gunicorn's gevent worker, made to leave quickly and cleanly, and to answer broken HTTP with a problem."""

import os
import socket
import time
import traceback
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

import gevent
from gunicorn.http import errors
from gunicorn.http.message import Request
from gunicorn.workers.ggevent import GeventWorker

from stammtisch.server import shortcuts
from stammtisch.server.joined_writes import JoinedWrites

# A request may be on its way over a connection that looks idle.
IDLE_GRACE_SECONDS = 0.5
LINGER_SECONDS = 1


class DrainingWorker(GeventWorker):  # type: ignore[misc]
    """With the stock worker, one stream or idle connection uses up the whole graceful timeout and is then cut."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._idle: set[socket.socket] = set()
        self._leaving = False

    def run(self) -> None:
        shortcuts.take(self.cfg)
        super().run()

    def handle(self, listener: Any, client: socket.socket, addr: Any) -> None:
        self._idle.add(client)
        try:
            super().handle(listener, client, addr)
        finally:
            self._idle.discard(client)

    def handle_request(self, listener_name: Any, req: Any, sock: socket.socket, addr: Any) -> None:
        self._idle.discard(sock)
        if self._leaving or _is_chromiums_stream(req):
            req.must_close = True
        joined = JoinedWrites(sock)
        try:
            super().handle_request(listener_name, req, joined, addr)
        finally:
            joined.flush()
        self._idle.add(sock)

    def handle_exit(self, sig: int, frame: Any) -> None:
        if not self.booted:  # It has never been ready, so there is nothing to drain.
            os._exit(0)
        if not self._leaving:
            self._leaving = True
            gevent.get_hub().loop.run_callback_threadsafe(gevent.spawn, self._drain)

    handle_quit = handle_exit  # Ctrl-C

    def _drain(self) -> None:
        if service := self.wsgi.extensions.get("stammtisch"):
            # Readiness drops first, and requests are served until the load balancer has noticed.
            service.leave()
            time.sleep(service.settings.drain_seconds)
            service.feeds.drain()
        self.alive = False
        while True:
            idle = set(self._idle)
            time.sleep(IDLE_GRACE_SECONDS)
            for client in idle & self._idle:
                # Through a copy, its reader sees an ordinary end of input; gevent would raise an error in it.
                with suppress(OSError), client.dup() as copy:
                    copy.shutdown(socket.SHUT_RD)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """The stock handler answers in HTML, and logs the offending line, which may hold a token."""
        from stammtisch.api import codes, problems, wording
        from stammtisch.table.refusal import Refusal

        if isinstance(exc, errors.LimitRequestLine):
            refusal = Refusal("uri_too_long", "The request line is too long.")
        elif isinstance(exc, errors.LimitRequestHeaders):
            refusal = Refusal("headers_too_large", "The request has too many headers, or one that is too long.")
        elif isinstance(exc, errors.ParseException):
            refusal = Refusal("bad_request", "The request is not valid HTTP.")
        else:
            refusal = Refusal("internal_error", "Something went wrong in the service.")
            self.log.exception("A request failed outside the application.")
        status = codes.CODES[refusal.code][0]
        tag = wording.of_problem(*_wishes_of(req, exc))
        body = problems.body_of(refusal, status, tag)
        head = (
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
            f"Content-Type: {problems.MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n"
        )
        head += "".join(f"{name}: {value}\r\n" for name, value in wording.headers(tag).items())
        if "*" in self.app.settings.cors_origins:
            head += "Access-Control-Allow-Origin: *\r\n"
        with suppress(OSError), gevent.Timeout(LINGER_SECONDS, False):
            client.sendall(head.encode() + b"\r\n" + body)
            # Closing with input unread would reset the connection, and the client might never see the answer.
            client.shutdown(socket.SHUT_WR)
            while client.recv(65536):
                time.sleep(0)


def _is_chromiums_stream(req: Request) -> bool:
    """To use the connection again, Chromium would read on for five seconds in a stream that a page has dropped.

    Others keep theirs: on a connection that is to close, Node takes a stream that is cut for one that has ended.
    """
    return bool(req.path.endswith("/stream")) and "Chrome/" in dict(req.headers).get("USER-AGENT", "")


def _wishes_of(req: Request | None, error: BaseException) -> tuple[str | None, str | None]:
    """`lang` and `Accept-Language`. gunicorn passes on no request that it refuses, but its frames still have it."""
    owners = (frame.f_locals.get("self") for frame, _ in traceback.walk_tb(error.__traceback__))
    req = req or next((owner for owner in owners if isinstance(owner, Request)), None)
    if req is None:
        return None, None
    return dict(parse_qsl(req.query or "")).get("lang"), dict(req.headers).get("ACCEPT-LANGUAGE")
