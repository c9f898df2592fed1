"""What each game allows and hides, said a second time without any of the code under test.

A new ruleset needs an entry in ORACLES, and then the whole suite runs on it.
"""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import asdict, replace

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
FRENCH_DECK = [rank + suit for rank in RANKS for suit in "CDHS"]
place_of = {card: place for place, card in enumerate(FRENCH_DECK)}.__getitem__

# Whether, for all a viewer knows, this place in a shuffled deck could hold this card.
MayHold = Callable[[int, str], bool]


def height(card):
    return place_of(card) // 4


def ladder(options):
    """The ranks of King and Peasant before any revolution, low to high."""
    return [*RANKS[1:], "2"] if options.get("twos_high") else RANKS


def hand_order(options):
    """The key by which a hand is sorted."""
    ranks = ladder(options)
    return lambda card: (ranks.index(card[:-1]), card[-1])


def holds(state, cards):
    return Counter(cards) <= Counter(state.hands[state.turn])


def seat_dealt(place, state):
    """The first card goes to the dealer's left, and open seats get none."""
    seats = [seat % state.players for seat in range(state.dealer + 1, state.dealer + 1 + state.players)]
    seats = [seat for seat in seats if seat not in state.open_seats]
    return seats[place % len(seats)]


class KingAndPeasantOracle:
    move_types = frozenset({"play", "pass", "challenge", "waive", "accept", "decline", "call", "fold", "give"})

    def pack(self, state):
        return FRENCH_DECK * state.options.decks

    def cards_dealt(self, state):
        return 52 * state.options.decks

    def kind(self, move):
        """Moves of one kind are listed once."""
        return move.type, tuple(map(height, move.cards if move.type == "play" else ()))

    def allows(self, state, move):
        cards, options = move.cards, state.options
        if move.type == "give":
            return state.phase == "exchange" and holds(state, cards) and len(cards) == options.exchange
        if move.type != "play":
            return not cards and move.type in self._words_allowed(state)
        if state.phase != "play" or not holds(state, cards) or len(set(map(height, cards))) != 1:
            return False
        if self._is_opening(state):
            lowest = self._lowest_cards(state)
            held = [card for card in state.hands[state.turn] if card in lowest]
            return lowest[0] in cards and (options.opening == "any_twos" or sorted(cards) == sorted(held))
        if not state.table:
            return True
        last, ranks = state.table[-1].cards, self.ranks(state)
        lead = ranks.index(cards[0][:-1]) - ranks.index(last[0][:-1])
        counts = [len(last)] if options.count == "same" else range(len(last), 9)
        return lead >= (0 if options.equal_rank else 1) and len(cards) in counts

    def ranks(self, state):
        ranks = ladder(asdict(state.options))
        # That the state knows of each revolution is for king_and_peasant/test_mixtures.py to check.
        return ranks[::-1] if state.ranks_reversed else ranks

    def _lowest_cards(self, state):
        return [ladder(asdict(state.options))[0] + suit for suit in "CDHS"]

    def _club_opens(self, state):
        return state.king is None or state.options.leader == "lowest_club"

    def _is_opening(self, state):
        whole = sum(map(len, state.hands)) == self.cards_dealt(state)
        return whole and state.phase == "play" and self._club_opens(state)

    def _pairs(self, state):
        """Those who exchange, the upper first, and how many cards."""
        if state.king is None or not state.options.exchange:
            return []
        order = state.last_round.order
        vices = [(order[1], order[-2], 1)] if state.options.vice_titles and len(order) > 3 else []
        return [(state.king, state.peasant, state.options.exchange), *vices]

    def _words_allowed(self, state):
        if state.phase == "duel":
            results = " ".join(hand.result for hand in state.duel.hands)
            folds = results.split("won")[-1].count("folded")
            return ["call", "fold"] if folds < state.options.duel_fold_limit else ["call"]
        return {
            "play": ["pass"] if state.table else [],
            "exchange": [],
            "duel_offer": ["challenge", "waive"],
            "duel_answer": ["accept", "decline"],
        }[state.phase]

    def cards_placed(self, state, move):
        """Cards whose holder all may know, once `move` (if any) has been made."""
        if move and move.type == "give" and self._club_opens(state):
            return self._lowest_cards(state)[:1]  # Whose turn it is next tells where it is.
        # An opening shows which 2s its player holds.
        return self._lowest_cards(state) if move and self._is_opening(state) else []

    def other_gift(self, state, viewer, move, dice):
        """A move that the viewer cannot tell from this one."""
        if move.type != "give" or viewer in (state.king, state.peasant):
            return move
        club = self._lowest_cards(state)[0]
        others = [card for card in state.hands[state.turn] if card != club]
        clubs = [card for card in move.cards if card == club]
        return replace(move, cards=(*clubs, *dice.sample(others, len(move.cards) - len(clubs))))

    def redraw_other_secrets(self, state, viewer, move, dice):
        for upper, lower, _ in self._pairs(state) if state.exchanges else ():
            if viewer not in (upper, lower):
                down, up = (tuple(dice.sample(FRENCH_DECK, len(state.exchanges[seat].gave))) for seat in (upper, lower))
                redrawn = {
                    upper: replace(state.exchanges[upper], gave=down, received=up),
                    lower: replace(state.exchanges[lower], gave=up, received=down),
                }
                state = replace(state, exchanges=state.exchanges | redrawn)
        if state.phase == "duel" and not (move and (move.type == "fold" or state.turn == state.king)):
            duel = state.duel
            first, second = dice.sample([c for c in FRENCH_DECK if c not in (duel.king_card, duel.peasant_card)], 2)
            king_card = duel.king_card if viewer == duel.peasant else first
            peasant_card = duel.peasant_card if viewer == duel.king else second
            state = replace(state, duel=replace(duel, king_card=king_card, peasant_card=peasant_card))
        return state

    def may_hold(self, dealt, viewer, deck) -> MayHold:
        """`dealt` is the state that this deck led to."""
        if dealt.phase == "duel":
            seen = {dealt.king: 0, dealt.peasant: 1}.get(viewer)
            return lambda place, card: place != seen or card == deck[place]

        partner, lot, gives_lowest = None, [], False
        order, club = hand_order(asdict(dealt.options)), self._lowest_cards(dealt)[0]
        for upper, lower, count in self._pairs(dealt):
            waits_for_gift = dealt.phase == "exchange" and viewer == dealt.peasant
            if viewer in (upper, lower) and not waits_for_gift:
                partner, gives_lowest = upper + lower - viewer, viewer == lower
                hand = [card for place, card in enumerate(deck) if seat_dealt(place, dealt) == partner]
                lot = sorted(hand, key=order, reverse=not gives_lowest)[:count]
        # Whose turn it is tells where the lowest club went.
        shown = club if dealt.phase == "play" and self._club_opens(dealt) else None

        def may_hold(place, card):
            seat = seat_dealt(place, dealt)
            if seat == viewer or deck[place] == shown or (seat == partner and deck[place] in lot):
                return card == deck[place]
            # A lot received tells that the rest of that hand lies beyond it.
            return seat != partner or (order(card) > order(lot[-1]) if gives_lowest else order(card) < order(lot[-1]))

        return may_hold


class KarnoeffelOracle:
    move_types = frozenset({"play"})

    def pack(self, state):
        return FRENCH_DECK[:48]

    def cards_dealt(self, state):
        return 20

    def kind(self, move):
        return move

    def allows(self, state, move):
        if move.type != "play" or len(move.cards) != 1 or not holds(state, move.cards):
            return False
        first_lead = all(len(hand) == 5 for hand in state.hands)
        return state.options.devil_first_lead or not first_lead or move.cards[0] != "7" + state.trump

    def cards_placed(self, state, move):
        return list(state.face_up)

    def other_gift(self, state, viewer, move, dice):
        return move

    def redraw_other_secrets(self, state, viewer, move, dice):
        return state

    def may_hold(self, dealt, viewer, deck) -> MayHold:
        seen = [place for place in range(20) if place < 4 or seat_dealt(place, dealt) == viewer]
        return lambda place, card: place not in seen or card == deck[place]


ORACLES = {"king_and_peasant": KingAndPeasantOracle(), "karnoeffel": KarnoeffelOracle()}
