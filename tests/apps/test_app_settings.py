import json
import subprocess
import sys

import pytest

from stammtisch.settings import CannotStart, Settings
from tests.support.apps import CHAT, CLUB, CLUB_NEW, SECRET
from tests.support.processes import environment

URL = "https://bot.example/hook?token=hunter2"
SOUND = {"name": "club", "key": CLUB, "webhook_url": URL, "webhook_secret": SECRET}


def settings_with(text):
    return Settings.from_environment({"STAMMTISCH_APPS": text if isinstance(text, str) else json.dumps(text)})


def test_entries_of_one_name_are_one_app_with_all_their_keys_and_secrets():
    rotated = {"name": "club", "key": CLUB_NEW, "webhook_secret": "whsec_bmV3", "admin": None}
    club, chat = settings_with([SOUND, {"name": "Café 🂡", "key": CHAT, "admin": True}, rotated]).apps
    assert (club.name, club.webhook_url, [key.admin for key in club.keys]) == ("club", URL, [False, False])
    assert club.webhook_secrets == (b"a secret of twenty-four!", b"new")
    assert (chat.name, chat.webhook_url, chat.keys[0].admin) == ("Café 🂡", None, True)


def test_a_secret_may_lack_its_padding_and_the_list_may_be_empty():
    assert settings_with([SOUND | {"webhook_secret": "whsec_bmV3cw"}]).apps[0].webhook_secrets == (b"news",)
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


def test_a_bad_entry_stops_the_start():
    variables = environment(STAMMTISCH_APPS=json.dumps([SOUND | {"admin": 1}]), REDIS_URL="unix:///nowhere")
    done = subprocess.run([sys.executable, "-m", "stammtisch", "serve"], env=variables, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (
        1,
        "Error: STAMMTISCH_APPS entry 1 (club): `admin` must be true or false.\n",
    )
