"""A place in a list of games, as the text that goes into a URL."""

from stammtisch.store.listings import Place


def place_of(cursor: str | None) -> Place | None:
    created_at, _, game_id = (cursor or "").partition("-")
    return (int(created_at), game_id) if game_id else None


def cursor_of(place: Place | None) -> str | None:
    return f"{place[0]}-{place[1]}" if place else None
