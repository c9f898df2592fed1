"""What lets players check the deals: a commitment to the secret, their own entropy, and at the end the secret."""

from stammtisch.rules.chance import commitment_to
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal
from stammtisch.table.replies.types import Fairness

MOST_ENTROPY = 64


def stir_in(game: Game, entropy: str | None) -> None:
    if entropy is not None and game.status == "waiting" and not game.seeded and len(game.entropy) < MOST_ENTROPY:
        game.entropy += (entropy,)


def proof(game: Game) -> Fairness:
    if game.seeded:
        raise Refusal("not_verifiable", "This game's cards were chosen by whoever opened it, so there is no proof.")
    if game.restored_at is not None:
        raise Refusal("not_verifiable", "This game came back from a backup with a new secret, so there is no proof.")
    return {
        "commitment": commitment_to(game.secret),
        "entropy": game.entropy,
        "secret": game.secret.hex() if game.status == "finished" else None,
    }
