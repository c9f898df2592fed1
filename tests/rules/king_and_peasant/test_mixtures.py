"""Random mixtures of house rules, followed by a second referee who shares no code with the first."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from stammtisch.rules import RULESETS
from stammtisch.rules.chance import shuffle_with
from tests.rules.conformance.games import play_out

RULES = RULESETS["king_and_peasant"]
TABLES = [(players, drop_in) for players in range(3, 13) for drop_in in (False, True)]
GAMES_EACH = 2


class Referee:
    """One round, from the hands as dealt and the titles. It keeps its own hands, turn and order of ranks."""

    def __init__(self, options, hands, dealer, titles, met):
        self.options, self.titles, self.met = options, titles, met
        self.upright = "3 4 5 6 7 8 9 10 J Q K A 2" if options["twos_high"] else "2 3 4 5 6 7 8 9 10 J Q K A"
        self.upright = self.upright.split()
        self.ranks = list(self.upright)
        self.hands = [self.sorted(hand) for hand in hands]
        self.dealer, self.last, self.passed, self.order, self.club = dealer, None, [], [], None
        self.owes = 0
        if titles and options["exchange"]:
            self.swap(titles["king"], titles["peasant"], options["exchange"], options["king_chooses"])
            if "vice_king" in titles:
                met["a swap of the vices"] += 1
                self.swap(titles["vice_king"], titles["vice_peasant"], 1, False)
        self.turn = titles["king"] if self.owes else self.opener()

    def sorted(self, cards):
        return sorted(cards, key=lambda card: (self.upright.index(card[:-1]), card[-1]))

    def swap(self, upper, lower, count, chooses):
        up, down = self.hands[lower][-count:], self.hands[upper][:count]
        self.hand_over(lower, upper, up)
        if chooses:
            self.owes = count
        else:
            self.hand_over(upper, lower, down)

    def hand_over(self, giver, taker, cards):
        for card in cards:
            self.hands[giver].remove(card)
        self.hands[taker] = self.sorted([*self.hands[taker], *cards])

    def after(self, seat):
        seats = [*range(seat + 1, len(self.hands)), *range(seat + 1)]
        return [other for other in seats if self.hands[other]]

    def opener(self):
        if self.titles and self.options["leader"] != "lowest_club":
            self.met["an opening by title"] += 1
            return self.titles[self.options["leader"]]
        self.club = self.upright[0] + "C"
        return next(seat for seat in self.after(self.dealer) if self.club in self.hands[seat])

    def legal(self):
        """Each as its type, rank and count."""
        if self.owes:
            return {("give", self.hands[self.turn][0][:-1], self.owes)}
        held = Counter(card[:-1] for card in self.hands[self.turn])
        plays = {("play", rank, count) for rank, most in held.items() for count in range(1, most + 1)}
        if self.club:
            least = 1 if self.options["opening"] == "any_twos" else held[self.club[:-1]]
            return {play for play in plays if play[1] == self.club[:-1] and play[2] >= least}
        if self.last is None:
            return plays
        _, rank, count = self.last
        ranks = self.ranks[self.ranks.index(rank) + (0 if self.options["equal_rank"] else 1) :]
        counts = [count] if self.options["count"] == "same" else range(count, 9)
        return {play for play in plays if play[1] in ranks and play[2] in counts} | {("pass", None, 0)}

    def take(self, move):
        seat, on_top = self.turn, False
        if move.type == "give":
            self.met["a gift"] += 1
            self.hand_over(seat, self.titles["peasant"], move.cards)
            self.owes, self.turn = 0, self.opener()
            return
        if move.type == "pass":
            self.passed.append(seat)
        else:
            rank = move.cards[0][:-1]
            self.met["a play of equal rank"] += bool(self.last) and self.last[1] == rank
            self.club, self.last = None, (seat, rank, len(move.cards))
            for card in move.cards:
                self.hands[seat].remove(card)
            self.order += [] if self.hands[seat] else [seat]
            self.passed = self.passed if self.options["final_pass"] else []
            if self.options["revolution"] and len(move.cards) > 3:
                self.ranks.reverse()
                self.met["a revolution" if self.ranks != self.upright else "a second revolution"] += 1
            on_top = rank == self.ranks[-1]
        if len(self.after(seat)) == 1:
            self.order, self.turn = self.order + self.after(seat), None
        elif on_top or set(self.after(seat)) <= {self.last[0], *self.passed}:
            self.met["a play that nobody is left to answer"] += move.type == "play" and not on_top
            self.turn = self.last[0] if self.hands[self.last[0]] else self.after(self.last[0])[0]
            self.last, self.passed = None, []
        else:
            self.turn = next(other for other in self.after(seat) if other not in self.passed)

    def agrees_with(self, state):
        view = RULES.view(state, self.turn)
        dealt = len(self.hands)  # Others may have sat down since.
        assert (view.turn, view.phase) == (self.turn, "exchange" if self.owes else "play")
        assert [list(hand) for hand in state.hands[:dealt]] == self.hands
        assert (list(view.section.rank_order), list(view.section.passed)) == (self.ranks, self.passed)
        assert bool(view.table) == bool(self.last)
        listed = [(m.type, m.cards[0][:-1] if m.cards else None, len(m.cards)) for m in view.legal_moves]
        assert Counter(listed) == Counter(self.legal())
        for title in ("king", "peasant", "vice_king", "vice_peasant"):
            assert getattr(view.section, title) == self.titles.get(title)


def mixture(dice, drop_in):
    options = {
        option.name: dice.choice(option.choices or (True, False))
        for option in RULES.options
        if option.type != "integer"
    }
    return options | {"exchange": dice.randrange(4), "decks": dice.choice([1, 2]), "rounds": 3, "drop_in": drop_in}


def follow(game, options, met):
    referee, titles = None, {}
    for step in game:
        if referee and referee.turn is not None:
            referee.agrees_with(step.before)
            referee.take(step.move)
        elif set(titles.values()) & {*step.before.open_seats, *step.before.sitting_out}:
            titles = {}
        for event in step.events:
            if event.type == "round_ended":
                order, result = referee.order, event.facts["result"]
                assert (referee.turn, list(result.order)) == (None, order)
                assert [result.points[seat] for seat in order] == list(range(len(order)))[::-1]
                titles = {"king": order[0], "peasant": order[-1]}
                if options["vice_titles"] and len(order) > 3:
                    titles |= {"vice_king": order[1], "vice_peasant": order[-2]}
            elif event.type == "seat_opened" and event.seat in titles.values():
                met["a vice who goes"] += event.seat in (titles.get("vice_king"), titles.get("vice_peasant"))
                titles = {}
            elif event.type == "declined":
                titles = {}
            elif event.type == "duel_ended" and event.facts["outcome"] == "peasant_won":
                titles |= {"king": titles["peasant"], "peasant": titles["king"]}
            elif event.type == "dealt":
                assert referee is None or referee.turn is None
                hands = [secret["cards"] for _, secret in sorted(event.secrets.items())]
                referee = Referee(options, hands, event.facts["dealer"], titles, met)
    assert (referee.turn, game[-1].after.phase) == (None, "over")


@cache
def followed(players, drop_in):
    dice, met = Random(f"{players} {drop_in}"), Counter()
    for _ in range(GAMES_EACH):
        options = mixture(dice, drop_in)
        follow(play_out(RULES, players, options, shuffle_with(dice.randbytes(32)), dice), options, met)
    return met


@pytest.mark.parametrize(("players", "drop_in"), TABLES)
def test_both_referees_agree_on_every_hand_turn_legal_move_title_and_score(players, drop_in):
    followed(players, drop_in)


def test_the_games_reach_what_the_house_rules_are_about():
    assert set(sum((followed(*table) for table in TABLES), Counter())) == {
        *("a swap of the vices", "an opening by title", "a gift", "a play of equal rank", "a revolution"),
        *("a second revolution", "a play that nobody is left to answer", "a vice who goes"),
    }
