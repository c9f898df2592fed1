"""examples/chat_bot.py, talked to as the people of many channels would."""

import json
import queue
import subprocess
import sys
import threading
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests

from tests.support.apps import CLUB, SECRET
from tests.support.client import Api, Table, ok
from tests.support.processes import Replica, environment, free_port

BOT = Path(__file__).parents[2] / "examples/chat_bot.py"
TABLES = 50


class Chat:
    def __init__(self, process, port):
        self.url = f"http://127.0.0.1:{port}"
        self._process = process
        self._lines = queue.Queue()
        threading.Thread(target=lambda: list(map(self._lines.put, process.stdout)), daemon=True).start()

    def type(self, *lines):
        self._process.stdin.write("".join(f"{line}\n" for line in lines))
        self._process.stdin.flush()

    def read(self, seconds=90):
        where, _, text = self._lines.get(timeout=seconds).rstrip("\n").partition(" ")
        return where, text

    def read_until(self, where):
        while (line := self.read())[0] != where:
            pass
        return line[1]


@contextmanager
def chat_and_service(folder, lang):
    port = free_port()
    app = {"name": "bot", "key": CLUB, "webhook_url": f"http://127.0.0.1:{port}", "webhook_secret": SECRET}
    settings = {"STAMMTISCH_APPS": json.dumps([app | {"webhook_lang": lang}]), "STAMMTISCH_OPEN_CREATION": "off"}
    with Replica(folder, STAMMTISCH_BASE_PATH="/cards", **settings) as service:
        own = {"APP_KEY": CLUB, "WEBHOOK_SECRET": SECRET, "SEAT_SECRET": "s" * 32, "BOT_PORT": port}
        own["BOT_LANG"] = lang or "en"
        variables = environment(API=f"{service.url}/cards", PYTHONUTF8=1, **own)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        process = subprocess.Popen([sys.executable, BOT], env=variables, **pipes)
        try:
            chat = Chat(process, port)
            chat.read()
            yield chat, service
        finally:
            process.kill()
            process.wait()


@pytest.mark.timeout(400)
def test_it_plays_50_tables_at_once_through_a_sigkill_and_hears_every_event_in_order(tmp_path):
    with chat_and_service(tmp_path, "en") as (chat, service):
        api, heard, turns = Api(f"{service.url}/cards"), defaultdict(list), 0

        def games(status):
            return ok(api.get(f"/v1/app/games?status={status}&limit=100", token=CLUB))["games"]

        for n in range(TABLES):
            chat.type(f"#{n} ada !table {'karnoeffel' * (n % 2)}", f"#{n} ben{n} !join", f"#{n} ada !deal")
        while True:
            try:
                where, text = chat.read(seconds=3)
            except queue.Empty:
                if (
                    len(games("finished")) == TABLES
                    and 'lag_seconds{app="bot"} 0.0' in Api(service.url).get("/metrics").text
                ):
                    break
                continue
            if where.startswith("#"):
                heard[where].append(text)
            elif "Your turn" in text:
                chat.type(f"{text.partition(':')[0]} {where[1:]} !auto")
                turns += 1
                if turns == 5 * TABLES:
                    assert len(games("playing")) == TABLES
                    service.kill()  # its worker and its Redis too, while the bot has moves to make
                    service.start()
        assert turns > 5 * TABLES and len(heard) == TABLES
        for game in games("finished"):
            table = Table(api, game | {"host_token": CLUB, "seats": []})
            pages = (
                ok(table.get(f"/events?lang=en&limit=1000&after_id={n}")) for n in range(0, game["last_event_id"], 1000)
            )
            assert heard[game["ref"]] == [event["narration"] for page in pages for event in page["events"]]
            assert game["end_reason"] == "completed"


def test_it_takes_moves_as_typed_passes_on_refusals_and_believes_no_unsigned_post(tmp_path):
    with chat_and_service(tmp_path, "de") as (chat, _):
        chat.type("#pub ada !hand")
        assert "has no table" in chat.read_until("@ada")
        chat.type("#pub ada !TABLE karnoeffel", "#pub eve !deal")
        assert "!join" in chat.read_until("@eve")
        chat.type("#pub ada !deal")
        card = chat.read_until("@ada").split()[1]
        chat.type("#pub ada !pass")
        assert "Karte" in chat.read_until("@ada")
        chat.type(f"#pub ada !play {card.lower()}")
        assert chat.read_until("#pub").startswith("ada spielt")
        assert requests.post(chat.url, json={"type": "game.events"}, timeout=10).status_code == 401


def test_it_plays_on_and_says_what_is_missing_when_events_have_no_narration(tmp_path):
    with chat_and_service(tmp_path, None) as (chat, _):
        chat.type("#pub ada !table karnoeffel", "#pub ada !deal")
        assert "webhook_lang" in chat.read_until("#pub")
        assert "Your turn" in chat.read_until("@ada")


def test_it_is_typed():
    done = subprocess.run([sys.executable, "-m", "mypy", "--strict", BOT], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
