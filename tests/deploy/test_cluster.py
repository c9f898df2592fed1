"""Applies k8s/ to a real API server."""

import copy
import json
import re
import time

import pytest
import yaml

from stammtisch.settings import Settings
from tests.deploy import manifests
from tests.deploy.cluster import running
from tests.deploy.manifests import BASE, CLUB, CUSTOM_KINDS, VARIANTS, WITH_ALL, container, named, render
from tests.deploy.tools import ROOT, run
from tests.support.processes import wait_until

pytestmark = pytest.mark.timeout(400)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running(tmp_path_factory.mktemp("cluster")) as cluster:
        done = cluster.apply("-k", BASE)
        assert done.returncode == 0, done.stderr
        yield cluster


def has_current_pod(cluster, kind, name):
    found = cluster.get(kind, name)
    status = found["status"]
    return status.get("observedGeneration") == found["metadata"]["generation"] and status.get("updatedReplicas")


def wait_for_pods(cluster, objects):
    for each in manifests.of_kind(objects, "Deployment", "StatefulSet"):
        if each["spec"].get("replicas") != 0:
            wait_until(lambda each=each: has_current_pod(cluster, each["kind"], each["metadata"]["name"]), 90)


def deployments(cluster):
    return cluster.get("deployments", "stammtisch-web", "stammtisch-worker")["items"]


def documented(words):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/deploy.md").read_text(), re.S)
    (commands,) = [each for each in blocks if words in each]
    return commands


def secret_value(cluster, wanted):
    template = "--template={{.data." + wanted["key"] + " | base64decode}}"
    return cluster.kubectl("get", "secret", wanted["name"], "--namespace=stammtisch", template).stdout


def replicas(cluster):
    return [each["spec"]["replicas"] for each in deployments(cluster)]


@pytest.mark.parametrize("variant", [variant for variant in VARIANTS if not variant.startswith(CLUB)])
def test_it_applies_without_a_warning_and_its_pods_are_admitted(cluster, variant):
    objects = render(variant)
    if manifests.of_kind(objects, *CUSTOM_KINDS):  # This server lacks their CRDs.
        done = cluster.apply("-f-", text=yaml.dump_all(each for each in objects if each["kind"] not in CUSTOM_KINDS))
    else:
        done = cluster.apply("-k", variant)
    assert done.returncode == 0, done.stderr
    wait_for_pods(cluster, objects)


def test_applying_again_leaves_the_autoscalers_choice_alone(cluster):
    wait_until(lambda: replicas(cluster) == [2, 2], 90)
    done = cluster.apply("-k", BASE)
    assert done.returncode == 0, done.stderr
    assert replicas(cluster) == [2, 2]


def test_a_deployment_shrinks_to_a_clubs_as_documented_and_takes_every_component(tmp_path):
    with running(tmp_path) as cluster:  # Its own, applied from the client's side as the docs do.
        run("kubectl", "apply", "-k", BASE, cwd=ROOT, env=cluster.environment)
        wait_until(lambda: replicas(cluster) == [2, 2], 90)
        run("sh", "-ec", documented("delete hpa"), cwd=ROOT, env=cluster.environment)
        assert (replicas(cluster), cluster.get("hpa,pdb")["items"]) == ([1, 1], [])

        objects = [each for each in render(WITH_ALL) if each["kind"] not in CUSTOM_KINDS]
        done = cluster.kubectl("apply", "--warnings-as-errors", "-f-", text=yaml.dump_all(objects))
        assert done.returncode == 0, done.stderr
        assert cluster.get("networkpolicy", "to-webhook-receivers")
        # With no node the old pod never gets ready, and until then it would not be replaced.
        cluster.kubectl("delete", "pod", "stammtisch-redis-0", "--namespace=stammtisch")
        wait_for_pods(cluster, objects)


def test_a_pod_that_breaks_pod_security_fails_the_check(cluster):
    web = copy.deepcopy(named(render(BASE), "Deployment", "stammtisch-web"))
    template = web["spec"]["template"]
    container(template)["securityContext"]["allowPrivilegeEscalation"] = True
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "lax", "namespace": "stammtisch"}}
    for lax, words in ((web, "would violate PodSecurity"), (pod | {"spec": template["spec"]}, "violates PodSecurity")):
        done = cluster.apply("--dry-run=server", "-f-", text=yaml.dump(lax))
        assert done.returncode != 0
        assert words in done.stderr


def test_the_repair_pod_is_admitted_and_has_the_volume_of_redis(cluster):
    done = cluster.apply("-f", "k8s/repair.yaml")
    assert done.returncode == 0, done.stderr
    wait_until(lambda: has_current_pod(cluster, "StatefulSet", "stammtisch-redis"), 90)

    def facts(name):
        pod = cluster.get("pod", name)
        (volume,) = [each for each in pod["spec"]["volumes"] if "persistentVolumeClaim" in each]
        (mount,) = [each["mountPath"] for each in container(pod)["volumeMounts"] if each["name"] == volume["name"]]
        return volume, mount, pod["spec"]["securityContext"], container(pod)["image"], container(pod)["workingDir"]

    assert facts("redis-repair") == facts("stammtisch-redis-0")


def test_the_documented_commands_make_the_secret_that_the_pods_ask_for(cluster):
    run("sh", "-ec", documented("kubectl apply -k k8s\n"), cwd=ROOT, env=cluster.environment)
    wanted = container(manifests.pods(render(BASE))["redis"])["env"][0]["valueFrom"]["secretKeyRef"]
    assert re.fullmatch("[0-9a-f]{64}", secret_value(cluster, wanted))


def test_the_documented_commands_set_and_change_the_apps_and_roll_the_pods(cluster, tmp_path):
    for name in ("first", "second"):
        before = [each["metadata"]["generation"] for each in deployments(cluster)]
        (tmp_path / "apps.json").write_text(json.dumps([{"name": name, "key": "app_" + "k" * 32}], indent=2) + "\n")
        time.sleep(1)  # kubectl refuses two restarts in one second.
        run("sh", "-ec", documented("apps.json"), cwd=tmp_path, env=cluster.environment)
        for deployment, generation in zip(deployments(cluster), before, strict=True):
            assert deployment["metadata"]["generation"] > generation
            given = {each["name"]: each for each in container(deployment["spec"]["template"])["env"]}
            text = secret_value(cluster, given["STAMMTISCH_APPS"]["valueFrom"]["secretKeyRef"])
            assert [app.name for app in Settings.from_environment({"STAMMTISCH_APPS": text}).apps] == [name]
