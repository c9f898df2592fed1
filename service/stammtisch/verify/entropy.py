"""The commitment does not cover the entropy, so a service could steer the deals with a string of its own."""

from collections.abc import Sequence
from itertools import takewhile

from stammtisch.table.events import GameStarted, SeatTaken
from stammtisch.verify.faults import Difference, shown
from stammtisch.verify.replies import ToldEvent


def others_than(noted: Sequence[str], listed: Sequence[str]) -> list[str]:
    """Those that were noted must all be there, and in their order."""
    others, rest = [], list(listed)
    for text in noted:
        if text not in rest:
            fault = "out of its place" if text in listed else "not"
            raise Difference(f"The entropy differs: {shown(text)} is {fault} among the game's {shown(listed)}.")
        others += rest[: rest.index(text)]
        del rest[: rest.index(text) + 1]
    return others + rest


def check_senders(listed: Sequence[str], log: Sequence[ToldEvent]) -> None:
    before_the_deal = takewhile(lambda event: event.type != GameStarted.type, log)
    if len(listed) > sum(event.type == SeatTaken.type for event in before_the_deal):
        raise Difference(f"The entropy differs: {shown(listed)} has more strings than there were joiners.")


def findings(listed: Sequence[str], others: Sequence[str]) -> list[str]:
    lines = [f"The players' entropy: {shown(listed) if listed else 'none'}."]
    if others:
        lines.append(f"That players sent {shown(others)} is the service's word. Give --entropy for each that you know.")
    return lines
