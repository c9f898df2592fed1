"""The same table with fresh cards."""

import secrets

from msgspec.structs import replace

from stammtisch.rules.chance import derive
from stammtisch.table.access import Role
from stammtisch.table.game import Game, Seat
from stammtisch.table.refusal import Refusal
from stammtisch.table.seating import place_from


def of(game: Game, instead_of: str | None, asker: Role | None, now: int) -> Game:
    """Its id is derived, so that racing requests make one rematch. With an `asker` it waits for the other people.

    `instead_of` is an earlier rematch that is gone. Its id is not used again: clients may hold cursors into its log.
    """
    if game.status != "finished":
        raise Refusal("game_not_finished", "A rematch can start once this game is over.")
    staying, seats = [number for number, seat in enumerate(game.seats) if not seat.open], []
    if not game.rules.drops_in(game.state) or len(staying) < game.rules.min_players:
        staying = list(range(len(game.seats)))  # A table that never filled waits again.
    for number in staying:
        seat = game.seats[number]
        awaited = asker is not None and seat.token_hash is not None and number != asker.seat
        seats.append(Seat(seat.name, seat.bot, seat.token_hash, away=awaited, ref=seat.ref))
    state = game.rules.set_up(len(seats), game.chosen_options)
    if asker:
        state = replace(state, first_dealer=place_from(game.state.dealer_of_first_round + 1, staying, len(game.seats)))
    # An app may have heard of a rematch that the backup lacks, and would take this one's events for repeats.
    restored = f"/{game.restores[-1].at}" if game.restores else ""
    return Game(
        id=derive(game.secret, f"rematch/{instead_of or game.id}{restored}").hex()[:32],
        ruleset=game.ruleset,
        chosen_options=game.chosen_options,
        secret=secrets.token_bytes(32),
        host_hash=game.host_hash,
        invite_hash=game.invite_hash,
        seats=seats,
        created_at=now,
        public=game.public,
        turn_seconds=game.turn_seconds,
        bot_delay_ms=game.bot_delay_ms,
        away_after=game.away_after,
        shared_host=game.shared_host,
        app=game.app,
        ref=game.ref,
        webhook=game.webhook,
        state=state,
    )
