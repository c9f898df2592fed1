"""Karnöffel: five tricks, two partnerships, and a trump suit in which only seven cards have powers."""

from collections.abc import Iterable, Sequence

from msgspec import convert
from msgspec.structs import replace

from stammtisch.rules.cards import ACE, DECK, RANK, SUIT, Cards, deal_round, in_order
from stammtisch.rules.chance import Shuffle
from stammtisch.rules.events import Event, Facts, Played, of_hands
from stammtisch.rules.moves import IllegalMove, Move, not_held
from stammtisch.rules.options import Option, OptionValues, Preset
from stammtisch.rules.rounds import LAST_ROUND, next_round, put_down, score_round
from stammtisch.rules.ruleset import Ruleset
from stammtisch.rules.state import Play, plus_one

from .events import DealtWithTrump, TrickWon
from .state import ExplainedTrick, KarnoeffelOptions, KarnoeffelResult, KarnoeffelSection, KarnoeffelState, Trick
from .tricks import devil, team_of, trick_winner, why_won

PLAYERS = 4
TRICKS = 5
PACK: Cards = tuple(card for card in DECK if RANK[card] != ACE)


class Karnoeffel(Ruleset[KarnoeffelState, KarnoeffelSection]):
    id = "karnoeffel"
    place = 2
    title = "Karnöffel"
    description = "The oldest recorded European card game: two partnerships, five tricks, and no duty to follow suit."
    min_players = max_players = PLAYERS
    teams = 2
    length = "rounds_to_win"
    hand_size = TRICKS
    state_type = KarnoeffelState
    section_type = KarnoeffelSection
    result_type = KarnoeffelResult
    moves = {"play": Played}
    events = (DealtWithTrump, TrickWon)
    refusals = {
        "one_card_only": "A play is exactly one card.",
        "devil_first_lead": "The table forbids leading the trump 7 to a round's first trick.",
    }
    options = (
        Option(
            "rounds_to_win",
            "integer",
            "The rounds that a team needs to win the game. With 0, play goes on until the last round is called.",
            3,
            0,
            50,
        ),
        Option("devil_first_lead", "boolean", "Whether the trump 7 may be led to a round's first trick.", True),
    )
    presets = (
        Preset("stammtisch", "Stammtisch", "The defaults: any card may be led, and three rounds win the game.", {}),
        Preset(
            "tame_devil",
            "Tame Devil",
            "As at many tables, the trump 7 may not be led to a round's first trick.",
            {"devil_first_lead": False},
        ),
    )

    def set_up(self, players: int, options: OptionValues) -> KarnoeffelState:
        return KarnoeffelState(
            options=convert(self.with_defaults(options), KarnoeffelOptions),
            hands=((),) * players,
            played=((),) * players,
            scores=(0,) * players,
        )

    def deal(self, state: KarnoeffelState, shuffle: Shuffle) -> tuple[KarnoeffelState, list[Event]]:
        state, dealer = next_round(state)
        cards, trump = _cards_and_trump(state.round, shuffle)
        hands = deal_round(cards, PLAYERS, dealer)
        face_up = tuple(hand[0] for hand in hands)
        state = replace(
            state,
            phase="play",
            turn=(dealer + 1) % PLAYERS,
            hands=tuple(map(in_order, hands)),
            trump=trump,
            face_up=face_up,
            tricks=(0, 0),
        )
        return state, [DealtWithTrump(state.round, dealer, *of_hands(hands), trump, face_up).as_event()]

    def pack(self, state: KarnoeffelState) -> Cards:
        return PACK

    def is_endless(self, state: KarnoeffelState) -> bool:
        return not state.options.rounds_to_win

    def may_see(self, state: KarnoeffelState, seat: int | None) -> Cards:
        return (*state.face_up, *(play.cards[0] for play in (state.last_trick.plays if state.last_trick else ())))

    def filled_in(self, state: KarnoeffelState, shuffle: Shuffle) -> KarnoeffelState:
        if state.last_trick is None or state.last_trick.trump:
            return state
        trump = state.trump if any(state.tricks) else _cards_and_trump(state.round - 1, shuffle)[1]
        return replace(state, last_trick=replace(state.last_trick, trump=trump))

    def lacks_facts(self, type: str, facts: Facts) -> bool:
        return type == TrickWon.type and "reason" not in facts

    def missing_facts(self, round_so_far: Sequence[Event]) -> Facts:
        trump = DealtWithTrump.read(round_so_far[0]).trump
        played = [Played.read(event) for event in round_so_far if event.type == Played.type][-PLAYERS:]
        card, reason = why_won([Play(event.seat, event.cards) for event in played], trump)
        return {"card": card, "trump": trump, "reason": reason}

    def candidates(self, state: KarnoeffelState, seat: int) -> Iterable[Move]:
        return (Move("play", (card,)) for card in state.hands[seat])

    def objection(self, state: KarnoeffelState, seat: int, move: Move) -> IllegalMove | None:
        if move.type == "pass":
            return IllegalMove("cannot_pass", "Nobody passes in Karnöffel: play a card.")
        if move.type != "play" and move.cards:
            return IllegalMove("wrong_phase", "No cards change hands in Karnöffel: play a card.")
        if move.type != "play":
            return IllegalMove("wrong_phase", "Karnöffel has no duels: play a card.")
        if objection := not_held(state.hands[seat], move.cards):
            return objection
        if len(move.cards) != 1:
            return IllegalMove("one_card_only", "Play exactly one card to a trick.")
        if move.cards[0] == devil(state.trump) and not state.options.devil_first_lead and not any(state.played):
            return IllegalMove("devil_first_lead", "At this table the trump 7 may not be led to the first trick.")
        return None

    def apply(
        self, state: KarnoeffelState, seat: int, move: Move, shuffle: Shuffle, last_call: bool
    ) -> tuple[KarnoeffelState, list[Event]]:
        state = put_down(state, seat, move.cards)
        if len(state.table) < PLAYERS:
            return replace(state, turn=(seat + 1) % PLAYERS), []

        winner = trick_winner(state.table, state.trump)
        tricks = plus_one(state.tricks, team_of(winner))
        state = replace(state, table=(), turn=winner, tricks=tricks, last_trick=Trick(state.table, winner, state.trump))
        trick = _explained(state)
        assert trick is not None
        events = [TrickWon(winner, tricks, trick.card, trick.trump, trick.reason).as_event()]
        if sum(tricks) < TRICKS:
            return state, events

        team = tricks.index(max(tricks))
        partners = (team, team + 2)
        points = plus_one((0,) * PLAYERS, *partners)
        state, ended = score_round(state, KarnoeffelResult(state.round, partners, points, team=team, tricks=tricks))
        if last_call or state.round == LAST_ROUND or 0 < state.options.rounds_to_win <= max(state.scores):
            return self.stop(state), [*events, ended]
        state, next_deal = self.deal(state, shuffle)
        return state, [*events, ended, *next_deal]

    def section(self, state: KarnoeffelState, seat: int | None) -> KarnoeffelSection:
        return KarnoeffelSection(state.trump, state.face_up, state.tricks, _explained(state))


def _cards_and_trump(round: int, shuffle: Shuffle) -> tuple[Cards, str]:
    cards = shuffle(f"deal/{round}", PACK)[: PLAYERS * TRICKS]
    # min() keeps the first of equals, which is the one dealt first.
    return cards, SUIT[min(cards[:PLAYERS], key=RANK.__getitem__)]


def _explained(state: KarnoeffelState) -> ExplainedTrick | None:
    if (trick := state.last_trick) is None:
        return None
    trump = trick.trump or state.trump
    assert trump is not None
    card, reason = why_won(trick.plays, trump)
    return ExplainedTrick(trick.plays, trick.winner, trump=trump, card=card, reason=reason)
