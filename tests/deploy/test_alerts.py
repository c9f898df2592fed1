"""The component for Prometheus: its rules under promtool, and against the metrics of a live service."""

import json
import re
from collections import defaultdict

import pytest
import requests
import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.deploy.manifests import WITH_ALL, named, pods, port_number, render, selected
from tests.deploy.tools import PROMTOOL, ROOT, run
from tests.support.apps import CLUB, Receiver, open_table, with_webhook
from tests.support.client import Api
from tests.support.processes import Replica, WorkerProcess, wait_until

MOVES = 'requests_total{route="/v1/games/<game_id>/moves",status="%d"}'
SENT = 'webhook_deliveries_total{app="club",result="%s"}'
GIVEN_UP = 'webhook_given_up_total{app="club"}'
LAG = 'worker_lag_seconds{queue="%s"}'
BACKUP = 'kube_cronjob_%s{cronjob="stammtisch-backup"}'
CREATED, SUCCEEDED, HOUR = BACKUP % "created", BACKUP % "status_last_successful_time", 3600
# A sample a minute, in promtool's notation. The alerts are read at minute 90.
HEALTHY = {
    "store_up{}": "1x90",
    MOVES % 200: "0+600x90",
    "damaged_games_total{}": "0x90",
    "hurried_searches_total{}": "0x90",
    "wakeups_down{}": "0x90",
    LAG % "attended": "0x90",
    'webhook_lag_seconds{app="club"}': "0x90",
    SENT % "delivered": "0+100x90",
}
CASES = {
    "all is well": ({}, []),
    "no web pod": ({"store_up{}": "1x70"}, ["Absent"]),
    "Redis is away": ({"store_up{}": "1x85 0x4"}, ["StoreDown"]),
    "Redis restarts": ({"store_up{}": "1x89 0"}, []),
    "Redis is full": ({MOVES % 503: "0x70 60+60x19"}, ["RequestsFailing"]),
    "a short burst of 503s": ({MOVES % 503: "0x86 300x3"}, []),
    "a pod is unready": ({'requests_total{route="/readyz",status="503"}': "0+20x90"}, []),
    "a first 500": ({MOVES % 500: "_x85 1x5"}, ["InternalError"]),
    "another 500": ({MOVES % 500: "1x85 2x4"}, ["InternalError"]),
    "an old 500": ({MOVES % 500: "_x20 1x70"}, []),
    "damage": ({"damaged_games_total{}": "0x85 1x4"}, ["GameDamaged"]),
    "damage that is dealt with": ({"damaged_games_total{}": "0x20 3x69"}, []),
    "no pub/sub": ({"wakeups_down{}": "0x80 1x9"}, ["WakeupsDown"]),
    "a subscription is cut": ({"wakeups_down{}": "0x89 1"}, []),
    "no worker": ({LAG % "attended": "0x85 60+60x4"}, ["TurnsLate"]),
    "only bots wait": ({LAG % "unattended": "0+60x90"}, []),
    "too few workers": ({"hurried_searches_total{}": "0x50 9+9x39"}, ["SearchesHurried"]),
    "a short rush": ({"hurried_searches_total{}": "0x80 9+9x9"}, []),
    "a receiver is down": ({'webhook_lag_seconds{app="club"}': "0x80 60+60x9"}, ["WebhooksLate"]),
    "a receiver restarts": ({'webhook_lag_seconds{app="club"}': "0x88 30 90"}, []),
    "a flaky receiver": ({SENT % "failed": "0+30x90"}, ["WebhooksFailing"]),
    "a rare failure": ({SENT % "failed": "0+1x90"}, []),
    "a first batch is given up": ({GIVEN_UP: "_x80 1x10"}, ["WebhooksGivenUp"]),
    "another is": ({GIVEN_UP: "1x80 2x9"}, ["WebhooksGivenUp"]),
    "last night's backup": ({CREATED: f"{-900 * HOUR}x90", SUCCEEDED: f"{-23 * HOUR}x90"}, []),
    "a night without": ({CREATED: f"{-900 * HOUR}x90", SUCCEEDED: f"{-25 * HOUR}x90"}, ["BackupOld"]),
    "the first backup is tonight": ({CREATED: f"{-20 * HOUR}x90"}, []),
    "none has ever worked": ({CREATED: f"{-25 * HOUR}x90"}, ["BackupOld"]),
    "one was given up long ago": ({GIVEN_UP: "_x10 1x80"}, []),
}


@pytest.fixture(scope="module")
def spec():
    return named(render(WITH_ALL), "PrometheusRule", "stammtisch")["spec"]


@pytest.fixture(scope="module")
def rules(spec):
    return [rule for group in spec["groups"] for rule in group["rules"]]


@pytest.fixture
def rule_file(spec, tmp_path):
    (tmp_path / "rules.yaml").write_text(yaml.dump(spec))
    return tmp_path / "rules.yaml"


def test_promtool_takes_the_rules(rule_file, rules):
    assert f"SUCCESS: {len(rules)} rules found" in run(PROMTOOL, "check", "rules", rule_file)


@pytest.mark.parametrize("case", CASES)
def test_just_the_right_alerts_fire(rule_file, case):
    changed, firing = CASES[case]
    app = {name: ', app="club"' if name.startswith("Webhooks") else "" for name in firing}
    series = [
        {"series": name if name.startswith("kube_") else f"stammtisch_{name}", "values": values}
        for name, values in (HEALTHY | changed).items()
    ]
    check = {
        "expr": 'count by (alertname, app) (ALERTS{alertstate="firing"})',
        "eval_time": "90m",
        "exp_samples": [{"labels": f'{{alertname="Stammtisch{name}"{app[name]}}}', "value": 1} for name in firing],
    }
    tests = [{"interval": "1m", "input_series": series, "promql_expr_test": [check]}]
    (rule_file.parent / "test.yaml").write_text(yaml.dump({"rule_files": [rule_file.name], "tests": tests}))
    run(PROMTOOL, "test", "rules", "test.yaml", cwd=rule_file.parent)


def test_each_alert_has_a_case_and_a_row_in_the_docs(rules):
    assert {f"Stammtisch{name}" for _, firing in CASES.values() for name in firing} == {r["alert"] for r in rules}
    rows = re.findall(r"^\| `(Stammtisch\w+)` \| (\w+) \|", (ROOT / "docs/deploy.md").read_text(), re.M)
    assert dict(rows) == {rule["alert"]: rule["labels"]["severity"] for rule in rules}


def test_the_monitor_scrapes_web_and_worker_at_the_ports_that_the_network_opens():
    objects = render(WITH_ALL)
    monitor = named(objects, "PodMonitor", "stammtisch")["spec"]
    (endpoint,) = monitor["podMetricsEndpoints"]
    ports = {
        name: port_number(pods(objects)[name], endpoint["port"]) for name in selected(objects, monitor["selector"])
    }
    assert ports == {"web": 8000, "worker": 8001}


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def scraped(*pods):
    """By metric, the labels and values of its samples."""
    found = defaultdict(set)
    for pod in pods:
        for family in text_string_to_metric_families(requests.get(f"{pod.url}/metrics").text):
            for sample in family.samples:
                found[sample.name] |= sample.labels.items()
    return dict(found)


def test_a_live_service_has_every_metric_and_label_that_the_rules_name(rules, redis, receiver, tmp_path):
    apps = json.dumps([with_webhook("club", CLUB, receiver)])
    with (
        Replica(tmp_path, redis.url, "--no-worker", STAMMTISCH_APPS=apps) as web,
        WorkerProcess(tmp_path, redis.url, STAMMTISCH_APPS=apps) as worker,
    ):
        open_table(Api(web.url), CLUB)
        wait_until(lambda: receiver.taken)
        live = scraped(web, worker)
    for rule in rules:
        grouped_by = {label for labels in re.findall(r"by \((.*?)\)", rule["expr"]) for label in labels.split(", ")}
        for metric, selector in re.findall(r"(stammtisch_\w+)(\{.*?\})?", rule["expr"]):
            assert metric in live
            used = (grouped_by - {"namespace"}) | set(re.findall(r"(\w+)[=!]", selector))
            assert used <= {label for label, _ in live[metric]}, metric
            assert set(re.findall(r'(queue|result)="(\w+)"', selector)) <= live[metric]
