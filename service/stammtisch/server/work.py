"""Runs a worker process."""

import logging
import signal
import sys
import threading
import time
from contextlib import nullcontext
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from stammtisch import logs, metrics
from stammtisch.api.headers import may_see_metrics
from stammtisch.apps.wiring import Apps
from stammtisch.games.service import Service
from stammtisch.games.worker import Worker
from stammtisch.server.listening import listen
from stammtisch.server.parent import exit_with_parent
from stammtisch.server.store_check import checking_store
from stammtisch.settings import Settings

log = logging.getLogger("stammtisch.worker")

STUCK_SECONDS = 60
FINISH_WEBHOOKS_SECONDS = 2
SWITCH_SECONDS = 0.0002


def run(service: Service, check_store: bool = False) -> None:
    worker, apps = service.worker(), Apps(service)
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: worker.stop())
    if service.settings.worker_port:
        _serve_probes(apps, worker, service.settings.host, service.settings.worker_port)
    log.info("A worker is running bots and clocks.")
    senders = apps.webhook_senders()
    if senders:  # After each use of a socket a delivery waits this long for a bot's search. Python's 5 ms add up.
        sys.setswitchinterval(SWITCH_SECONDS)
    chores = [service.upgrade.keep_taking_over, service.upgrade.scan_twice, service.lists.keep_swept]
    chores += [sender.run for sender in senders]
    for chore in chores:
        threading.Thread(target=chore, name=chore.__qualname__, daemon=True).start()
    with checking_store(service) if check_store else nullcontext():
        worker.run()
    for sender in senders:
        sender.stop()
    give_up_at = time.monotonic() + FINISH_WEBHOOKS_SECONDS
    for sender in senders:
        sender.finish(give_up_at)


def _serve_probes(apps: Apps, worker: Worker, host: str, port: int) -> None:
    class Probes(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            environ = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in self.headers.items()}
            environ["REMOTE_ADDR"] = self.client_address[0]
            if self.path == "/metrics" and may_see_metrics(environ, apps.keys):
                status, body = 200, metrics.exposition()
            elif self.path == "/healthz":
                status, body = (
                    (200, b"ok\n") if time.monotonic() - worker.last_seen < STUCK_SECONDS else (503, b"stuck\n")
                )
            else:
                status, body = 404, b"A worker has only /healthz and /metrics.\n"
            self.send_response(status)
            self.send_header("Content-Type", metrics.CONTENT_TYPE)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *args: Any) -> None:
            pass

    server = ThreadingHTTPServer((host, port), Probes, bind_and_activate=False)
    server.socket.close()
    server.socket = listen(host, port, "STAMMTISCH_WORKER_PORT")
    threading.Thread(target=server.serve_forever, name="probes", daemon=True).start()


def _run_under_supervisor() -> None:
    settings = Settings.from_environment()
    logs.configure(settings.log_level)
    exit_with_parent()
    run(Service(settings))


if __name__ == "__main__":
    _run_under_supervisor()
