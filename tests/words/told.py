"""Reads narrations."""

from tests.support.client import ok


def events(table, who=None, lang="en", after_id=0, limit=1000):
    return ok(table.get(f"/events?lang={lang}&after_id={after_id}&limit={limit}", who))["events"]


def told(table, who=None, lang="en", after_id=0, type=None):
    return [event["narration"] for event in events(table, who, lang, after_id) if type in (None, event["type"])]


def in_both(table, type, who=None):
    """The last event of this type, in English and in German."""
    return told(table, who, "en", type=type)[-1], told(table, who, "de", type=type)[-1]
