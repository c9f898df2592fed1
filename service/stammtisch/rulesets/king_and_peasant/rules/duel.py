"""The duel for the crown: hands of Indian poker, in which each sees only the other's card."""

from typing import Annotated

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from stammtisch.rules.cards import DECK, RANK, Card, Cards, CardValue
from stammtisch.rules.chance import Shuffle
from stammtisch.rules.events import Event
from stammtisch.rules.fields import Secret, about
from stammtisch.rules.moves import IllegalMove, Move
from stammtisch.rules.state import plus_one

from .events import DuelEnded, DuelHandDealt, DuelHandEnded, DuelOffered
from .state import OUTCOMES, Duel, DuelHand, FoldsLeft, KingAndPeasantState

CHOICES = {"duel_offer": ("challenge", "waive"), "duel_answer": ("accept", "decline"), "duel": ("call", "fold")}

Step = tuple[KingAndPeasantState, list[Event]]


class DuelView(Struct, frozen=True, kw_only=True):
    """A duel for the crown, as the caller may see it."""

    component = "Duel"
    round: Annotated[int, about("The round that it follows.")]
    king: Annotated[int, about("The King's seat when the duel was offered.")]
    peasant: Annotated[int, about("The Peasant's seat when the duel was offered.")]
    turn: Annotated[int | None, about("The duellist who must speak.")]
    king_wins: Annotated[int, about("The hands won by the King.")]
    peasant_wins: Annotated[int, about("The hands won by the Peasant.")]
    wins_needed: Annotated[int, about("The hands needed to win the duel.")]
    folds_left: FoldsLeft
    hands: Annotated[tuple[DuelHand, ...], about("The finished hands, oldest first.")]
    outcome: Annotated[str | None, about(f"Once settled: {OUTCOMES}.")]
    opponent_card: Annotated[
        CardValue | None, about("For a duellist during a hand: the other's card. Nobody sees their own.")
    ]


def view(state: KingAndPeasantState, seat: int | None) -> DuelView | None:
    duel = state.duel
    if duel is None:
        return None
    return DuelView(
        round=duel.round,
        king=duel.king,
        peasant=duel.peasant,
        turn=None if duel.outcome else state.turn,
        king_wins=duel.wins(duel.king),
        peasant_wins=duel.wins(duel.peasant),
        wins_needed=state.options.duel_wins,
        folds_left=duel.folds_left,
        hands=duel.hands,
        outcome=duel.outcome,
        opponent_card=None if seat is None else _opponent_cards(duel).get(seat),
    )


def _opponent_cards(duel: Duel) -> dict[int, Card]:
    if duel.king_card is None or duel.peasant_card is None:
        return {}
    return {duel.king: duel.peasant_card, duel.peasant: duel.king_card}


def offer(state: KingAndPeasantState) -> Step:
    assert state.king is not None and state.peasant is not None
    duel = Duel(state.round, state.king, state.peasant, folds_left=state.options.duel_fold_limit)
    event = DuelOffered(duel.round, duel.king, duel.peasant).as_event()
    return replace(state, phase="duel_offer", turn=duel.peasant, duel=duel), [event]


def break_off(duel: Duel | None, outcome: str = "unfinished") -> Duel | None:
    """The duel of a game that is stopped, or whose titles lapse. An unfinished hand's cards are never shown."""
    if duel is None or duel.outcome:
        return duel
    return replace(duel, outcome=outcome, king_card=None, peasant_card=None)


def objection(state: KingAndPeasantState, move: Move) -> IllegalMove | None:
    assert state.duel is not None
    choices = CHOICES[state.phase]
    if move.type not in choices:
        return IllegalMove("wrong_phase", "The crown is at stake: {moves:or}.", moves=choices)
    if move.type == "fold" and not state.duel.folds_left:
        return IllegalMove("fold_limit_reached", "No folds are left until a hand is won: call.")
    return None


def apply(state: KingAndPeasantState, seat: int, move: Move, shuffle: Shuffle) -> Step:
    """The state after a legal duel move. When that settles the titles, nobody is on turn."""
    duel = state.duel
    assert duel is not None
    match move.type:
        case "challenge":
            return replace(state, phase="duel_answer", turn=duel.king), []
        case "waive":
            return _settle(state, duel, "waived", duel.king, duel.peasant)
        case "decline":
            return _settle(state, duel, "declined", None, None)
        case "accept":
            return _draw(state, duel, shuffle)
        case "call" if seat == duel.peasant:
            return replace(state, turn=duel.king), []

    state, duel, shown = _show_cards(state, duel, folded_by=seat if move.type == "fold" else None)
    if duel.wins(duel.king) == state.options.duel_wins:
        state, events = _settle(state, duel, "king_won", duel.king, duel.peasant)
    elif duel.wins(duel.peasant) == state.options.duel_wins:
        state, events = _settle(state, duel, "peasant_won", duel.peasant, duel.king)
    else:
        state, events = _draw(state, duel, shuffle)
    return state, [shown, *events]


def _draw(state: KingAndPeasantState, duel: Duel, shuffle: Shuffle) -> Step:
    peasant_card, king_card = shuffle(f"duel/{duel.round}/{len(duel.hands)}", DECK)[:2]
    duel = replace(duel, king_card=king_card, peasant_card=peasant_card)
    event = DuelHandDealt(duel.king, duel.peasant, duel.folds_left, Secret(_opponent_cards(duel))).as_event()
    return replace(state, phase="duel", turn=duel.peasant, duel=duel), [event]


def drawn_in(event: Event) -> Cards:
    if event.type != DuelHandDealt.type:
        return ()
    dealt = DuelHandDealt.read(event)
    return dealt.opponent_card.by_seat[dealt.king], dealt.opponent_card.by_seat[dealt.peasant]


def _show_cards(
    state: KingAndPeasantState, duel: Duel, folded_by: int | None
) -> tuple[KingAndPeasantState, Duel, Event]:
    assert duel.king_card and duel.peasant_card
    lead = RANK[duel.king_card] - RANK[duel.peasant_card]
    folds_left = duel.folds_left
    if folded_by is not None:
        hand = DuelHand(duel.king_card, duel.peasant_card, "folded", folded_by=folded_by)
        state = replace(state, sips=plus_one(state.sips, duel.king, duel.peasant))
        folds_left -= 1
    elif lead:
        winner, loser = (duel.king, duel.peasant) if lead > 0 else (duel.peasant, duel.king)
        hand = DuelHand(duel.king_card, duel.peasant_card, "won", winner=winner)
        state = replace(state, shots=plus_one(state.shots, loser))
        folds_left = state.options.duel_fold_limit
    else:
        hand = DuelHand(duel.king_card, duel.peasant_card, "tied")
    duel = replace(duel, hands=(*duel.hands, hand), folds_left=folds_left, king_card=None, peasant_card=None)
    return state, duel, DuelHandEnded(duel.king, duel.peasant, hand, folds_left, state.sips, state.shots).as_event()


def drinks(event: Event) -> list[tuple[int, str]]:
    if event.type != DuelHandEnded.type:
        return []
    hand, duellists = to_builtins(event.facts["duel_hand"]), (event.facts["king"], event.facts["peasant"])
    if hand["result"] == "folded":
        return [(seat, "sips") for seat in duellists]
    return [(seat, "shots") for seat in duellists if hand["result"] == "won" and seat != hand["winner"]]


def _settle(state: KingAndPeasantState, duel: Duel, outcome: str, king: int | None, peasant: int | None) -> Step:
    state = replace(state, duel=replace(duel, outcome=outcome), king=king, peasant=peasant, turn=None)
    return state, [DuelEnded(outcome, king, peasant).as_event()]
