"""Prometheus metrics. Under `stammtisch serve` they are summed over its processes."""

import os
from collections.abc import Iterator

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)

REQUESTS = Counter("stammtisch_requests", "HTTP requests answered.", ["method", "route", "status"])
REQUEST_SECONDS = Histogram(
    "stammtisch_request_seconds", "Time to the start of the reply, long polls included.", ["route"], buckets=_BUCKETS
)
MOVES = Counter("stammtisch_moves", "Moves committed, by player, bot or clock.", ["ruleset", "by"])
GAMES = Counter("stammtisch_games", "Games created.", ["ruleset"])
STREAMS = Gauge("stammtisch_streams", "Event streams and long polls now open.", multiprocess_mode="livesum")
BOT_ERRORS = Counter("stammtisch_bot_errors", "Bot decisions that failed and were replaced by a legal move.")
HURRIED = Counter("stammtisch_hurried_searches", "Searches that a bot cut short because other turns were waiting.")
DAMAGED = Counter("stammtisch_damaged_games", "Times that a damaged game was met.")
WAKEUPS_DOWN = Gauge(
    "stammtisch_wakeups_down", "Processes that get no wake-ups from Redis, and poll.", multiprocess_mode="livesum"
)
WORKER_DELAY = Histogram(
    "stammtisch_worker_delay_seconds", "How long due work waited for a worker.", ["queue"], buckets=_BUCKETS
)
WEBHOOKS = Counter("stammtisch_webhook_deliveries", "Attempts to deliver a batch of events.", ["app", "result"])
WEBHOOKS_GIVEN_UP = Counter("stammtisch_webhook_given_up", "Games that went with events undelivered.", ["app"])
WEBHOOK_DELAY = Histogram(
    "stammtisch_webhook_delay_seconds", "From a batch's first event to its receipt.", ["app"], buckets=_BUCKETS
)


def exposition() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def store_exposition(
    lags: dict[str, float] | None, webhook_lags: dict[str, float], counts: tuple[int, int, int] | None
) -> bytes:
    """Figures read from Redis at the scrape, so that they hold even when every worker is dead. None: no answer."""

    # Not Gauges, which would leave a stale copy in each process's file.
    class Scrape(Collector):
        def collect(self) -> Iterator[GaugeMetricFamily]:
            yield GaugeMetricFamily("stammtisch_store_up", "Whether Redis answered this scrape.", lags is not None)
            yield _gauge("stammtisch_worker_lag_seconds", "How long work is overdue.", "queue", lags or {})
            yield _gauge(
                "stammtisch_webhook_lag_seconds", "The age of the oldest undelivered event.", "app", webhook_lags
            )
            if counts:
                waiting, playing, online = counts
                games: dict[str, float] = {"waiting": waiting, "playing": playing}
                yield _gauge("stammtisch_unfinished_games", "Games in the whole store.", "status", games)
                yield GaugeMetricFamily("stammtisch_people_online", "Seated people who follow a game.", online)

    return generate_latest(Scrape())


def _gauge(name: str, meaning: str, label: str, values: dict[str, float]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(name, meaning, labels=[label])
    for labelled, value in values.items():
        gauge.add_metric([labelled], value)
    return gauge
