"""The checker's part for every write but moves: each is made exactly once, and its repeats tell the same."""

from dataclasses import replace

ALWAYS_ASKED_FOR = ("seat_taken", "player_left", "player_removed", "token_replaced", "rematch", "message")
ALWAYS_ASKED_FOR += ("seat_changed", "table_changed", "invite_replaced", "last_round_called", "host_token_replaced")


def in_game(record):
    log = record.logs[None]
    unexplained = [event for event in log if _takes_a_write(event, log[0])]
    for write in record.writes:
        if not write.answers:
            yield "stuck", f"one of the {write.kind} was never answered"
        elif write.event is None:
            yield from _deletion(write)
        else:
            yield from _answers(write, log)
            if write.acknowledged:
                yield from _event(write, unexplained)
                for event in write.further:
                    yield from _event(replace(write, event=event), unexplained)
    for event in unexplained:
        if event is not log[0]:  # A rematch is opened by a write to the game before.
            yield "doubled", f"event {event['id']} is a {event['type']} that nobody was told of"

    rematches = [event["next_game_id"] for event in log if event["type"] == "rematch"]
    if len(set(rematches)) < len(rematches):
        yield "wrong reply", "a rematch has the id of one that was deleted"
    if (names := [seat["name"] for seat in record.final_view["seats"]]) != record.seats:
        yield "wrong seat", f"the table has {names}, and not {record.seats}"
    for tried in record.tokens:
        if tried.found != tried.expected:
            yield "wrong token", f"a token gave {tried.found}, and not {tried.expected}"
    if record.quick and not record.deleted and None in names:
        yield "stranded", f"quick play has left {names} waiting"
    if not _fits(record.settings, record.final_view):
        yield "wrong setting", f"the table does not have {record.settings}"
    people = sorted(row["name"] for row in record.standings if not row["bot"])
    if record.players is not None and people != sorted(record.players):
        yield "wrong player", f"the standings have {people}, and not {record.players}"
    for expected, found in record.key_listings:
        if sorted(expected) != sorted(found):
            yield "listing", f"a player's key lists {found}, and not {expected}"


def in_store(records, stored):
    for game_id in stored - {record.id for record in records}:
        yield "doubled", game_id, "it is in Redis, and nobody was told of it"
    for record in records:
        if record.deleted and record.id in stored:
            yield "not deleted", record.id, "some of it is still in Redis"
        elif not record.deleted and record.id not in stored:
            yield "lost", record.id, "it is not in Redis"


def _fits(wanted, found):
    """What is found may have more fields, at any depth."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return all(name in found and _fits(value, found[name]) for name, value in wanted.items())
    return wanted == found


def _takes_a_write(event, created):
    if event["type"] == "game_started":
        return len(event["seats"]) < len(created["seats"])
    if event["type"] == "game_ended":
        return event["end_reason"] == "ended_by_host"
    return event["type"] in ("game_created", *ALWAYS_ASKED_FOR)


def _answers(write, log):
    name, taken = f"one of the {write.kind}", [answer for answer in write.answers if answer.status < 300]
    if write.marks_repeats and sum(not answer.replayed for answer in taken) > 1:
        yield "doubled", f"{name} was answered as new more than once"
    if len({(answer.status, answer.given) for answer in taken}) > 1:
        yield "wrong reply", f"{name} had a repeat with another status, game or token"
    overtaken = write.version is not None and not taken and log[-1]["version"] > write.version
    for answer in write.answers:
        if answer.status >= 300 and not (answer.code == "stale_version" and overtaken):
            yield "wrongly refused", f"{name} was answered {answer.code}"


def _event(write, unexplained):
    """Takes the write's event out of `unexplained`. Writes that look alike were sent one after the other."""
    name = f"one of the {write.kind}"
    event = next((event for event in unexplained if _fits(write.event, event)), None)
    if event is None:
        yield "lost", f"{name} was acknowledged, and {write.event} is not in the log"
        return
    unexplained.remove(event)
    if write.version is not None and event["version"] != write.version + 1:
        yield "wrong seat", f"{name} was meant for version {write.version}, and made version {event['version']}"
    if event["type"] == "message":
        for answer in write.answers:
            if answer.status < 300 and (answer.event_id, answer.version) != (event["id"], event["version"]):
                yield "wrong reply", f"message {event['id']} was answered with another event or version"


def _deletion(write):
    """Even the first answer can be a 404, after an attempt that got none. The last was asked for after all others."""
    for answer in write.answers:
        if answer.status not in (200 if write.kind == "desertions" else 204, 404):
            yield "wrongly refused", f"a deletion was answered {answer.code}"
    if write.answers[-1].status != 404:
        yield "not deleted", f"the repeat of its deletion was answered {write.answers[-1].status}"
