"""The checker passes real games, and names each way in which their records are then spoiled."""

import copy
import json
import random
import threading
from argparse import Namespace
from collections import Counter
from dataclasses import replace

import pytest

from tests.chaos import checker, report
from tests.chaos.__main__ import verdict
from tests.chaos.client import Client, Tally
from tests.chaos.evening import Evening
from tests.chaos.host import Host
from tests.chaos.records import Answer, Record, SentMove, SentWrite
from tests.chaos.regulars import Regulars
from tests.chaos.store import games_in
from tests.chaos.strangers import Strangers
from tests.support.apps import ENTRIES
from tests.support.client import KARNOEFFEL, NAMES, first_legal, ok
from tests.support.processes import RedisServer, Replica


@pytest.fixture(scope="module")
def played():
    return []


@pytest.fixture
def record(request, played):
    """A copy of one game, which is played for the first test that asks."""
    if not played:
        played.append(play(request.getfixturevalue("api")))
    return copy.deepcopy(played[0])


def play(api):
    table = api.create(KARNOEFFEL, options={"rounds_to_win": 1})
    record = Record(table.id, KARNOEFFEL, seats=list(NAMES[:4]))
    said = Answer.of(table.post("/messages", {"text": "Prost"}, 0))
    record.writes.append(SentWrite("messages", {"type": "message", "text": "Prost"}, answers=[said]))
    while table.summary()["status"] == "playing":
        view = table.view_on_turn()
        move = first_legal(view)
        answer = Answer(200, ok(table.move(view["you"], move))["version"])
        record.moves.append(SentMove(view["you"], move["type"], move["cards"], view["version"], [answer]))
    record.final_view, record.logs = table.view(), {None: table.events()}
    record.streams = copy.deepcopy(record.logs)
    return record


def first(record, kind):
    return next(write for write in record.writes if write.kind == kind and write.acknowledged)


def answer_again(record, kind, **changes):
    answers = first(record, kind).answers
    answers.append(replace(answers[-1], **{"replayed": True} | changes))


SPOILERS = {
    "a message is not in the log": ("lost", lambda r: r.writes.append(copy.deepcopy(r.writes[0]))),
    "nobody sent a message": ("doubled", lambda r: r.writes.clear()),
    "a repeated message names a later event": ("wrong reply", lambda r: answer_again(r, "messages", event_id=9)),
    "a repeated message names a later version": ("wrong reply", lambda r: answer_again(r, "messages", version=9)),
    "another card is in the log": ("lost", lambda r: r.moves[3].cards.append("2C")),
    "a move is not in the log": ("lost", lambda r: r.moves.append(SentMove(0, "pass", [], 99, [Answer(200, 100)]))),
    "a key was applied twice": ("doubled", lambda r: r.moves[3].answers.extend(r.moves[3].answers)),
    "nobody sent a move": ("doubled", lambda r: r.moves.pop(3)),
    "a repeat was called stale": ("wrongly refused", lambda r: r.moves[3].answers.append(Answer(409, code="stale"))),
    "a move has no answer": ("stuck", lambda r: r.moves[3].answers.clear()),
    "the game goes on": ("stuck", lambda r: r.final_view.update(status="playing")),
    "the game is gone": ("stuck", lambda r: r.logs.clear()),
    "the state is behind the log": ("broken log", lambda r: r.final_view.update(last_event_id=5)),
    "a stream skips": ("incomplete stream", lambda r: r.streams[None].pop(5)),
    "a stream repeats": ("incomplete stream", lambda r: r.streams[None].insert(5, r.streams[None][5])),
    "a stream lacks the result": ("incomplete stream", lambda r: r.streams[None].pop()),
    "a stream tells another story": ("wrong stream", lambda r: r.streams[None][5].update(cards=["2C", "2C"])),
    "a cursor was ahead": ("wrong stream", lambda r: setattr(r, "cursors_ahead", 1)),
    "a request got a 500": ("error", lambda r: r.surprises.append("500")),
}


@pytest.mark.parametrize(("kind", "spoil"), SPOILERS.values(), ids=SPOILERS)
def test_a_spoiled_record_is_caught(record, kind, spoil):
    assert checker.violations([record]) == []
    spoil(record)
    assert {violation.kind for violation in checker.violations([record])} == {kind}


def records_of(kind, folder):
    tables, record = [], Record(hosted=True)
    with (
        RedisServer(folder) as redis,
        Replica(folder, redis.url, STAMMTISCH_APPS=json.dumps(ENTRIES)) as replica,
        Client([replica.url], Tally(), threading.Event(), record.surprises) as client,
    ):
        kind(client, record, random.Random(0), tables.append).run(0)
        for table in tables:
            if not table.record.deleted:
                table.read_back(client)
        return [table.record for table in tables], games_in(redis.client)


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """The records of a host's table and of its two rematches, the first of them deleted, and the ids in Redis."""
    return records_of(Host, tmp_path_factory.mktemp("hosted"))


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    return records_of(Evening, tmp_path_factory.mktemp("evening"))


@pytest.fixture(scope="module")
def regulars(tmp_path_factory):
    return records_of(Regulars, tmp_path_factory.mktemp("regulars"))


@pytest.fixture(scope="module")
def strangers(tmp_path_factory):
    """Two full tables, one with bots, and one that was deserted."""
    return records_of(Strangers, tmp_path_factory.mktemp("strangers"))


def forget(record, kind):
    """Its event is then one too many. A later write that looks alike takes that for its own, whatever its version."""
    record.writes.remove(first(record, kind))
    for write in record.writes:
        if write.acknowledged:
            write.version = None


def outdated(record):
    return next(write for write in record.writes if write.version and not write.acknowledged)


def refuse_a_current_version(record):
    outdated(record).version = record.final_view["version"]


def refuse_after_making_it(record):
    write = first(record, "early starts")
    write.version = next(event for event in record.logs[None] if event["type"] == "game_started")["version"] - 1
    answer_again(record, write.kind, status=409, code="stale_version")


def try_token(record, is_withdrawn, found):
    next(tried for tried in record.tokens if (tried.expected == "bad_token") == is_withdrawn).found = found


WRITE_SPOILERS = {
    **{
        f"one of the {kind} too many": ("doubled", lambda r, kind=kind: forget(r, kind))
        for kind in report.HOSTS_WRITES
        if kind not in ("creations", "deletions", "messages")
    },
    "a join is not in the log": ("lost", lambda r: r.writes.append(copy.deepcopy(first(r, "joins")))),
    "a repeat was taken for a first": (
        "doubled",
        lambda r: [answer_again(r, "endings", replayed=False) for _ in range(2)],
    ),
    "a repeat names another game": ("wrong reply", lambda r: answer_again(r, "creations", given=("another",))),
    "a repeat gives another token": ("wrong reply", lambda r: answer_again(r, "joins", given=("seat_another",))),
    "a repeat has another status": ("wrong reply", lambda r: answer_again(r, "joins", status=200)),
    "a leaver's repeat is refused": (
        "wrongly refused",
        lambda r: answer_again(r, "leavings", status=401, code="bad_token"),
    ),
    "a repeat is called stale": ("wrongly refused", refuse_after_making_it),
    "a current version is called stale": ("wrongly refused", refuse_a_current_version),
    "an outdated click removes somebody": ("wrong seat", lambda r: setattr(first(r, "removals"), "version", 0)),
    "somebody else has a seat": ("wrong seat", lambda r: r.final_view["seats"][0].update(name="A stranger")),
    "a token does not work": ("wrong token", lambda r: try_token(r, False, "bad_token")),
    "a withdrawn token works": ("wrong token", lambda r: try_token(r, True, 0)),
    "a write has no answer": ("stuck", lambda r: outdated(r).answers.clear()),
}


def kinds(records, stored):
    return {violation.kind for violation in checker.violations(records, stored)}


@pytest.mark.parametrize(("kind", "spoil"), WRITE_SPOILERS.values(), ids=WRITE_SPOILERS)
def test_a_spoiled_record_of_a_host_is_caught(hosted, kind, spoil):
    records, stored = copy.deepcopy(hosted)
    assert checker.violations(records, stored) == []
    spoil(records[0])
    assert kinds(records, stored) == {kind}


@pytest.mark.parametrize("kind", report.EVENING_WRITES)
def test_a_write_of_an_evening_that_is_made_once_too_often_is_caught(evening, kind):
    records, stored = copy.deepcopy(evening)
    assert checker.violations(records, stored) == []
    forget(records[kind == "answers to a rematch"], kind)
    assert kinds(records, stored) == {"doubled"}


def with_a(kind, records):
    return next(record for record in records if any(write.kind == kind for write in record.writes))


def one_too_many(kinds):
    return {f"one of the {kind} too many": ("doubled", lambda r, k=kind: forget(with_a(k, r), k)) for kind in kinds}


REGULARS_SPOILERS = {
    **one_too_many(report.REGULARS_WRITES),
    "a title is undone": ("wrong setting", lambda r: r[0].final_view.update(title="Monday")),
    "house rules are undone": ("wrong setting", lambda r: r[0].final_view["options"].update(rounds_to_win=8)),
    "one who came back has two rows": ("wrong player", lambda r: r[0].standings.append(person_in(r[0].standings))),
    "one who went has none": ("wrong player", lambda r: r[0].standings.remove(person_in(r[0].standings))),
    "the old key lists a game": ("listing", lambda r: r[0].key_listings[0][1].append(r[1].id)),
    "the new key lacks a game": ("listing", lambda r: r[0].key_listings[1][1].pop()),
    "a key's repeat is refused": ("wrongly refused", lambda r: answer_again(r[0], "new keys", status=401)),
}


def person_in(standings):
    return next(row for row in standings if not row["bot"])


@pytest.mark.parametrize(("kind", "spoil"), REGULARS_SPOILERS.values(), ids=REGULARS_SPOILERS)
def test_a_spoiled_record_of_regulars_is_caught(regulars, kind, spoil):
    records, stored = copy.deepcopy(regulars)
    assert checker.violations(records, stored) == []
    spoil(records)
    assert kinds(records, stored) == {kind}


@pytest.mark.parametrize(("kind", "fact"), [("comings back", "returning"), ("hand-overs", "handed_over")])
def test_a_write_that_had_another_effect_on_its_player_is_caught(regulars, kind, fact):
    records, stored = copy.deepcopy(regulars)
    for event in records[0].logs[None] + records[0].streams[None]:
        if event["type"] == "token_replaced":
            event["data"][fact] = False
    assert any(f"one of the {kind} was acknowledged" in found.detail for found in checker.violations(records, stored))


def strand(record):
    record.seats[3] = record.final_view["seats"][3]["name"] = None


def bots_of(records):
    return first(records[2], "quick plays that get bots").further


STRANGERS_SPOILERS = {
    **one_too_many(report.QUICK_PLAYS),
    "a table was not filled": ("stranded", lambda r: strand(r[0])),
    "two were told one seat": ("lost", lambda r: r[0].writes.append(copy.deepcopy(r[0].writes[0]))),
    "a repeat names another table": ("wrong reply", lambda r: answer_again(r[0], "quick plays", given=(r[1].id,))),
    "one who waits is sent elsewhere": (
        "wrong reply",
        lambda r: answer_again(r[3], "quick plays of one who waits", given=(r[1].id,)),
    ),
    "a bot too many sat down": ("doubled", lambda r: bots_of(r).pop()),
    "a bot did not sit down": ("lost", lambda r: bots_of(r).append(bots_of(r)[0])),
    "a deserted table stays": ("not deleted", lambda r: r[3].writes[-1].answers.append(Answer(200))),
}


@pytest.mark.parametrize(("kind", "spoil"), STRANGERS_SPOILERS.values(), ids=STRANGERS_SPOILERS)
def test_a_spoiled_record_of_quick_play_is_caught(strangers, kind, spoil):
    records, stored = copy.deepcopy(strangers)
    assert checker.violations(records, stored) == []
    spoil(records)
    assert kinds(records, stored) == {kind}


def test_a_rematch_under_the_id_of_a_deleted_one_is_caught(hosted):
    (record, deleted, _), _ = copy.deepcopy(hosted)
    write = first(record, "rematches in place of a deleted one")
    record.logs[None][-1]["next_game_id"] = write.event["next_game_id"] = deleted.id
    assert kinds([record], None) == {"wrong reply"}


@pytest.mark.parametrize(("kind", "status"), [("not deleted", 204), ("wrongly refused", 403)])
def test_a_deletion_whose_repeat_is_no_404_is_caught(hosted, kind, status):
    records, stored = copy.deepcopy(hosted)
    records[1].writes[-1].answers.append(Answer(status))
    assert kind in kinds(records, stored)


def test_the_store_must_hold_the_games_that_were_opened_and_not_deleted(hosted):
    records, stored = hosted
    assert kinds(records, stored | {"a second game"}) == {"doubled"}
    assert kinds(records, stored | {records[1].id}) == {"not deleted"}
    assert kinds(records, stored - {records[0].id}) == {"lost"}


def test_two_moves_at_one_version_are_caught(record):
    log = record.logs[None]
    log.insert(log.index(checker.move_events(record)[0]), checker.move_events(record)[0])
    assert "doubled" in {violation.kind for violation in checker.violations([record])}


def test_a_run_fails_if_a_kind_of_fault_never_happened():
    missing = report.never_happened(Counter(report.MUST_HAPPEN), ["times Redis was killed"])
    assert verdict(Namespace(without_version_check=False), [], missing) == (
        False,
        "These never happened: times Redis was killed.",
    )
