"""The language in which a request is answered."""

from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from stammtisch.words import languages


def of_problem(lang: str | None, accept_language: str | None) -> str:
    """Not by Werkzeug's `best_match`, which answers `de-AT, en;q=0.5` in English."""
    wishes = (
        [lang] if lang else [tag for tag, quality in parse_accept_header(accept_language, LanguageAccept) if quality]
    )
    return next(filter(None, map(languages.tag_of, wishes)), languages.ENGLISH)


def headers(lang: str | None) -> dict[str, str]:
    """For a reply that is worded in this language, if we have it."""
    tag = languages.tag_of(lang)
    return {"Content-Language": tag, "Vary": "Accept-Language"} if tag else {}
