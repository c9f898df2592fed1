"""The queries of the dashboard and of the workers' scaling, on a real Prometheus that scrapes a live service."""

import json
import math
import re

import pytest
import requests
import yaml

from tests.deploy.manifests import LARGE, named, render
from tests.deploy.tools import PROMTOOL
from tests.support.apps import CLUB, Receiver, open_table, with_webhook
from tests.support.client import KARNOEFFEL, Api
from tests.support.processes import Process, Replica, WorkerProcess, free_port, wait_until

ADA, BOT = {"name": "Ada"}, {"bot": "steady"}


class Prometheus(Process):
    def __init__(self, folder, *pods):
        address = f"127.0.0.1:{free_port()}"
        self.url = f"http://{address}"
        flags = ["--config.file=prometheus.yaml", f"--web.listen-address={address}", "--storage.tsdb.path=samples"]
        super().__init__(folder, "prometheus", [PROMTOOL.with_name("prometheus"), *flags])
        targets = {"targets": [f"127.0.0.1:{pod.port}" for pod in pods], "labels": {"namespace": "stammtisch"}}
        job = {"job_name": "stammtisch", "scrape_interval": "1s", "static_configs": [targets]}
        (self.folder / "prometheus.yaml").write_text(yaml.dump({"scrape_configs": [job]}))

    def is_up(self):
        try:
            return requests.get(f"{self.url}/-/ready", timeout=2).ok
        except requests.RequestException:
            return False

    def ask(self, query):
        """The labels and value of each series that has a number, with Grafana's variables filled in."""
        query = query.replace("$namespace", "stammtisch").replace("$__rate_interval", "1m")
        answer = requests.get(f"{self.url}/api/v1/query", {"query": query}, timeout=30)
        assert answer.ok, answer.text
        found = [(each["metric"], float(each["value"][1])) for each in answer.json()["data"]["result"]]
        return [(labels, value) for labels, value in found if math.isfinite(value)]


@pytest.fixture
def dashboard():
    return json.loads(named(render(LARGE), "ConfigMap", "stammtisch-dashboard")["data"]["stammtisch.json"])


def test_every_query_of_the_dashboard_shows_a_live_service(dashboard, redis, tmp_path):
    targets = [target for panel in dashboard["panels"] for target in panel["targets"]]
    with Receiver() as receiver:
        apps = {"STAMMTISCH_APPS": json.dumps([with_webhook("club", CLUB, receiver)])}
        with (
            Replica(tmp_path, redis.url, "--no-worker", **apps) as one,
            Replica(tmp_path, redis.url, "--no-worker", **apps) as other,
            WorkerProcess(tmp_path, redis.url, **apps) as worker,
            Prometheus(tmp_path, one, other, worker) as prometheus,
        ):
            api, opened = Api(one.url), []
            waiting = [api.create(seats=[ADA, {}, {}]) for _ in range(2)]

            def play():
                opened.append(open_table(api, CLUB, [ADA, BOT, BOT, BOT], ruleset=KARNOEFFEL))
                opened[-1].step()

            def figure(title):
                [panel] = [panel for panel in dashboard["panels"] if panel["title"] == title]
                return [value for _, value in prometheus.ask(panel["targets"][0]["expr"])]

            with waiting[0].stream(0):
                wait_until(lambda: prometheus.ask("stammtisch_store_up"))
                for target in targets:
                    found = wait_until(lambda at=target: play() or prometheus.ask(at["expr"]), what=target["expr"])
                    named_in_legend = set(re.findall(r"\{\{(\w+)\}\}", target.get("legendFormat", "")))
                    assert [labels.keys() for labels, _ in found] == [named_in_legend] * len(found), target
                # Both web pods report the whole store, which must not count twice.
                figures = {"Games in play": [len(opened)], "Games waiting": [2], "People online": [1]}
                figures["Web pods that reach Redis"] = [2]
                wait_until(lambda: {title: figure(title) for title in figures} == figures)
            [variable] = [each for each in dashboard["templating"]["list"] if each["name"] == "namespace"]
            metric, label = re.fullmatch(r"label_values\((\w+), (\w+)\)", variable["query"]).groups()
            assert {labels[label] for labels, _ in prometheus.ask(metric)} == {"stammtisch"}


def test_the_workers_query_is_one_number_that_passes_its_threshold_only_while_people_wait(redis, tmp_path):
    triggers = named(render(LARGE), "ScaledObject", "stammtisch-worker")["spec"]["triggers"]
    [trigger] = [each["metadata"] for each in triggers if each["type"] == "prometheus"]
    with Replica(tmp_path, redis.url, "--no-worker") as web, Prometheus(tmp_path, web) as prometheus:
        Api(web.url).create(KARNOEFFEL, [BOT] * 4)
        wait_until(lambda: prometheus.ask("stammtisch_worker_lag_seconds > 2"))
        assert prometheus.ask(trigger["query"]) == [({}, 0)]
        Api(web.url).create(KARNOEFFEL, [BOT, ADA, ADA, ADA])
        wait_until(lambda: prometheus.ask(trigger["query"])[0][1] > float(trigger["threshold"]))
