"""Each rule of `stammtisch check`, proved with a Mau-Mau that breaks it."""

import random
import subprocess
import sys
from itertools import count

import pytest
from msgspec.structs import asdict, replace

from mau_mau import SKAT_PACK, Drew, MauMau, MauMauState, Section, Skipped, rank
from stammtisch.check import Broken, check, searching
from stammtisch.rules import DECK, JOKER, CardValue, Event, IllegalMove, Moved, MovedFaceDown, Result, TypedEvent
from tests.high_card.serving import PACKAGE
from tests.support.packages import run, variant, with_mau_mau
from tests.support.processes import environment

ENDS, STORED, REPEATS = "Every game ends", "The state survives storing", "A seed repeats its game"
DECLARED, HIDDEN = "Every event, phase, card and refusal is declared", "No hidden card leaks"
LISTED, FAIR = "Listed moves are legal, and all others are refused", "Every deal is fair, and of the pack"
ROUNDS, RAISES = "Rounds are dealt, scored and ended in order", "The rules raise no error"
BROKEN = []


def breaks(rule, said, moves):
    """`moves` is the length of the shortest play that can show it, or None where that depends on rare cards."""
    return lambda rules: BROKEN.append(pytest.param(rules, rule, said, moves, id=rules.__name__))


def after_a_move(change):
    """An `apply` whose state and events go through this."""

    def apply(self, state, seat, move, shuffle, last_call):
        return change(*MauMau.apply(self, state, seat, move, shuffle, last_call), move)

    return apply


@breaks(ENDS, "Played at random, it is still in round 1 after 1,500 moves", 1500)
class KeepsItsCards(MauMau):
    def apply(self, state, seat, move, shuffle, last_call):
        return replace(state, turn=(seat + 1) % state.players), []

    moves = MauMau.moves | {"draw": type("Drew", (Moved,), {"type": "drew"})}


@breaks(ENDS, "Played by the clock", 1500)
class SleepersPassForEver(MauMau):
    clock_moves = ("pass",)

    def objection(self, state, seat, move):
        return None if move.type == "pass" else super().objection(state, seat, move)


@breaks(ENDS, "is on turn, and has no legal move", 1)
class StrandsWhoHasDrawn(MauMau):
    def candidates(self, state, seat):
        return [move for move in super().candidates(state, seat) if move.type != "pass"]

    def kind_of(self, move):
        return None


@breaks(LISTED, "may make {'type': 'draw', 'cards': []}, which is not listed", 0)
class HidesTheDraw(MauMau):
    def candidates(self, state, seat):
        plays = [
            move for move in super().candidates(state, seat) if move.cards and not self.objection(state, seat, move)
        ]
        return plays or super().candidates(state, seat)


@breaks(LISTED, "'args': {'suit'", 0)
class LetsAnyCardWish(MauMau):
    def objection(self, state, seat, move):
        fault = super().objection(state, seat, move)
        return None if fault and fault.code == "wrong_wish" and move.args else fault


@breaks(LISTED, "which is refused: args.suit: Unknown field.", 0)
class ForgetsItsArgs(MauMau):
    args = {}


@breaks(LISTED, "Not today. Refuse it in `objection`.", 0)
class RefusesTooLate(MauMau):
    def apply(self, state, seat, move, shuffle, last_call):
        if move.type == "draw":
            raise IllegalMove("cannot_draw", "Not today.")
        return super().apply(state, seat, move, shuffle, last_call)


class Telling(Section, frozen=True):
    more: CardValue | bool | None = None


@breaks(HIDDEN, "from `section.more` in the view", 0)
class ShowsTheNextCard(MauMau):
    section_type = Telling

    def section(self, state, seat):
        return Telling(**asdict(super().section(state, seat)), more=state.stock[0] if state.stock else None)


@breaks(HIDDEN, "from `section.more` in the view: it is", 0)
class TellsWhetherTheDealerHasAJoker(MauMau):
    section_type = Telling

    def section(self, state, seat):
        return Telling(**asdict(super().section(state, seat)), more=JOKER in state.hands[-1])


class DrewOpenly(Drew, frozen=True, kw_only=True):
    drawn: tuple[str, ...]


@breaks(HIDDEN, "from `drawn[0]` in the event `drew`", 1)
class DrawsInPublic(MauMau):
    moves = MauMau.moves | {"draw": DrewOpenly}
    apply = after_a_move(
        lambda state, events, move: (
            state,
            [Event(e.type, e.seat, (), e.facts | e.secrets[e.seat]) if e.type == "drew" else e for e in events],
        )
    )


@breaks(HIDDEN, "from `drawn[0]` in the event `drew`", 1)
class TellsTheWrongSeat(MauMau):
    apply = after_a_move(
        lambda state, events, move: (
            state,
            [replace(e, secrets={int(not e.seat): e.secrets[e.seat]}) if e.type == "drew" else e for e in events],
        )
    )


@breaks(HIDDEN, "from the answer to {'type': 'play'", 0)
class SaysWhoHoldsACard(MauMau):
    def objection(self, state, seat, move):
        if move.cards and move.cards[0] not in state.hands[seat] and move.cards[0] in state.stock:
            return IllegalMove("card_not_held", "That card is in the stock.")
        return super().objection(state, seat, move)


@breaks(HIDDEN, "in the view", 1)
class PutsAFaceDownCardOnTheTable(MauMau):
    moves = MauMau.moves | {"play": type("Laid", (MovedFaceDown,), {"type": "laid"})}

    def section(self, state, seat):
        return Section(None, None, None, 0)

    def may_see(self, state, seat):
        return ()

    def deal(self, state, shuffle):
        state, (dealt, _) = super().deal(state, shuffle)
        return state, [dealt]

    def objection(self, state, seat, move):
        return super().objection(replace(state, pile=(*state.pile[:-1], JOKER)), seat, move)


@breaks(STORED, "`stock` is ['", 1)
class KeepsAList(MauMau):
    apply = after_a_move(lambda state, events, move: (replace(state, stock=list(state.stock)), events))


@breaks(STORED, "Expected `int`, got `float` - at `$.owed`", 1)
class OwesHalfACard(MauMau):
    apply = after_a_move(lambda state, events, move: (replace(state, owed=0.5), events))


class Extra(Result, frozen=True):
    by: int = 1


@breaks(STORED, "`last_round.by` is 1, and comes back as None", None)
class ForgetsItsResultsType(MauMau):
    def end_round(self, state, result, shuffle, is_last):
        return super().end_round(state, Extra(**asdict(result)), shuffle, is_last)


@breaks(REPEATS, "Take all chance from `shuffle`.", 0)
class HasDiceOfItsOwn(MauMau):
    def deal(self, state, shuffle):
        state, events = super().deal(state, shuffle)
        return replace(state, reshuffles=random.getrandbits(60)), events


@breaks(REPEATS, "`state.reshuffles` is", 1)
class RemembersOutsideItsState(MauMau):
    counter = count()

    def apply(self, state, seat, move, shuffle, last_call):
        return super().apply(replace(state, reshuffles=next(self.counter)), seat, move, shuffle, last_call)


class WithNotes(MauMauState, frozen=True, kw_only=True):
    notes: list[str] = []


@breaks(REPEATS, "The rules change `notes` of the state that they are given", 1)
class ChangesItsState(MauMau):
    state_type = WithNotes

    def apply(self, state, seat, move, shuffle, last_call):
        state.notes.append(move.type)
        return super().apply(state, seat, move, shuffle, last_call)


@breaks(DECLARED, "The event `skipped` is not among its `events`.", 1)
class ForgetsAnEvent(MauMau):
    events = MauMau.events[:1]


@breaks(DECLARED, "Skipped is no Event. Call `.as_event()` on it.", 1)
class ForgetsAsEvent(MauMau):
    apply = after_a_move(lambda state, events, move: (state, [*events, Skipped(0)]))


@breaks(DECLARED, "`Drew.drawn` is declared a Secret, but was not given as one.", 1)
class ForgetsASecret(MauMau):
    apply = after_a_move(
        lambda state, events, move: (
            state,
            [Event(e.type, e.seat, (), e.facts | e.secrets[e.seat]) if e.type == "drew" else e for e in events],
        )
    )


class Counted(TypedEvent, frozen=True):
    type = "counted"
    tricks: int


@breaks(DECLARED, "The event `counted` does not fit Counted: Expected `int`, got `str`", 1)
class MistypesAField(MauMau):
    events = (*MauMau.events, Counted)
    apply = after_a_move(lambda state, events, move: (state, [*events, Counted("two").as_event()]))


@breaks(DECLARED, "The phase `drawing` is not among its `phases`.", 1)
class ForgetsAPhase(MauMau):
    apply = after_a_move(lambda state, events, move: (replace(state, phase="drawing"), events))


@breaks(DECLARED, "which is not among its `refusals`.", 0)
class ForgetsItsRefusals(MauMau):
    refusals = {}


@breaks(DECLARED, "JOKER, which is not among its `cards`.", 0)
class ForgetsItsJokers(MauMau):
    cards = SKAT_PACK


@breaks(FAIR, "The deal does not shuffle `pack(state)`", 0)
class IgnoresItsPack(MauMau):
    cards = (*DECK, JOKER)

    def deal(self, state, shuffle):
        return super().deal(state, lambda occasion, deck: shuffle(occasion, DECK))


@breaks(FAIR, "The hands are not dealt one card at a time", 0)
class DealsFromTheBottom(MauMau):
    def deal(self, state, shuffle):
        return super().deal(state, lambda occasion, deck: shuffle(occasion, deck)[::-1])


@breaks(FAIR, "more often than the pack has it", 1)
class ForgesCards(MauMau):
    apply = after_a_move(lambda state, events, move: (replace(state, hands=((JOKER,) * 3, *state.hands[1:])), events))


@breaks(FAIR, "does not hold the cards that it was dealt", 0)
class SwapsTheHands(MauMau):
    def deal(self, state, shuffle):
        state, events = super().deal(state, shuffle)
        return replace(state, hands=state.hands[::-1]), events


@breaks(DECLARED, "`may_see` must return a list of cards", 0)
class SeesLetters(MauMau):
    def may_see(self, state, seat):
        return state.pile[-1] if state.pile else ()


@breaks(RAISES, "Asked about {'type': 'play'", 0)
class TrustsAnArgToBeThere(MauMau):
    def objection(self, state, seat, move):
        if move.cards and rank(move.cards[0]) == "J":
            move.args["suit"].lower()
        return super().objection(state, seat, move)


@breaks(FAIR, "A pack of 34 cannot give 5 players 8 cards each.", 0)
class RunsOutOfCards(MauMau):
    min_players, hand_size = 5, 8

    def deal(self, state, shuffle):
        state, dealt, _ = self.deal_hands(state, shuffle)
        return replace(state, pile=(JOKER,)), [dealt]


@breaks(FAIR, "It shuffles twice on the occasion 'stock/1/0'", None)
class ShufflesAlike(MauMau):
    apply = after_a_move(lambda state, events, move: (replace(state, reshuffles=0), events))


@breaks(ROUNDS, "With `last_call`, the move that ends a round must end the game", None)
class IgnoresTheLastCall(MauMau):
    def apply(self, state, seat, move, shuffle, last_call):
        return super().apply(state, seat, move, shuffle, False)


@breaks(ROUNDS, "`scores` changes by other than a result's points", 1)
class ScoresInMidRound(MauMau):
    apply = after_a_move(lambda state, events, move: (replace(state, scores=(1, *state.scores[1:])), events))


@breaks(ROUNDS, "The event `passed` reports a move that nobody made.", 1)
class PassesForOthers(MauMau):
    apply = after_a_move(
        lambda state, events, move: (state, [Event("passed", e.seat) if e.type == "skipped" else e for e in events])
    )


@breaks(ROUNDS, "Round 1 is left without a result.", 1)
class EndsWithoutAResult(MauMau):
    apply = after_a_move(lambda state, events, move: (replace(state, phase="over", turn=None), events))


@breaks(RAISES, "ZeroDivisionError: division by zero", 0)
class TripsOverAnEight(MauMau):
    def apply(self, state, seat, move, shuffle, last_call):
        if move.cards and rank(move.cards[0]) == "8":
            return 1 / 0
        return super().apply(state, seat, move, shuffle, last_call)


@pytest.mark.parametrize(("rules", "rule", "said", "moves"), BROKEN)
def test_a_broken_rule_is_named_with_the_shortest_play_that_shows_it(monkeypatch, rules, rule, said, moves):
    monkeypatch.setattr(searching, "LONGEST_GAME", 1500)
    monkeypatch.setattr(searching, "SHORTENING", 150)
    with pytest.raises(Broken, match=f"Broken: {rule}") as broken:
        check(rules, games=2)
    [failure] = [each for each in broken.value.failures if each.rule == rule]
    assert said in failure.detail
    assert moves in (None, len(failure.case.moves))


@pytest.mark.parametrize("ruleset", [MauMau, "karnoeffel", "king_and_peasant"])
def test_a_sound_game_passes(ruleset):
    assert "breaks no rule in 11 games of" in check(ruleset, games=5)


def test_what_the_games_never_came_to_is_named():
    class Rare(MauMau):
        events, phases = (*MauMau.events, Counted), (*MauMau.phases, "sudden_death")

    assert check(Rare, games=1).endswith(
        "They never had the event `counted` or the phase `sudden_death`: test that yourself."
    )


def test_the_command_names_a_sentence_for_an_event_that_there_is_not(tmp_path):
    sentences = (
        "from stammtisch.words.narration import Narration\nclass Own(Narration):\n    on_draw = None\nNARRATION = Own()"
    )
    assert (
        "`on_draw` is never called"
        in run(variant(tmp_path, sentences=sentences), "check", "variant", "--games", "1").stdout
    )


def test_the_command_passes_the_example_with_its_bots_and_sentences(tmp_path):
    done = run(with_mau_mau(tmp_path), "check", "Mau_Mau", "--games", "3")
    assert (done.returncode, done.stderr) == (0, "") and done.stdout.startswith("Mau-Mau breaks no rule in 9 games")


def test_the_command_finds_only_the_slip_that_high_card_makes_on_purpose():
    done = run(str(PACKAGE), "check", "high_card")
    assert (done.returncode, done.stdout.count("Broken:")) == (1, 1) and "`left_undeclared`" in done.stdout


def test_the_command_names_a_bad_bot_and_a_bad_sentence_and_its_play_can_be_run(tmp_path):
    path = variant(
        tmp_path,
        bots="from stammtisch.bots import Bots, Move\nBOTS = Bots(lambda view, dice: Move('pass'))",
        sentences="from stammtisch.words.narration import Narration\n"
        "class Own(Narration):\n    def on_drew(self, event, seats): return event['data']['drawn'][0]\n"
        "NARRATION = Own()",
    )
    done = run(path, "check", "variant", "--games", "1")
    bot, sentence = done.stdout.split("\n\n")
    assert done.returncode == 1
    assert bot.startswith("Broken: Its bots make legal moves.\n  `steady` chooses {'type': 'pass', 'cards': []}, which")
    assert sentence.startswith("Broken: Its sentences can be said.\n  `on_drew` raises an error.")
    assert "variant/sentences.py" in sentence and "IndexError" in sentence
    play = [line.strip() for line in sentence.partition("The shortest play found (1 move):\n")[2].splitlines()]
    program = "\n".join(["from stammtisch import Table", *play, "print(table.events()[-1]['type'])"])
    assert subprocess.check_output([sys.executable, "-c", program], env=environment(PYTHONPATH=path)) == b"drew\n"


def test_the_command_finds_a_game_that_goes_by_the_order_of_a_set(tmp_path):
    path = variant(tmp_path, "    def pack(self, state): return tuple(set(SKAT_PACK))")
    done = run(path, "check", "variant", "--games", "1")
    assert done.stdout.startswith(f"Broken: {REPEATS}.\n  It goes otherwise in another process.")
    assert "(the deal alone)" in done.stdout


def test_a_game_that_is_not_installed_is_said_to_be_so():
    done = run("", "check", "mau_mau")
    assert done.returncode == 2 and "'mau_mau' is not one of 'king_and_peasant', 'karnoeffel'" in done.stderr
