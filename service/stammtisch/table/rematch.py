"""The same table with fresh cards."""

import secrets

from msgspec import Struct
from msgspec.structs import replace

from stammtisch.rules import soundness
from stammtisch.rules.chance import derive
from stammtisch.rules.options import OptionValues
from stammtisch.table import hosting, players
from stammtisch.table.access import Role
from stammtisch.table.game import Game, Seat
from stammtisch.table.refusal import Refusal
from stammtisch.table.setting_up import place_from

BOTS_AFTER_MS = 60_000  # at a table of quick play, where no host can start without those who do not answer


class Wish(Struct, frozen=True):
    ask: bool = False  # whether it waits for the other people
    shuffle_seats: bool = False
    options: OptionValues | None = None


def of(game: Game, instead_of: str | None, asker: Role, wish: Wish, now: int) -> Game:
    """Its id is derived, so that racing requests make one rematch.

    `instead_of` is an earlier rematch that is gone. Its id is not used again: clients may hold cursors into its log.
    """
    if game.status != "finished":
        raise Refusal("game_not_finished", "A rematch can start once this game is over.")
    if not (game.rematches or asker.host):
        raise Refusal("forbidden", "At this table only the host may open a rematch.")
    staying, seats = [number for number, seat in enumerate(game.seats) if not seat.open], []
    if not game.rules.drops_in(game.state) or len(staying) < game.rules.min_players:
        staying = list(range(len(game.seats)))  # A table that never filled waits again.
    for number in staying:
        seat = game.seats[number]
        awaited = wish.ask and seat.token_hash is not None and number != asker.seat
        name = seat.name if seat.substitute is None else game.player(seat.substitute).name
        seats.append(Seat(name, seat.bot, seat.token_hash, away=awaited, ref=seat.ref))
    state = soundness.set_up(game.rules, len(seats), game.chosen_options)
    if wish.ask:
        state = replace(state, first_dealer=place_from(game.state.dealer_of_first_round + 1, staying, len(game.seats)))
    # An app may have heard of a rematch that the backup lacks, and would take this one's events for repeats.
    restored = f"/{game.restores[-1].at}" if game.restores else ""
    following = Game(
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
        title=game.title,
        hints=game.hints,
        rematches=game.rematches,
        shuffle_seats=wish.shuffle_seats,
        previous_game_id=game.id,
        has_keys=game.has_keys,
        bots_at=None if game.bots_at is None else now + BOTS_AFTER_MS,
        state=state,
    )
    players.seat_everybody(following)
    if wish.options is not None:
        hosting.change_options(following, wish.options)
    return following
