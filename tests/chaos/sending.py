"""Sends a write under its key, as a client does whose replies get lost and whose user clicks twice."""

import random
import secrets
import uuid
from concurrent.futures import ThreadPoolExecutor

from tests.chaos.records import Answer


def new_player_key():
    return f"player_{secrets.token_urlsafe(32)}"


class KeyedWrite:
    """Every answer goes into `answers`, for the checker: also those that the client never acts on."""

    def __init__(self, answers, method, path, body=None, token=None):
        self._answers = answers
        self._request = (method, path, body, token, {"Idempotency-Key": str(uuid.uuid4())})

    def send(self, client, thrown_away=0):
        """`thrown_away` is the chance that the first answer is treated as lost."""
        response = client.request(*self._request)
        self._answers.append(Answer.of(response))
        if random.random() >= thrown_away:
            return response
        client.note("answers thrown away")
        client.pause()
        return self.send(client)

    def send_twice_at_once(self, client, thrown_away=0):
        with ThreadPoolExecutor(1) as pool, client.twin() as twin:
            other = pool.submit(self.send, twin)
            response = self.send(client, thrown_away)
            other.result()
        return response
