"""The way to a service: proxies, redirects and private authorities. All the servers are on loopback."""

import base64
import json
import os
import select
import socket
import ssl
import threading
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import urllib3

from stammtisch.verify.faults import CannotVerify
from stammtisch.verify.fetching import Source

GAME = f"/v1/games/{'0' * 32}"
FAIRNESS = {"commitment": "c" * 64, "entropy": [], "secret": None}


class Handler(BaseHTTPRequestHandler):
    """A service, or a proxy that tunnels to loopback and answers plain requests itself."""

    def do_GET(self):
        self.server.asked.append((self.path, self.headers))
        body = json.dumps(self.server.body).encode()
        self.send_response(self.server.status)
        self.send_header("Location", self.server.location)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_CONNECT(self):
        self.server.asked.append((self.path, self.headers))
        self.send_response(self.server.status)
        self.end_headers()
        with socket.create_connection(("127.0.0.1", int(self.path.rpartition(":")[2]))) as far, suppress(OSError):
            other = {far: self.connection, self.connection: far}
            while (ready := select.select(list(other), [], [], 10)[0]) and (data := ready[0].recv(65536)):
                other[ready[0]].sendall(data)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def trusting_and_direct(monkeypatch, certificates):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr("stammtisch.verify.fetching.RETRY_SECONDS", 0.1)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates / "ca.pem"))


@pytest.fixture
def serve(certificates):
    def start(scheme, status=200, body=FAIRNESS, location=""):
        server = servers.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        if scheme == "https":
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificates / "service.pem", certificates / "key.pem")
            server.socket = context.wrap_socket(server.socket, server_side=True)
        server.asked, server.status, server.body, server.location = [], status, body, location
        server.host = f"127.0.0.1:{server.server_port}"
        server.url = f"{scheme}://{server.host}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.callback(server.shutdown)
        return server

    with ExitStack() as servers:
        yield start


def reaches(service):
    return Source(service.url + GAME).fairness().commitment == FAIRNESS["commitment"]


def obstacle(url):
    with pytest.raises(CannotVerify) as raised:
        Source(url + GAME).fairness()
    return str(raised.value)


def paths(server):
    return [path for path, _ in server.asked]


@pytest.mark.parametrize(
    ("variable", "form"), [("https_proxy", "http://"), ("HTTPS_PROXY", ""), ("https_proxy", "https://")]
)
def test_https_goes_through_its_proxy(serve, monkeypatch, variable, form):
    service, proxy = serve("https"), serve(form.removesuffix("://") or "http")
    monkeypatch.setenv(variable, form + proxy.host)
    assert reaches(service)
    assert paths(proxy) == [service.host]


def test_http_goes_through_its_proxy(serve, monkeypatch):
    service, proxy = serve("http"), serve("http")
    monkeypatch.setenv("http_proxy", proxy.url)
    assert json.loads(Source(service.url + GAME).get("/record", {"cursor": "a b"})) == FAIRNESS
    assert (paths(proxy), paths(service)) == ([f"{service.url}{GAME}/record?cursor=a+b"], [])


@pytest.mark.parametrize("exempt", ["127.0.0.1", "example.org, {host}", "*"])
def test_no_proxy_exempts_a_host(serve, monkeypatch, exempt):
    service, proxy = serve("https"), serve("http")
    monkeypatch.setenv("https_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", exempt.format(host=service.host))
    assert reaches(service)
    assert paths(proxy) == []


def test_a_redirect_takes_the_proxy_of_where_it_leads(serve, monkeypatch):
    service, proxy = serve("https"), serve("http")
    front = serve("http", 301, location=f"{service.url}{GAME}/fairness")
    monkeypatch.setenv("https_proxy", proxy.url)
    assert reaches(front)
    assert paths(proxy) == [service.host]


@pytest.mark.parametrize(("location", "said"), [("/again", "too many redirects"), ("http://[", "Cannot reach")])
def test_a_redirect_that_leads_nowhere_is_given_up(serve, location, said):
    assert said in obstacle(serve("http", 302, location=location).url)


@pytest.mark.parametrize(
    ("written", "sent"), [("token", b"token:"), ("ada:p%40ss%C3%B6", "ada:p@ssö".encode()), ("a%3Ab:c", b"a:b:c")]
)
def test_a_proxys_password_goes_to_the_proxy_alone(serve, monkeypatch, written, sent):
    service, proxy = serve("https"), serve("http")
    monkeypatch.setenv("https_proxy", f"http://{written}@{proxy.host}")
    assert reaches(service)
    assert [headers["Proxy-Authorization"] for _, headers in proxy.asked + service.asked] == [
        f"Basic {base64.b64encode(sent).decode()}",
        None,
    ]


def test_a_proxy_that_refuses_or_is_down_is_named_without_its_password(serve, monkeypatch):
    service, proxy = serve("https"), serve("http", 407)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for host, cause in ((proxy.host, "407"), (f"127.0.0.1:{closed.getsockname()[1]}", "refused")):
            monkeypatch.setenv("https_proxy", f"http://ada:hunter2@{host}")
            said = obstacle(service.url)
            assert f"through the proxy {host}: " in said and cause in said and "hunter2" not in said


@pytest.mark.parametrize("proxy", ["socks5://ada:hunter2@127.0.0.1:1", "http://ada:hunter2@127.0.0.1:port", "http://"])
def test_a_proxy_that_cannot_be_used_is_named_by_its_variable(serve, monkeypatch, proxy):
    monkeypatch.setenv("https_proxy", proxy)
    assert obstacle(serve("https").url) == "https_proxy must be the URL of an HTTP proxy, such as http://HOST:3128."


@pytest.mark.parametrize("proxied", [False, True])
def test_a_plain_private_authority_is_trusted_with_the_defaults_of_python_3_13(serve, monkeypatch, proxied):
    monkeypatch.setattr(urllib3.util.ssl_, "sys", SimpleNamespace(version_info=(3, 13)))
    assert urllib3.util.create_urllib3_context().verify_flags & ssl.VERIFY_X509_STRICT
    if proxied:
        monkeypatch.setenv("https_proxy", serve("https").url)
    assert reaches(serve("https"))


@pytest.mark.parametrize("proxied", [False, True])
def test_a_certificate_that_will_not_do_is_refused_with_the_cause(serve, monkeypatch, proxied):
    service = serve("https")
    if proxied:
        monkeypatch.setenv("https_proxy", serve("http").url)
    assert "not valid for 'localhost'" in obstacle(service.url.replace("127.0.0.1", "localhost"))
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "unable to get local issuer certificate" in obstacle(service.url)
    assert paths(service) == []


def test_the_service_says_why_a_game_has_no_proof_but_cannot_write_to_the_terminal(serve):
    problem = {"code": "not_verifiable", "detail": "This game was restored from a backup.\x1b[2J"}
    assert (
        obstacle(serve("http", 404, problem).url)
        == r'The service says: "This game was restored from a backup.\u001b[2J"'
    )
