"""A game's URL, as people paste it. Nothing is fetched."""

import pytest

from stammtisch.verify.faults import CannotVerify
from stammtisch.verify.fetching import Source

ID = "0123456789abcdef" * 2


@pytest.mark.parametrize(
    ("pasted", "service"),
    [
        (f"https://example.org/v1/games/{ID}", "https://example.org"),
        (f"https://example.org/v1/games/{ID}/", "https://example.org"),
        (f"https://example.org//v1/games/{ID.upper()}", "https://example.org"),
        (f"https://example.org/cards/v1/games/{ID}/record?limit=5", "https://example.org/cards"),
        (f"https://example.org/v1/games/{ID}/events/stream?token=seat_x", "https://example.org"),
        (f" <https://example.org/v1/games/{ID}>\n", "https://example.org"),
        (f'"https://example.org/v1/games/{ID}".', "https://example.org"),
        (f"https://ada:word@example.org/v1/games/{ID}", "https://example.org"),
        (f"https://example.org/#game={ID}&invite=invite_x", "https://example.org"),
        (f"https://example.org/cards#game={ID}", "https://example.org/cards"),
        (f"https://example.org/cards/index.html?lang=de#invite=x&game={ID}", "https://example.org/cards"),
        (f"example.org/#game={ID}", "https://example.org"),
        (f"localhost:8000/v1/games/{ID}", "http://localhost:8000"),
        (f"127.0.0.1:8000#game={ID}", "http://127.0.0.1:8000"),
        (f"[::1]:8000/v1/games/{ID}", "http://[::1]:8000"),
    ],
)
def test_it_leads_to_the_game_without_any_token_or_invite(pasted, service):
    assert Source(pasted).url == f"{service}/v1/games/{ID}"


@pytest.mark.parametrize(
    "pasted",
    [
        *("", ID, f"/v1/games/{ID}", "https://example.org/", "https://example.org/#game=", "http://[::1"),
        *(f"https://example.org/v1/games/{id}" for id in (ID[:-1], ID + "0")),
        f"ftp://example.org/v1/games/{ID}",
    ],
)
def test_anything_else_is_told_what_a_games_url_is(pasted):
    with pytest.raises(CannotVerify, match="Give https://HOST/v1/games/ID"):
        Source(pasted)
