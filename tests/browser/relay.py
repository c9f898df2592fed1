"""A TCP relay on loopback between a browser and the service: a connection that can drop or go silent."""

from tests.support.tcp_proxy import TcpProxy, cut, in_background


class Relay(TcpProxy):
    def __init__(self, port):
        self._down = False
        self._ends = []
        self._streams = set()
        self._silenced = set()
        super().__init__("http", port)

    def drop(self):
        self._down = True
        while self._ends:
            cut(self._ends.pop())

    def restore(self):
        self._down = False

    def silence_streams(self):
        """The streams now open stay open, but carry nothing more."""
        self._silenced = set(self._streams)

    def serve(self, client, server):
        def request_passes(request):
            if request.startswith(b"GET") and b"/stream" in request:
                self._streams.add(client)
            return True

        self._ends += [client, server]
        if not self._down:
            in_background(self.carry, server, client, lambda reply: client not in self._silenced)
            self.carry(client, server, request_passes)

    def __exit__(self, *_):
        super().__exit__()
        self.drop()
