"""What a player reads."""

import re

import pytest

from stammtisch.rules.cards import DECK
from stammtisch.rules.sentences import Sentence
from stammtisch.rulesets.karnoeffel.rules.tricks import REASONS
from stammtisch.table.replies.declared import BLANKS
from stammtisch.table.replies.types import SeenEvent
from stammtisch.words import languages
from stammtisch.words.narrator import Narrator
from tests.support.client import KARNOEFFEL, KING_AND_PEASANT, NAMES, in_phase, ok, play
from tests.support.stored import arrange
from tests.words.told import events, in_both, told

FSI, PDI, LRI, RLO = "\u2068", "\u2069", "\u2066", "\u202e"


def sentences(ruleset, type, **facts):
    event = {**BLANKS[SeenEvent], "type": type, **facts}
    names = dict(enumerate(NAMES))
    return tuple(Narrator(languages.find(tag, ruleset), ruleset, names).tell(event) for tag in ("en", "de"))


def test_a_play_is_told_alike_to_all_and_to_its_player(api, redis):
    table = api.create()
    arrange(redis, table, "7C 7D 7H 3C", "4C", "5C")
    ok(table.move(0, play("7C", "7D", "7H")))
    for who in (None, "host", 0, 1):
        assert in_both(table, "played", who) == ("Ada plays three 7s.", "Ada spielt drei Siebenen.")


@pytest.mark.parametrize(
    ("ruleset", "cards", "english", "german"),
    [
        (KING_AND_PEASANT, "QS", "the queen of spades", "Pik-Dame"),
        (KING_AND_PEASANT, "JC JD", "two jacks", "zwei Buben"),
        (KING_AND_PEASANT, "AC AD AH AS AC AD AH AS", "eight aces", "acht Asse"),
        (KARNOEFFEL, "QS", "the queen of spades", "Laub-Ober"),
        (KARNOEFFEL, "JC", "the jack of clubs", "Eichel-Unter"),
        (KARNOEFFEL, "KD", "the king of diamonds", "Schellen-König"),
        (KARNOEFFEL, "10H", "the 10 of hearts", "Herz-Zehn"),
    ],
)
def test_each_game_has_its_own_names_for_cards(ruleset, cards, english, german):
    assert sentences(ruleset, "played", seat=0, cards=cards.split()) == (
        f"Ada plays {english}.",
        f"Ada spielt {german}.",
    )


def test_a_trick_is_told_with_why_it_was_won():
    found = {reason: sentences(KARNOEFFEL, "trick_won", seat=1, card="7H", reason=reason) for reason in REASONS}
    assert found["devil"] == (
        "Ben takes the trick with the 7 of hearts, the Devil.",
        "Ben macht den Stich mit Herz-Sieben, dem Teufel.",
    )
    assert len({sentence for pair in found.values() for sentence in pair}) == 2 * len(REASONS)


@pytest.mark.parametrize(
    ("ruleset", "winners", "scores", "english", "german"),
    [
        (KING_AND_PEASANT, [1], [0, 1, 0], "Ben wins with 1 point", "Ben gewinnt mit 1 Punkt"),
        (
            KING_AND_PEASANT,
            [0, 1, 2],
            [3, 3, 3],
            "Ada, Ben and Cem share the win with 3 points",
            "Ada, Ben und Cem teilen sich den Sieg mit je 3 Punkten",
        ),
        (KING_AND_PEASANT, [], [0, 0, 0], "nobody wins", "Niemand gewinnt"),
        (
            KARNOEFFEL,
            [1, 3],
            [2, 3, 2, 3],
            "Ben and Dora win by 3 rounds to 2",
            "Ben und Dora gewinnen mit 3 zu 2 Runden",
        ),
        (KARNOEFFEL, [0, 1, 2, 3], [1] * 4, "it is a draw, at 1 round each", "Es endet 1 zu 1 unentschieden"),
    ],
)
def test_a_result_has_its_plurals(ruleset, winners, scores, english, german):
    players = [{"name": NAMES[seat], "seat": seat, "score": scores[seat], "took_over": False} for seat in winners]
    ended = {"end_reason": "completed", "winners": winners, "scores": scores}
    for known in (players, []):  # An older release's event has none.
        found = sentences(ruleset, "game_ended", **ended, data={"players": known})
        assert found == (f"The game is over: {english}.", f"Das Spiel ist aus: {german}.")


def test_places_are_ordinals():
    found = [sentences(KING_AND_PEASANT, "went_out", seat=0, place=place)[0] for place in (2, 3, 4, 11)]
    assert found == [f"Ada goes out {place}." for place in ("2nd", "3rd", "4th", "11th")]


def test_a_revolution_names_the_highest_rank():
    assert sentences(KING_AND_PEASANT, "ranks_reversed", seat=0, rank_order=["2", "A", "3"]) == (
        "Ada makes a revolution: 3s are now the highest cards.",
        "Ada macht Revolution: Dreien sind jetzt die höchsten Karten.",
    )


def test_a_move_that_the_service_makes_for_a_person_says_so(api, redis, clock, worker):
    table = api.create(turn_seconds=10)
    arrange(redis, table, "KC 3C", "4C 4D", "5C 5D")
    ok(table.move(0, play("KC")))
    clock.advance(10)
    worker.catch_up()
    assert in_both(table, "passed") == ("Out of time, Ben passes.", "Die Zeit ist um: Ben passt.")
    table.set_away(2)
    worker.catch_up()
    assert in_both(table, "passed") == ("With a bot standing in, Cem passes.", "Ein Bot springt ein: Cem passt.")


@pytest.mark.parametrize(
    ("change", "english", "german"),
    [
        ({"turn_seconds": 60, "public": True}, "1 minute a turn, public table", "1 Minute pro Zug, öffentlicher Tisch"),
        ({"bot_delay_ms": 0}, "bots move at once", "Bots ziehen sofort"),
        ({"title": "{name} <b>"}, "the title “{name} <b>”", "der Name „{name} <b>“"),
        ({"title": "שרה"}, f"the title “{FSI}שרה{PDI}”", f"der Name „{FSI}שרה{PDI}“"),
        ({"title": ""}, "no title", "Tisch ohne Namen"),
        ({"away_after": 1}, "marked away after 1 timeout", "abwesend nach 1 verpasstem Zug"),
        ({"away_after": 0}, "timeouts mark nobody away", "verpasste Züge machen niemanden abwesend"),
        ({"options": {"duels": False}}, "“duels” off", "„Duelle“ aus"),
        (
            {"options": {"rounds": 7, "twos_high": True, "leader": "king"}},
            "“rounds” set to 7, “twos high” on, “leader” set to king",
            "„Runden“ auf 7, „Zweien sind am höchsten“ an, „Wer eröffnet“ auf König",
        ),
    ],
)
def test_only_the_settings_that_changed_are_listed(api, change, english, german):
    table = api.create(seats=[{}] * 3, turn_seconds=30, away_after=2, bot_delay_ms=500, title="Friday")
    table.change(**change)
    assert in_both(table, "table_changed") == (
        f"The host changes the settings: {english}.",
        f"Der Gastgeber ändert die Einstellungen: {german}.",
    )


def test_a_pause_has_who_began_and_ended_it(api):
    table = api.create(shared_host=True)
    for who, paused in ((1, True), (2, False), ("host", True), ("host", False)):
        ok(table.patch("", {"paused": paused}, who))
    assert told(table, type="table_changed") == [
        "Ben pauses the game.",
        "Cem resumes the game.",
        "The host pauses the game.",
        "The game resumes.",
    ]


def test_an_older_release_s_change_lists_all_its_settings():
    settings = {"paused": True, "turn_seconds": 60, "bot_delay_ms": 1500, "public": False}
    data = {"changed": [], "title": None, "away_after": 2, "options": {}}
    assert sentences(KING_AND_PEASANT, "table_changed", seat=None, settings=settings, data=data) == (
        "The settings change: game paused, 1 minute a turn, bots wait 1.5 seconds, private table.",
        "Die Einstellungen ändern sich: Spielpause, 1 Minute pro Zug, Bots warten 1,5 Sekunden, privater Tisch.",
    )


def cards_in(sentence):
    ways = {card: [Sentence(form, card=card) for form in ("{card:name}", " {card:sign}")] for card in DECK}
    return {card for card in DECK if any(way in sentence for way in ways[card])}


@pytest.mark.parametrize(
    ("ruleset", "options", "private"),
    [
        (
            KING_AND_PEASANT,
            {"rounds": 2, "king_chooses": True, "vice_titles": True},
            {"dealt", "duel_hand_dealt", "tribute_paid", "gave", "exchanged", "vices_exchanged"},
        ),
        (KARNOEFFEL, {"rounds_to_win": 1}, {"dealt"}),
    ],
)
def test_a_seat_is_told_its_own_secrets_and_nobody_any_other(api, ruleset, options, private):
    table = api.create(ruleset, 4, options=options, seed="secrets")
    table.play_until()
    public, differing = events(table), set()
    assert events(table, "host") == public
    for seat in range(4):
        for own, overheard in zip(events(table, seat), public, strict=True):
            if own["narration"] != overheard["narration"]:
                differing.add(own["type"])
                secrets = [own[name] for name in own if own[name] != overheard[name] and name != "narration"]
                assert cards_in(own["narration"]) == set(re.findall(r"'(\w+)'", str(secrets))) & set(DECK)
                assert not cards_in(overheard["narration"])
    assert differing == private


def test_a_newcomer_is_not_told_what_the_seat_knew_before(api):
    table = api.create(seats=4, options={"drop_in": True}, seed="late")
    table.play_until(in_phase("duel_offer"))
    assert "you get" in told(table, 1, type="dealt")[0]
    ok(table.delete("/seats/1", 1))
    assert table.join("Eli") == 1
    assert told(table, 1, type="dealt")[0] == "Dora deals round 1."


@pytest.mark.parametrize(
    "text", ["{name}", "{0:>9999} {", "%s %(name)s", "<b>A</b> &amp;", "a|other=b", "\\1 $1", "J", "pass", "🂡 李"]
)
def test_names_and_talk_stay_text(api, text):
    table = api.create(seats=[{"name": text}, {"name": "Ben"}, {"name": "Cem"}])
    ok(table.post("/messages", {"text": text}, 0), 201)
    assert in_both(table, "message") == (f"{text} says: “{text}”", f"{text} sagt: „{text}“")
    assert told(table, lang="de")[1] == f"Das Spiel beginnt mit {text}, Ben und Cem."


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("שרה", f"{FSI}שרה{PDI}"),
        (f"{RLO}Ada", f"{FSI}{RLO}Ada{PDI}"),
        (f"{PDI}{RLO}Ada", f"{FSI}{FSI}{PDI}{RLO}Ada{PDI}"),
        (f"{RLO}Ada{LRI}", f"{FSI}{RLO}Ada{LRI}{PDI}{PDI}"),
        ("Zoë", "Zoë"),
    ],
)
def test_a_name_cannot_turn_the_sentence_round(api, name, shown):
    table = api.create(seats=[{}] * 3)
    table.join(name)
    assert told(table)[-1] == f"{shown} sits down at the table."


def test_two_of_one_name_are_told_apart(api):
    table = api.create(seats=[{"name": "Ada"}, {"bot": "steady"}, {"bot": "steady"}])
    assert told(table)[1] == "The game begins, with Ada, Steady bot (seat 1) and Steady bot (seat 2)."


@pytest.mark.parametrize(
    ("other", "is_alike"), [("ada ", True), ("A\u200bDA", True), ("\uff21da", True), ("Adá", False)]
)
def test_so_are_two_whose_names_only_look_the_same(api, other, is_alike):
    table = api.create(seats=[{"name": "Ada"}, {"name": "Ben"}, {"name": other}])
    assert told(table)[1].startswith("The game begins, with Ada (seat 0), Ben and") == is_alike


def test_talk_has_its_speaker_and_its_suggestion(api):
    table = api.create(KARNOEFFEL)
    ok(table.post("/messages", {"text": "Prost!"}, "host"), 201)
    assert in_both(table, "message") == ("The host says: “Prost!”", "Der Gastgeber sagt: „Prost!“")
    ok(table.post("/messages", {"text": "Los", "move": play("JS")}, 2), 201)
    assert in_both(table, "message") == (
        "Cem suggests the jack of spades and says: “Los”",
        "Cem schlägt Laub-Unter vor und sagt: „Los“",
    )
