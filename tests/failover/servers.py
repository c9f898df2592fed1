"""Redis set-ups with more than one server, in the clear or with TLS and passwords."""

import subprocess
from contextlib import suppress

import redis

from tests.support.processes import RedisServer, free_port, redis_program, wait_until

PASSWORD, SENTINEL_PASSWORD = "hunter2", "watchword"
PRIMARY_NAME = "cards"
SLOTS = 16384
# Long enough that a busy machine does not look like a dead server.
DOWN_AFTER_MS = 3000


def make_certificate(folder):
    """Self-signed for 127.0.0.1, so it is its own authority. The file holds the key too."""
    folder.mkdir(parents=True, exist_ok=True)
    key, certificate, both = (folder / name for name in ("key.pem", "certificate.pem", "both.pem"))
    command = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    both.write_text(key.read_text() + certificate.read_text())
    return both


class Node(RedisServer):
    """With a certificate it speaks only TLS, and wants that certificate and a password from its clients."""

    def __init__(self, folder, certificate, *options, password=PASSWORD):
        port, secure = free_port(), {}
        if certificate:
            options += ("--port", 0, "--tls-port", port, "--tls-replication", "yes", "--requirepass", password)
            for option in ("--tls-cert-file", "--tls-key-file", "--tls-ca-cert-file"):
                options += (option, certificate)
            secure = {"ssl": True, "ssl_ca_certs": certificate, "ssl_certfile": certificate, "password": password}
        super().__init__(folder / str(port), *options, port=port)
        self.address = f"127.0.0.1:{port}"
        self.client = redis.Redis("127.0.0.1", port, socket_timeout=10, protocol=2, retry=None, **secure)
        self.client.response_callbacks.clear()

    def do(self, *command):
        """The reply as Redis gives it."""
        return self.client.execute_command(*command)

    def facts(self, *command):
        command = command or ("INFO", "replication")
        try:
            lines = self.do(*command).decode().splitlines()
        except redis.ConnectionError:  # A Sentinel cuts every connection to a node whose role it changes.
            lines = self.do(*command).decode().splitlines()
        return dict(line.split(":", 1) for line in lines if ":" in line)

    def is_primary(self):
        return self.facts()["role"] == "master"

    def replicas_online(self):
        return sum("state=online" in fact for fact in self.facts().values())

    def follows(self, primary):
        facts = self.facts()
        return (facts.get("master_port"), facts.get("master_link_status")) == (str(primary.port), "up")

    def offset(self):
        return int(self.facts()["master_repl_offset"])


class Servers:
    """Starts nodes, and ends them all."""

    def __init__(self, folder, certificate=None):
        self._folder = folder
        self._certificate = certificate
        self._nodes = []

    def url(self, nodes, by_sentinel=False):
        hosts = ",".join(node.address for node in nodes) + (f"/{PRIMARY_NAME}" if by_sentinel else "")
        scheme_end = "+sentinel" if by_sentinel else ""
        if not self._certificate:
            return f"redis{scheme_end}://{hosts}"
        query = f"ssl_ca_certs={self._certificate}&ssl_certfile={self._certificate}"
        query += f"&sentinel_password={SENTINEL_PASSWORD}" if by_sentinel else ""
        return f"rediss{scheme_end}://:{PASSWORD}@{hosts}?{query}"

    def node(self, *options):
        login = ("--masterauth", PASSWORD) if self._certificate else ()
        return self._start(Node(self._folder, self._certificate, "--repl-diskless-sync-delay", 0, *login, *options))

    def primary_with(self, count):
        primary = self.node()
        replicas = [self.node("--replicaof", "127.0.0.1", primary.port) for _ in range(count)]
        wait_for_replication(primary, replicas)
        return primary, replicas

    def sentinels(self, primary, replicas):
        lines = [
            f"sentinel monitor {PRIMARY_NAME} 127.0.0.1 {primary.port} 2",
            f"sentinel down-after-milliseconds {PRIMARY_NAME} {DOWN_AFTER_MS}",
            f"sentinel failover-timeout {PRIMARY_NAME} 10000",
            *([f"sentinel auth-pass {PRIMARY_NAME} {PASSWORD}"] if self._certificate else []),
        ]
        sentinels = []
        for _ in range(3):
            sentinel = Node(self._folder, self._certificate, password=SENTINEL_PASSWORD)
            config = sentinel.folder / "sentinel.conf"
            config.write_text("\n".join(lines) + "\n")
            options = sentinel.command[1:5] + sentinel.command[7:]  # a Sentinel takes no --save
            sentinel.command = [redis_program(), str(config), "--sentinel", *options]
            sentinels.append(self._start(sentinel))

        def knows_everybody(sentinel):
            reply = sentinel.do("SENTINEL", "MASTER", PRIMARY_NAME)
            facts = dict(zip(reply[::2], reply[1::2], strict=True))
            return (int(facts[b"num-slaves"]), int(facts[b"num-other-sentinels"])) == (len(replicas), 2)

        wait_until(lambda: all(map(knows_everybody, sentinels)), 60, "the Sentinels to meet")
        return sentinels

    def cluster(self, with_replicas, *options, count=3):
        """So many primaries, and a replica of each if wanted."""
        options += ("--cluster-enabled", "yes", "--cluster-node-timeout", DOWN_AFTER_MS)
        options += ("--tls-cluster", "yes") if self._certificate else ()
        nodes, buses = [], []
        for _ in range(count * (2 if with_replicas else 1)):
            buses.append(free_port())
            nodes.append(self.node(*options, "--cluster-port", buses[-1]))
        primaries, replicas = nodes[:count], nodes[count:]
        for place, primary in enumerate(primaries):
            primary.do("CLUSTER", "ADDSLOTSRANGE", SLOTS * place // count, SLOTS * (place + 1) // count - 1)
        for place, node in enumerate(nodes):
            node.do("CLUSTER", "SET-CONFIG-EPOCH", place + 1)
        for place, node in enumerate(nodes):
            for other, bus in zip(nodes[:place], buses, strict=False):
                node.do("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        wait_until(lambda: all(_sees(node, len(nodes), 0) for node in nodes), 60, "the nodes to meet")
        for primary, replica in zip(primaries, replicas, strict=False):
            replica.do("CLUSTER", "REPLICATE", primary.do("CLUSTER", "MYID"))
        for primary, replica in zip(primaries, replicas, strict=False):
            wait_for_replication(primary, [replica])
        wait_until(lambda: all(_sees(node, len(nodes), len(replicas)) for node in nodes), 60, "the cluster to agree")
        return primaries, replicas

    def _start(self, node):
        self._nodes.append(node)
        return node.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for node in self._nodes:
            node.kill()


def _sees(node, nodes, replicas):
    lines = [line for line in node.do("CLUSTER", "NODES").splitlines() if b"handshake" not in line]
    counts = (len(lines), sum(b"slave" in line for line in lines))
    return counts == (nodes, replicas) and node.facts("CLUSTER", "INFO")["cluster_state"] == "ok"


def wait_for_replication(primary, replicas):
    wait_until(lambda: all(replica.follows(primary) for replica in replicas), 60, "the replicas to sync")

    def confirmed():
        # A new replica gets its first write only after it has reported in, up to a second after the sync.
        with primary.client.pipeline(transaction=False) as pipeline, suppress(redis.TimeoutError):
            pipeline.execute_command("EVAL", "redis.call('PUBLISH', 'test', '')", 0)
            return pipeline.execute_command("WAIT", len(replicas), 1000).execute()[1] == len(replicas)

    wait_until(lambda: primary.replicas_online() == len(replicas) and confirmed(), 60, "the replicas to confirm")
