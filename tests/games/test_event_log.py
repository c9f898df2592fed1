from stammtisch.games.storage import event_log
from stammtisch.rules.events import Event
from stammtisch.table import setting_up


def test_an_entry_is_stored_without_its_trailing_blanks_and_seat_0_is_no_blank():
    game, _ = setting_up.create(setting_up.NewTable(ruleset="karnoeffel", seats=[setting_up.Guest()] * 4), now=1000)
    events = [Event("passed", 0), Event("played", 1, ("7H",)), Event("rematch")]
    stored = event_log.entries_for(game, events, now=1000, stamp="stamp")
    assert stored == [b'["passed",0,0,"stamp",null,0]', b'["played",0,0,"",null,1,["7H"]]', b'["rematch",0,0]']
    assert [Event(entry.type, entry.seat, entry.cards) for entry in map(event_log.decode, stored)] == events
