from stammtisch.games.storage import event_log
from stammtisch.rules.events import Event
from stammtisch.table import log, setting_up


def test_an_entry_is_stored_without_its_trailing_blanks_and_seat_0_is_no_blank():
    game, _ = setting_up.create(setting_up.NewTable(ruleset="karnoeffel", seats=[setting_up.Guest()] * 4), now=1000)
    events = [Event("passed", 0), Event("played", 1, ("7H",)), Event("rematch")]
    log.count_in(game, events, now=1000)
    stored = event_log.entries_for(game, events, now=1000, stamp="stamp")
    assert stored == [b'["passed",1,0,"stamp",null,0]', b'["played",1,0,"",null,1,["7H"]]', b'["rematch",1,0]']
    assert [Event(entry.type, entry.seat, entry.cards) for entry in map(event_log.decode, stored)] == events


def test_the_names_go_into_the_last_entry_of_the_commit_that_passes_each_32nd_event():
    guests = [setting_up.Guest("Ada"), *[setting_up.Guest()] * 3]
    game, _ = setting_up.create(setting_up.NewTable(ruleset="karnoeffel", seats=guests), now=1000)
    entries = []
    for size in (1, 30, 1, 1, 29, 5, 1):
        log.count_in(game, events := [Event("passed", 0)] * size, now=1000)
        entries += map(event_log.decode, event_log.entries_for(game, events, now=1000, stamp="stamp"))
    named = {event_id: entry.names for event_id, entry in enumerate(entries, 1) if entry.names}
    assert named == dict.fromkeys((32, 67), ("Ada", None, None, None))
