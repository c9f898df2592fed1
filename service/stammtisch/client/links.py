"""Finds a game from a pasted URL."""

import re
from urllib.parse import parse_qs, urlsplit

_ID = "[0-9a-fA-F]{32}"
_NEARBY = re.compile(r"(localhost|[\d.]+|\[[\da-fA-F:]+\]|[^.:/]+)(:\d+)?(/|#|$)")


def game_url(pasted: str) -> str:
    """From the URL of the game, of any of its routes, or of its page. Tokens and invites are left behind."""
    text = pasted.strip().strip("<>\"'")
    if "://" not in text:
        text = f"{'http' if _NEARBY.match(text) else 'https'}://{text}"
    try:
        parts = urlsplit(text)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme in ("http", "https") and parts.hostname:
        origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
        if found := re.match(rf"(.*?)/+v1/games/({_ID})(?!\w)", parts.path):
            return f"{origin}{found[1]}/v1/games/{found[2].lower()}"
        if found := re.match(rf"{_ID}(?!\w)", parse_qs(parts.fragment).get("game", [""])[0]):
            return f"{origin}{parts.path.removesuffix('index.html').rstrip('/')}/v1/games/{found[0].lower()}"
    raise ValueError("That is not a game's URL. Give https://HOST/v1/games/ID, or the link to the game's table.")
