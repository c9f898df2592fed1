import base64
import json
import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from stammtisch.apps.webhooks.receiver import Receiver
from stammtisch.settings import CannotStart, Settings
from tests.support.apps import CHAT, CLUB, CLUB_NEW, SECRET
from tests.support.processes import environment

URL = "https://bot.example/hook?token=hunter2"
SOUND = {"name": "club", "key": CLUB, "webhook_url": URL, "webhook_secret": SECRET}


def secret_of(content):
    return f"whsec_{base64.b64encode(content).decode()}"


def settings_with(text):
    return Settings.from_environment({"STAMMTISCH_APPS": text if isinstance(text, str) else json.dumps(text)})


def test_entries_of_one_name_are_one_app_with_all_their_keys_and_secrets():
    rotated = {"name": "club", "key": CLUB_NEW, "webhook_secret": secret_of(b"n" * 64), "admin": None}
    club, chat = settings_with([SOUND, {"name": "Café 🂡", "key": CHAT, "admin": True}, rotated]).apps
    assert (club.name, club.webhook_url, [key.admin for key in club.keys]) == ("club", URL, [False, False])
    assert club.webhook_secrets == (b"a secret of twenty-four!", b"n" * 64)
    assert (chat.name, chat.webhook_url, chat.keys[0].admin) == ("Café 🂡", None, True)


def test_a_secret_may_lack_its_padding_and_the_list_may_be_empty():
    [app] = settings_with([SOUND | {"webhook_secret": secret_of(b"n" * 25).rstrip("=")}]).apps
    assert app.webhook_secrets == (b"n" * 25,)
    assert settings_with("[]").apps == ()


def test_the_settings_hold_no_key_and_show_no_secret():
    settings = settings_with([SOUND])
    assert "club" in repr(settings)
    assert not [secret for secret in (CLUB, "hunter2", "twenty-four") if secret in repr(settings)]
    assert CLUB not in repr([vars(settings.apps[0]), vars(settings.apps[0].keys[0])])


@pytest.mark.parametrize(
    ("given", "told"),
    [
        (json.dumps([SOUND])[:-1], "must be JSON: Expecting ',' delimiter at line 1"),
        (CLUB, "must be JSON"),
        (SOUND, "must be a JSON list"),
        ([SOUND, CHAT], "entry 2 must be an object"),
        ([{"key": CLUB}], "entry 1: `name` must be"),
        ([{"name": CLUB, "key": "club"}], "entry 1: `name` must be"),
        ([{"name": SECRET, "key": CLUB}], "entry 1: `name` must be"),
        ([{"name": "club\n", "key": CLUB}], "entry 1: `name` must be"),
        ([{"club": CLUB}], "entry 1 has an unknown field"),
        ([{CLUB: "club"}], "entry 1 has an unknown field"),
        ([SOUND | {"webhookUrl": URL}], "entry 1 (club) has an unknown field (`webhook_url` misspelt?)"),
        ([{"name": "club"}], "entry 1 (club): `key` must be"),
        ([SOUND | {"key": CLUB[:31]}], "entry 1 (club): `key` must be"),
        ([SOUND | {"key": "hunter2" * 9}], "entry 1 (club): `key` must be"),
        ([SOUND | {"key": CLUB + "\n"}], "entry 1 (club): `key` must be"),
        ([SOUND | {"admin": "false"}], "entry 1 (club): `admin` must be"),
        ([SOUND | {"webhook_url": "bot.example/hunter2"}], "entry 1 (club): `webhook_url` must be"),
        ([SOUND | {"webhook_url": "ftp://bot.example/"}], "entry 1 (club): `webhook_url` must be"),
        ([SOUND | {"webhook_url": "http://bot.example:hunter2/"}], "entry 1 (club): `webhook_url` must be"),
        ([SOUND | {"webhook_url": "http://[hunter2/"}], "entry 1 (club): `webhook_url` must be"),
        ([SOUND | {"webhook_url": "https://bücher.example/"}], "entry 1 (club): `webhook_url` must be"),
        ([SOUND | {"webhook_secret": "hunter2="}], "entry 1 (club): `webhook_secret` must be"),
        ([SOUND | {"webhook_secret": "whsec_hunter2!"}], "entry 1 (club): `webhook_secret` must be"),
        ([SOUND | {"webhook_secret": "whsec_"}], "entry 1 (club): `webhook_secret` must be"),
        ([SOUND | {"webhook_secret": secret_of(b"n" * 23)}], "entry 1 (club): `webhook_secret` must be"),
        ([SOUND | {"webhook_secret": secret_of(b"n" * 65)}], "entry 1 (club): `webhook_secret` must be"),
        ([SOUND | {"webhook_url": "http://[::1]9000/"}], "entry 1 (club): `webhook_url` must be"),
        ([SOUND | {"webhook_url": "http://bot..example/"}], "entry 1 (club): `webhook_url` must be"),
        ([SOUND | {"webhook_events": "game_ended"}], "entry 1 (club): `webhook_events` must be"),
        ([SOUND | {"webhook_events": [["played"]]}], "entry 1 (club): `webhook_events` must be"),
        (
            [SOUND | {"webhook_events": [type]} for type in ("played", "passed")],
            "entry 1 (club) and entry 2 (club) are",
        ),
        pytest.param("[" * 100_000, "is nested too deeply", id="deep"),
        ([SOUND | {"webhook_secret": None}], "entry 1 (club): a `webhook_url` needs a `webhook_secret`"),
        ([SOUND, {"name": "chat", "key": CLUB}], "entry 2 (chat) has the key of entry 1 (club)"),
        ([SOUND, SOUND | {"admin": True}], "entry 2 (club) has the key of entry 1 (club)"),
        ([SOUND, SOUND | {"webhook_url": URL + "2"}], "entry 1 (club) and entry 2 (club) are one app"),
    ],
)
def test_a_bad_entry_is_named_and_its_secrets_are_not(given, told):
    with pytest.raises(CannotStart) as refusal:
        settings_with(given)
    message = str(refusal.value)
    assert message.startswith(f"STAMMTISCH_APPS {told}")
    assert not [secret for secret in (CLUB[:12], CHAT[:12], SECRET[6:], "hunter2") if secret in message]


PARTS = [
    "[",
    "]",
    "::1",
    ":",
    "9000",
    "@",
    "a",
    ".",
    "%",
    "%41",
    "/",
    "?",
    "#",
    "_",
    "-",
    "ß",
    "\u212a",
    "\0",
    "\uff10",
    "v1.",
]


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=6).map("".join))
@example("[::1]9000/")
@example("a[::1]")
@example("[::1]@[1.2.3.4]")
@example("a:000009000")
def test_the_sender_can_use_every_url_that_passes(rest):
    try:
        [app] = settings_with([SOUND | {"webhook_url": f"http://{rest}"}]).apps
    except CannotStart:
        return
    assert Receiver(app.webhook_url, [], 1)._pool.host  # Nothing is sent.


@pytest.mark.parametrize("url", ["http://[::1]:9000/", "HTTPS://Bot_1.Example.:443", "http://a:p@ss@10.0.0.1/ü?x#y"])
def test_urls_as_people_write_them_pass(url):
    assert settings_with([SOUND | {"webhook_url": url}]).apps[0].webhook_url == url


def test_a_misspelt_type_of_event_stops_the_start(make_service):
    with pytest.raises(CannotStart, match=r"`webhook_events` of club .* \(`game_ended` misspelt\?\)"):
        make_service(apps=settings_with([SOUND | {"webhook_events": ["played", "game.ended"]}]).apps)


def test_a_bad_entry_stops_the_start():
    variables = environment(STAMMTISCH_APPS=json.dumps([SOUND | {"admin": 1}]), REDIS_URL="unix:///nowhere")
    done = subprocess.run([sys.executable, "-m", "stammtisch", "serve"], env=variables, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (
        1,
        "Error: STAMMTISCH_APPS entry 1 (club): `admin` must be true or false.\n",
    )
