"""A client as the docs ask for one: it repeats a request, on any replica, until it has an answer."""

import random
import threading
from collections import Counter

import requests

TIMEOUT_SECONDS = 20


class GaveUp(Exception):
    """The run's time is up."""


class Tally:
    def __init__(self):
        self._counts = Counter()
        self._lock = threading.Lock()

    def add(self, what, count=1):
        with self._lock:
            self._counts[what] += count

    def __getitem__(self, what):
        return self._counts[what]


class Client:
    """For one thread at a time. Server errors other than 503 are noted in `surprises`."""

    def __init__(self, urls, tally, time_is_up, surprises):
        self._urls = urls
        self._tally = tally
        self._time_is_up = time_is_up
        self._surprises = surprises
        self._session = requests.Session()
        self._session.trust_env = False

    def twin(self):
        return Client(self._urls, self._tally, self._time_is_up, self._surprises)

    def request(self, method, path, body=None, token=None, headers=None, stream=False):
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        while not self._time_is_up.is_set():
            url = random.choice(self._urls) + path
            try:
                response = self._session.request(
                    method, url, json=body, headers=headers, stream=stream, timeout=TIMEOUT_SECONDS
                )
            except requests.RequestException:
                self._tally.add("requests without an answer")
            else:
                if response.status_code < 500 and response.status_code != 429:
                    return response
                response.close()
                self._tally.add(f"answers {response.status_code}")
                if response.status_code not in (429, 503):
                    self._surprises.append(f"{method} {path} answered {response.status_code}")
            self.pause()
        raise GaveUp

    def pause(self):
        if self._time_is_up.wait(random.uniform(0.02, 0.2)):
            raise GaveUp

    def note(self, what, count=1):
        self._tally.add(what, count)

    def read(self, path, token=None):
        response = self.request("GET", path, token=token)
        assert response.status_code == 200, f"GET {path} answered {response.text}"
        return response.json()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._session.close()
