"""The figures of a run, and whether it put the service to the test at all."""

from collections import Counter

from tests.chaos.checker import move_events, moves_by_people
from tests.chaos.records import NAMED, ONE_GAME, OWN

EVENING_WRITES = (
    "absences",
    "returns",
    "new names",
    "changes of table",
    "new invites",
    "drop-ins",
    "last rounds",
    "asked rematches",
    "answers to a rematch",
)
REGULARS_WRITES = (
    "changes of house rules",
    "new titles",
    "changes of away_after",
    "comings back",
    "hand-overs",
    "hand-overs to a substitute",
    "new keys",
    "new keys for a seat",
    "new host tokens",
)
QUICK_PLAYS = ("quick plays", "quick plays that get bots", "quick plays of one who waits")
HOSTS_WRITES = (
    "creations",
    "joins",
    "joins with a token of one's own",
    "bots seated",
    "leavings",
    "removals",
    "tokens replaced by the seat",
    "tokens replaced by the host",
    "early starts",
    "endings",
    "rematches",
    "rematches in place of a deleted one",
    "deletions",
    "messages",
)
WRITES = (*HOSTS_WRITES, *EVENING_WRITES, *REGULARS_WRITES, *QUICK_PLAYS, "desertions")

# A run in which one of these is 0 has shown less than it claims.
MUST_HAPPEN = (
    "games of king_and_peasant",
    "games of karnoeffel",
    "moves by people",
    "moves by bots",
    "moves by the clock",
    "repeats of moves",
    *WRITES,
    *(f"repeats of {kind}" for kind in WRITES),
    "writes made under a version",
    "writes refused for their version",
    "repeats sent after later writes",
    "answers thrown away",
    "streams resumed",
    "view streams resumed",
    *(f"views on streams of {stream}" for stream in (ONE_GAME, NAMED, OWN)),
    "of those, views that a request got too",
    "requests without an answer",
    "answers 503",
    "Redis replies dropped",
    "games heard by webhook",
    "webhooks posted again",
)


TALLIED = (
    "repeats sent after later writes",
    "answers thrown away",
    "streams resumed",
    "view streams resumed",
    "requests without an answer",
    "answers 503",
    "answers 429",
)


def figures(records, tally):
    played = [record for record in records if not record.hosted]
    found = Counter({"games": len(played), "tables of hosts, rematches included": len(records) - len(played)})
    found.update(sorted(f"games of {record.ruleset}" for record in played))
    found.update(dict.fromkeys(MUST_HAPPEN, 0))  # for their order
    for record in records:
        moves, by_people = move_events(record), len(list(moves_by_people(record)))
        by_clock = sum(event["timed_out"] for event in moves)
        found["of the bots' moves, as stand-ins"] += sum(event.get("stand_in", False) for event in moves)
        found["moves by people"] += by_people
        found["moves by the clock"] += by_clock
        found["moves by bots"] += len(moves) - by_people - by_clock
        found["repeats of moves"] += sum(answer.replayed for move in record.moves for answer in move.answers)
        for write in record.writes:
            found.update(_figures_of(write))
        found["tokens tried"] += len(record.tokens)
        found["clocks extended"] += sum(event["type"] == "clock_extended" for event in record.logs.get(None, []))
        found["streams"] += len(record.streams)
        found["events streamed"] += sum(map(len, record.streams.values()))
        for watch in record.watches:
            views = [message["view"] for messages in watch.connections for message in messages if message["view"]]
            found[f"views on streams of {watch.stream}"] += len(views)
            found["of those, views that a request got too"] += sum(
                (watch.viewer, view["last_event_id"]) in record.views for view in views
            )
    for what in TALLIED:
        found[what] = tally[what]
    return found


def _figures_of(write):
    answers, is_deletion = write.answers, write.event is None
    repeats = sum(answer.status == 404 if is_deletion else answer.replayed for answer in answers)
    if not write.marks_repeats:
        repeats = max(len(answers) - 1, 0)
    return {
        write.kind: int(write.acknowledged or repeats > 0),
        f"repeats of {write.kind}": repeats,
        "writes made under a version": int(write.acknowledged and write.version is not None),
        "writes refused for their version": int(any(answer.code == "stale_version" for answer in answers)),
        "writes made by an attempt that got no answer": int(0 < repeats == len(answers)),
    }


def never_happened(found, faults):
    return [what for what in (*MUST_HAPPEN, *faults) if not found[what]]


def show(found, violations):
    for what, count in found.items():
        if count:
            print(f"{count:>9,}  {what}")
    kinds = Counter(violation.kind for violation in violations)
    print(f"{len(violations):>9,}  violations", dict(kinds) if kinds else "")
    for kind in kinds:
        for violation in [violation for violation in violations if violation.kind == kind][:3]:
            print(f"           {kind}: game {violation.game}: {violation.detail}")
