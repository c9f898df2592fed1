"""`stammtisch serve`: starts all that a game needs, keeps it running, and leaves nothing behind."""

import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace

from stammtisch.games.service import Service
from stammtisch.server import FINISH_SECONDS
from stammtisch.server.listening import listen
from stammtisch.server.metrics_folder import MetricsFolder
from stammtisch.server.private_redis import PrivateRedis
from stammtisch.server.redis_watch import RedisWatch
from stammtisch.server.store_check import checking_store
from stammtisch.settings import Settings

log = logging.getLogger(__name__)

Child = subprocess.Popen[bytes]

RESTART_PAUSE_SECONDS = 1


class Supervisor:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._redis = None if settings.redis_url else PrivateRedis(settings.data_dir)
        self._environment: dict[str, str] = {}
        self._children: list[Child] = []  # the web server, then the workers
        self._stopping = False

    def run(self) -> int:
        """Serve until told to stop. Returns the exit status."""
        settings, redis = self._settings, self._redis
        if redis:
            settings = replace(settings, redis_url=redis.url)
        service = Service(settings)
        with ExitStack() as cleanup:
            if redis:
                cleanup.enter_context(redis).claim()  # It may wait or download, which a signal must break off.
            for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
                if stop != signal.SIGHUP or signal.getsignal(stop) != signal.SIG_IGN:  # as under nohup
                    signal.signal(stop, self._stop)
            with listen(settings.host, settings.port, "PORT") as listener:
                if redis:
                    redis.start()
                    log.info("Games are kept by a private Redis in %s.", redis.data_dir)
                metrics = MetricsFolder()
                cleanup.callback(metrics.remove)
                self._environment = {
                    **os.environ,
                    "REDIS_URL": settings.redis_url or "",
                    "STAMMTISCH_WORKER_PORT": "",
                    "WEB_CONCURRENCY": str(settings.web_processes),  # gunicorn reads it too, less kindly
                    "PROMETHEUS_MULTIPROC_DIR": str(metrics.path),
                }
                cleanup.callback(self._stop_children)
                self._children.append(self._spawn("web", listener.fileno()))
                host, port = listener.getsockname()[:2]
            self._children += [self._spawn("work") for _ in range(settings.workers)]
            host = f"[{host}]" if ":" in host else host
            log.info("Stammtisch is serving on http://%s:%d%s", host, port, settings.base_path)
            cleanup.enter_context(checking_store(service))
            return self._watch(metrics)

    def _stop(self, *_: object) -> None:
        self._stopping = True

    def _spawn(self, module: str, *fds: int) -> Child:
        command = [sys.executable, "-P", "-m", f"stammtisch.server.{module}", *map(str, fds)]
        # Linux may share the cores out by session, and then a bot's search takes nothing from the web's share.
        # A lower priority would count against every other program too, and starve clocks and webhooks.
        apart = module == "work"
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, pass_fds=fds, env=self._environment, start_new_session=apart
        )

    def _watch(self, metrics: MetricsFolder) -> int:
        redis = RedisWatch(self._redis) if self._redis else None
        restart_at = 0.0
        while True:
            time.sleep(0.1)
            if self._stopping:
                return 0
            if self._children[0].poll() is not None:
                log.error("The web server has ended.")
                return 1
            metrics.keep()
            if redis:
                redis.look()
            if time.monotonic() >= restart_at and self._restart_a_dead_worker():
                restart_at = time.monotonic() + RESTART_PAUSE_SECONDS

    def _restart_a_dead_worker(self) -> bool:
        for place, child in enumerate(self._children):
            if place and child.poll() is not None:
                log.warning("A worker has ended, and is started again.")
                child.communicate()  # closes its standard input
                self._children[place] = self._spawn("work")
                return True
        return False

    def _stop_children(self) -> None:
        for child in self._children:
            child.terminate()
        give_up_at = time.monotonic() + self._settings.drain_seconds + FINISH_SECONDS + 2
        for child in self._children:
            try:
                child.wait(max(give_up_at - time.monotonic(), 0))
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()
