"""Renders k8s/, and reads it as a cluster would."""

import functools
import json
import os
import re
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import yaml

from tests.deploy.tools import ROOT, TOOLS, run

BASE, OUTSIDE = "k8s", "k8s/overlays/outside-redis"
GATEWAY, CILIUM, GKE = GATEWAYS = tuple(f"k8s/overlays/gateway{kind}" for kind in ("", "-cilium", "-gke"))
CLUB = "k8s/overlays/club"
# An overlay, and the components that an operator has added to it.
WITH_ALL = f"{CLUB}+webhooks+prometheus+gateway+gateway-path+backup"
INGRESS = "k8s/overlays/ingress"
LARGE = f"{OUTSIDE}+backup+ingress+gateway-path+prometheus+worker-lag"
VARIANTS = (BASE, *GATEWAYS, INGRESS, OUTSIDE, LARGE, CLUB, WITH_ALL)
GATEWAY_KINDS = ("HTTPRoute", "CiliumNetworkPolicy", "GCPBackendPolicy", "HealthCheckPolicy")
CUSTOM_KINDS = (*GATEWAY_KINDS, "PodMonitor", "PrometheusRule", "ScaledObject")
PASSWORD = "only-for-this-test"
SECRETS = {
    "stammtisch-redis": {"password": PASSWORD},
    "stammtisch-outside-redis": {"url": "rediss://:secret@redis.example:6380"},
    "stammtisch-apps": {"apps": json.dumps([{"name": "club", "key": "app_" + "0123456789" * 3}])},
}


@contextmanager
def _folder_of(variant):
    overlay, *added = variant.split("+")
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(ROOT / "k8s", Path(scratch, "k8s"))
        file = Path(scratch, overlay, "kustomization.yaml")
        lines = [f"  - {os.path.relpath(copy / 'components' / name, file.parent)}\n" for name in added]
        file.write_text(file.read_text() + "".join(lines))
        yield file.parent


@functools.cache
def render(variant):
    with _folder_of(variant) as folder:
        return list(yaml.safe_load_all(run(TOOLS / "kubectl", "--kubeconfig", os.devnull, "kustomize", folder)))


def of_kind(objects, *kinds):
    return [each for each in objects if each["kind"] in kinds]


def named(objects, kind, name):
    (found,) = [each for each in of_kind(objects, kind) if each["metadata"]["name"] == name]
    return found


def pods(objects):
    """Pod templates, by component."""
    jobs = [each["spec"]["jobTemplate"] for each in of_kind(objects, "CronJob")]
    templates = [each["spec"]["template"] for each in (*of_kind(objects, "Deployment", "StatefulSet"), *jobs)]
    return {pod["metadata"]["labels"]["app.kubernetes.io/component"]: pod for pod in templates}


def container(pod):
    (only,) = pod["spec"]["containers"]
    return only


def mebibytes(quantity):
    return int(quantity[:-2]) * {"Mi": 1, "Gi": 1024}[quantity[-2:]]


def port_number(pod, port):
    return {each["name"]: each["containerPort"] for each in container(pod).get("ports", [])}.get(port, port)


def selects(selector, labels):
    expressions = selector.get("matchExpressions", [])
    assert all(each["operator"] == "In" for each in expressions)
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        labels.get(each["key"]) in each["values"] for each in expressions
    )


def selected(objects, selector):
    return [name for name, pod in pods(objects).items() if selects(selector, pod["metadata"]["labels"])]


def variables(objects, component):
    """As the kubelet sets them: $(NAME) sees only what comes before it."""
    found, spec = {}, container(pods(objects)[component])
    for source in spec.get("envFrom", []):
        found |= named(objects, "ConfigMap", source["configMapRef"]["name"])["data"]
    for entry in spec["env"]:
        if secret := entry.get("valueFrom", {}).get("secretKeyRef"):
            found[entry["name"]] = SECRETS[secret["name"]][secret["key"]]
        else:
            found[entry["name"]] = re.sub(r"\$\((\w+)\)", lambda match: found[match[1]], entry["value"])
    return found
