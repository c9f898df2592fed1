"""The moves that the service chooses: for bots, for people who are away or out of time, and as hints."""

import logging
import random

from stammtisch import bots, metrics
from stammtisch.rules.chance import derive
from stammtisch.rules.moves import Move
from stammtisch.table import forms, turns
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal

log = logging.getLogger(__name__)


def takes_a_search(game: Game, seat: int) -> bool:
    return bots.searches(game.seats[seat].bot, game.ruleset) and len(game.rules.legal_moves(game.state, seat)) > 1


def automatic_move(game: Game, seat: int, effort: float = 1) -> Move:
    mover = game.seats[seat]
    if not mover.is_automatic:
        for legal in game.rules.legal_moves(game.state, seat):
            if legal.type in game.rules.clock_moves:
                return legal
    # Derived, so that seeded games repeat. It tells the bot nothing of any deal.
    level = mover.bot or bots.stand_in(game.ruleset)
    return _ask_bot(game, seat, level, derive(game.secret, f"dice/{game.moves}"), effort)


def hint(game: Game, seat: int) -> Move:
    if not game.hints:
        raise Refusal("hints_off", "This table plays without hints.")
    turns.require_own_hand(game, seat)
    if seat != game.state.turn:
        raise Refusal("not_your_turn", "Hints are given on your turn only.")
    # These dice are public, so that a hint depends on nothing but the view.
    return _ask_bot(game, seat, "steady", str(game.version).encode())


def _ask_bot(game: Game, seat: int, level: str, dice_seed: bytes, effort: float = 1) -> Move:
    view = game.rules.view(game.state, seat)
    try:
        choice = bots.choose(level, game.ruleset, view, random.Random(dice_seed), effort)
        if choice not in view.legal_moves:
            game.rules.move(
                game.state, seat, choice := forms.checked(game.rules, choice), game.shuffle
            )  # other suits are legal too
    except Exception:
        facts = {"game": game.id, "seat": seat, "bot": level, "version": game.version}
        log.exception("A bot failed, and a legal move was made in its place.", extra={"facts": facts})
        metrics.BOT_ERRORS.inc()
        return view.legal_moves[0]
    return choice
