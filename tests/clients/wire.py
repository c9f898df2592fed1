"""A proxy on loopback between the Python client and the service, which loses, holds back or forges replies."""

import re
import threading
from typing import NamedTuple

from tests.support.tcp_proxy import TcpProxy, cut, in_background


class Asked(NamedTuple):
    line: str
    key: str | None


class Wire(TcpProxy):
    def __init__(self, port):
        self.asked = []
        self.streams = set()  # those that are open
        self.lose = lambda asked: False  # The service acts, and the connection is cut in place of its reply.
        self.forge = lambda asked: None  # a reply in place of the service's, which then hears nothing
        self.before = lambda asked: None  # runs before the request is passed on
        self.flowing = threading.Event()  # While it is clear, what streams bring is held back.
        self.flowing.set()
        self._silenced = set()
        super().__init__("http", port)

    def requests(self, part):
        return [asked for asked in self.asked if part in asked.line]

    def silence_streams(self):
        self._silenced |= self.streams

    def cut_streams(self):
        for client in list(self.streams):
            cut(client)

    def serve(self, client, server):
        fate = {"lost": False, "forged": False}

        def request_passes(data):
            if re.match(rb"[A-Z]+ /", data):
                key = re.search(rb"Idempotency-Key: (\S+)", data)
                self.asked.append(asked := Asked(data.partition(b" HTTP")[0].decode(), key and key[1].decode()))
                self.before(asked)
                fate.update(lost=self.lose(asked), forged=self.forge(asked))
                if "/stream" in asked.line:
                    self.streams.add(client)
                if fate["forged"]:
                    client.sendall(fate["forged"])
            return not fate["forged"]

        def reply_passes(data):
            if fate["lost"]:
                raise ConnectionAbortedError
            if client in self.streams:
                self.flowing.wait()
            return client not in self._silenced

        in_background(self.carry, server, client, reply_passes)
        self.carry(client, server, request_passes)
        self.streams.discard(client)


def reply(status, body="", **headers):
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    return f"HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {len(body)}\r\n{lines}\r\n{body}".encode()
