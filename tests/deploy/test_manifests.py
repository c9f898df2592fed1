"""What an API server does not check: that the manifests agree with each other and with the service."""

import json
from contextlib import closing
from ipaddress import ip_address, ip_network

import pytest

from stammtisch.api.app import create_app
from stammtisch.games.service import Service
from stammtisch.server.web import FINISH_SECONDS
from stammtisch.settings import VARIABLES, Settings
from stammtisch.store.client import topology
from tests.deploy.manifests import (
    BASE,
    CILIUM,
    CLUB,
    GATEWAY,
    GATEWAYS,
    GKE,
    INGRESS,
    LARGE,
    OUTSIDE,
    VARIANTS,
    WITH_ALL,
    container,
    mebibytes,
    named,
    of_kind,
    pods,
    port_number,
    render,
    selected,
    selects,
    variables,
)
from tests.deploy.tools import ROOT

every_variant = pytest.mark.parametrize("variant", VARIANTS)


def users_of_redis(variant):
    return {"web", "worker"} | ({"backup", "restore"} if "+backup" in variant else set())


@every_variant
@pytest.mark.parametrize("component", ["web", "worker"])
def test_the_settings_are_real_and_match_the_pod(variant, component):
    given, pod = variables(render(variant), component), pods(render(variant))[component]
    assert given.keys() - {"REDIS_PASSWORD"} <= VARIABLES.keys()
    assert "HOST" not in given  # The image's suits every kind of network.
    settings = Settings.from_environment(given)
    topology.from_url(settings.redis_url)
    assert settings.trusted_proxies == {GATEWAY: 1, CILIUM: 1, GKE: 2, WITH_ALL: 1, INGRESS: 1, LARGE: 1}.get(
        variant, 0
    )
    assert [app.name for app in settings.apps] == ["club"]
    ports = {port_number(pod, probe["httpGet"]["port"]) for key, probe in container(pod).items() if "Probe" in key}
    ports.add(int(pod["metadata"]["annotations"]["prometheus.io/port"]))
    assert ports == {settings.port if component == "web" else settings.worker_port}
    assert container(pod)["livenessProbe"]["httpGet"]["path"] == "/healthz"
    assert pod["spec"]["terminationGracePeriodSeconds"] > settings.drain_seconds + FINISH_SECONDS + 2 > 10


@every_variant
def test_pods_are_confined(variant):
    assert pods(render(variant)).keys() == users_of_redis(variant) | (set() if OUTSIDE in variant else {"redis"})
    for name, pod in pods(render(variant)).items():
        ids = [pod["spec"]["securityContext"][key] for key in ("runAsUser", "runAsGroup")]
        assert ids == [999, 999] if name == "redis" else "USER {}:{}".format(*ids) in (ROOT / "Dockerfile").read_text()
        assert name == "redis" or pod["spec"]["shareProcessNamespace"]
        assert pod["spec"]["automountServiceAccountToken"] is pod["spec"]["enableServiceLinks"] is False
        assert container(pod)["securityContext"]["readOnlyRootFilesystem"]
    assert not of_kind(render(variant), "Secret")


@every_variant
@pytest.mark.parametrize("component", ["web", "worker"])
def test_pods_start_without_the_secret_of_apps(variant, component):
    (apps,) = [each for each in container(pods(render(variant))[component])["env"] if each["name"] == "STAMMTISCH_APPS"]
    assert apps["valueFrom"]["secretKeyRef"]["optional"] is True


def test_a_club_has_one_pod_of_each_kind_and_asks_for_what_the_docs_say():
    objects = render(CLUB)
    assert not of_kind(objects, "HorizontalPodAutoscaler", "PodDisruptionBudget")
    assert [each["spec"]["replicas"] for each in of_kind(objects, "Deployment", "StatefulSet")] == [1, 1, 1]
    asked = [container(pod)["resources"]["requests"] for pod in pods(objects).values()]
    cpus = sum(int(each["cpu"].removesuffix("m")) for each in asked) / 1000
    memory = sum(mebibytes(each["memory"]) for each in asked)
    assert f"{cpus} CPUs and {memory} MiB" in (ROOT / "docs/deploy.md").read_text()


@pytest.mark.parametrize("variant", [BASE, *GATEWAYS, OUTSIDE])
@pytest.mark.parametrize("component", ["web", "worker"])
def test_scaling_and_spreading_aim_at_their_own_pods(variant, component):
    objects, name = render(variant), f"stammtisch-{component}"
    spec = named(objects, "Deployment", name)["spec"]
    assert "replicas" not in spec
    assert spec["strategy"]["rollingUpdate"]["maxUnavailable"] == 0
    assert named(objects, "HorizontalPodAutoscaler", name)["spec"]["scaleTargetRef"]["name"] == name
    spread = [each["labelSelector"] for each in spec["template"]["spec"]["topologySpreadConstraints"]]
    for selector in (spec["selector"], named(objects, "PodDisruptionBudget", name)["spec"]["selector"], *spread):
        assert selected(objects, selector) == [component]


@pytest.mark.parametrize(
    ("name", "component", "port"), [("stammtisch", "web", 8000), ("stammtisch-redis", "redis", 6379)]
)
def test_a_service_leads_to_its_pods_port(name, component, port):
    spec = named(render(BASE), "Service", name)["spec"]
    assert selected(render(BASE), {"matchLabels": spec["selector"]}) == [component]
    assert port_number(pods(render(BASE))[component], spec["ports"][0]["targetPort"]) == port


def openings(objects):
    """(component, direction, peer, port) for all that the network policies allow."""
    found = set()
    for policy in of_kind(objects, "NetworkPolicy"):
        spec = policy["spec"]
        for component in selected(objects, spec["podSelector"]):
            for direction, key in (("from", "ingress"), ("to", "egress")):
                for rule in spec.get(key, []):
                    peers = [] if direction in rule else ["anywhere"]
                    for peer in rule.get(direction, []):
                        if "namespaceSelector" in peer:
                            peers += [
                                n for n, labels in NAMESPACES.items() if selects(peer["namespaceSelector"], labels)
                            ]
                        elif "ipBlock" in peer:
                            peers.append(peer["ipBlock"]["cidr"])
                        else:
                            peers += selected(objects, peer["podSelector"])
                    ports = [
                        port for each in rule.get("ports", []) for port in ports_of(pods(objects)[component], each)
                    ]
                    ports = ports or ["any"]
                    found |= {(component, direction, peer, port) for peer in peers for port in ports}
    for policy in of_kind(objects, "CiliumNetworkPolicy"):
        assert policy["spec"].keys() == {"endpointSelector", "ingress"}
        for component in selected(objects, policy["spec"]["endpointSelector"]):
            for rule in policy["spec"]["ingress"]:
                assert rule.keys() == {"fromEntities", "toPorts"}
                ports = [int(each["port"]) for group in rule["toPorts"] for each in group["ports"]]
                peers = [f"entity {name}" for name in rule["fromEntities"]]
                found |= {(component, "from", peer, port) for peer in peers for port in ports}
    return found


def ports_of(pod, entry):
    first = port_number(pod, entry["port"])
    return range(first, entry.get("endPort", first) + 1)


REDIS_PORTS = (6378, 6379, 6380, *range(8500, 8600), *range(10000, 20000), 25061, 26379)
GATEWAY_PEERS = {
    GATEWAY: ["gateway"],
    WITH_ALL: ["gateway"],
    INGRESS: ["ingress"],
    LARGE: ["ingress"],
    CILIUM: ["entity ingress"],
    GKE: ["35.191.0.0/16", "130.211.0.0/22", "2600:2d00:1:b029::/64", "2600:2d00:1:1::/64"],
}
NAMESPACES = {name: {"kubernetes.io/metadata.name": name} for name in ("monitoring", "gateway", "ingress", "default")}
NAMESPACES["clients"] = {"stammtisch-client": "true"}
NAMESPACES["receivers"] = {"stammtisch-receiver": "true"}


@every_variant
def test_the_network_is_closed_but_for_what_is_needed(variant):
    closed = named(render(variant), "NetworkPolicy", "default-deny")["spec"]
    assert closed == {"podSelector": {}, "policyTypes": ["Ingress", "Egress"]}
    needed = {("web", "from", "clients", 8000)}
    needed |= {("web", "from", "monitoring", 8000), ("worker", "from", "monitoring", 8001)}
    for component in users_of_redis(variant):
        needed |= {(component, "to", "anywhere", 53)}
        if OUTSIDE in variant:
            needed |= {(component, "to", "anywhere", port) for port in REDIS_PORTS}
        else:
            needed |= {(component, "to", "redis", 6379), ("redis", "from", component, 6379)}
    needed |= {("web", "from", peer, 8000) for peer in GATEWAY_PEERS.get(variant, [])}
    if variant == WITH_ALL:
        needed |= {("worker", "to", *way) for way in (("receivers", "any"), ("0.0.0.0/0", 443), ("2000::/3", 443))}
    assert openings(render(variant)) == needed


def test_the_way_out_to_the_internet_leads_to_no_private_address():
    _, rule = named(render(WITH_ALL), "NetworkPolicy", "to-webhook-receivers")["spec"]["egress"]

    def allows(address):
        def within(block):
            return ip_address(address) in ip_network(block)

        blocks = [peer["ipBlock"] for peer in rule["to"]]
        return any(within(each["cidr"]) and not any(map(within, each.get("except", []))) for each in blocks)

    assert all(map(allows, ["203.0.113.7", "2001:db8::7"]))
    assert not any(map(allows, ["10.1.2.3", "100.64.0.1", "169.254.1.1", "172.31.0.1", "192.168.1.1", "fd00::1"]))


def test_a_plugin_that_ignores_port_ranges_still_reaches_each_providers_first_port():
    (rule,) = named(render(OUTSIDE), "NetworkPolicy", "to-outside-redis")["spec"]["egress"]
    assert {each["port"] for each in rule["ports"]} >= {6378, 6379, 6380, 10000, 25061, 26379}


def rule_for(variant, path):
    for rule in named(render(variant), "HTTPRoute", "stammtisch")["spec"]["rules"]:
        for match in rule["matches"]:
            kind, value = match["path"]["type"], match["path"]["value"]
            if path == value or (kind == "PathPrefix" and path.startswith(value.rstrip("/") + "/")):
                return rule
    return None


@pytest.mark.parametrize("variant", GATEWAYS)
def test_the_route_serves_all_but_the_metrics(variant, redis):
    with closing(Service(Settings(redis_url=redis.url))) as service:
        paths = {rule.rule for rule in create_app(service).url_map.iter_rules()}
    assert {path for path in paths if not rule_for(variant, path)} == {"/metrics"}
    port = named(render(variant), "Service", "stammtisch")["spec"]["ports"][0]["port"]
    for path in paths - {"/metrics"}:
        assert rule_for(variant, path)["backendRefs"] == [{"name": "stammtisch", "port": port}]


@pytest.mark.parametrize("variant", [WITH_ALL, f"{GKE}+gateway-path"])
def test_under_a_base_path_the_route_serves_the_service_and_nothing_at_the_root(variant, make_api):
    base = Settings.from_environment(variables(render(variant), "web")).base_path
    api = make_api(base_path=base)
    for path in ("", "/", "/v1/rulesets", "/docs", "/openapi.json", "/table/built/page.js"):
        assert "filters" not in rule_for(variant, base + path)
        assert api.session.get(api.url + base + path).status_code in (200, 307, 308), path
    assert api.session.get(f"{api.url}{base}/metrics").status_code == 404
    web = container(pods(render(variant))["web"])
    for path in ("/metrics", *(probe["httpGet"]["path"] for key, probe in web.items() if "Probe" in key)):
        assert rule_for(variant, path) is None
        assert api.session.get(api.url + path).status_code == 200


@pytest.mark.parametrize(("variant", "base"), [(GATEWAY, ""), (CILIUM, ""), (WITH_ALL, "/cards")])
def test_the_route_lets_waits_live(variant, base):
    for waiting in ("games/any/view", "games/any/view/stream", "games/any/events", "games/any/events/stream", "stream"):
        assert rule_for(variant, f"{base}/v1/{waiting}")["timeouts"] == {"request": "0s"}


def test_gke_gets_its_timeouts_from_policies_on_the_service():
    objects = render(GKE)
    assert [rule for rule in named(objects, "HTTPRoute", "stammtisch")["spec"]["rules"] if "timeouts" in rule] == []
    backend, health = (named(objects, kind, "stammtisch") for kind in ("GCPBackendPolicy", "HealthCheckPolicy"))
    service, web = named(objects, "Service", "stammtisch")["metadata"], pods(objects)["web"]
    for policy in (backend, health):
        assert policy["spec"]["targetRef"] == {"group": "", "kind": "Service", "name": service["name"]}
        assert policy["metadata"]["namespace"] == service["namespace"]
    limits = backend["spec"]["default"]
    assert limits["timeoutSec"] >= 3600
    assert limits["connectionDraining"]["drainingTimeoutSec"] >= web["spec"]["terminationGracePeriodSeconds"]
    check = health["spec"]["default"]["config"]["httpHealthCheck"]
    assert check["requestPath"] == container(web)["readinessProbe"]["httpGet"]["path"]
    settings = Settings.from_environment(variables(objects, "web"))
    assert settings.keep_alive_seconds > 600 and settings.drain_seconds >= 40


@pytest.mark.parametrize("variant", [INGRESS, LARGE])
def test_the_ingress_leads_to_the_service_under_its_base_path_with_tls(variant):
    spec = named(render(variant), "Ingress", "stammtisch")["spec"]
    [rule], [tls] = spec["rules"], spec["tls"]
    [path] = rule["http"]["paths"]
    base = Settings.from_environment(variables(render(variant), "web")).base_path
    assert (path["path"], path["pathType"], tls["hosts"]) == (base or "/", "Prefix", [rule["host"]])
    [port] = named(render(variant), "Service", path["backend"]["service"]["name"])["spec"]["ports"]
    assert path["backend"]["service"]["port"] == {"name": port["name"]}


def test_the_ingress_waits_longer_than_any_poll_and_buffers_nothing():
    document = json.loads((ROOT / "openapi/openapi.json").read_text())
    parameters = document["paths"]["/v1/games/{game_id}/view"]["get"]["parameters"]
    [longest] = [each["schema"]["maximum"] for each in parameters if each.get("name") == "wait"]
    annotations = named(render(INGRESS), "Ingress", "stammtisch")["metadata"]["annotations"]
    timeouts = [int(value.removesuffix("s")) for name, value in annotations.items() if "timeout" in name]
    assert len(timeouts) == 4 and min(timeouts) > longest
    assert [value for name, value in annotations.items() if "buffering" in name] == ["off", "false"]


def test_scaling_by_lag_takes_the_place_of_the_workers_autoscaler_and_keeps_its_limits():
    assert [each["metadata"]["name"] for each in of_kind(render(LARGE), "HorizontalPodAutoscaler")] == [
        "stammtisch-web"
    ]
    scaled = named(render(LARGE), "ScaledObject", "stammtisch-worker")["spec"]
    plain = named(render(BASE), "HorizontalPodAutoscaler", "stammtisch-worker")["spec"]
    assert scaled["scaleTargetRef"]["name"] == plain["scaleTargetRef"]["name"]
    assert (scaled["minReplicaCount"], scaled["maxReplicaCount"]) == (plain["minReplicas"], plain["maxReplicas"])
