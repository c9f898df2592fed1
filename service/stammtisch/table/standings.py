"""Who leads, who has won, and who played which round."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from stammtisch.table.access import SPECTATOR, Role
from stammtisch.table.game import Game
from stammtisch.table.player import Player
from stammtisch.table.replies.types import RoundPlayer, Standing, Winner


def of(game: Game, role: Role = SPECTATOR) -> list[Standing]:
    """Best first, and last those who have finished no round."""
    # One who has left keeps a row while the round in which they went can still count for them.
    seated = {seat.player for seat in game.seats}
    counts = [p for p in game.everyone() if p.rounds or (p.number in seated and not (p.left and game.end_reason))]
    scores = sorted(-player.score for player in counts if player.rounds)
    return [
        {
            "player": player.number,
            "name": player.name,
            "bot": player.bot,
            "ref": player.ref if role.owner else None,
            "seat": (seat := _seat_of(game, player)),
            "score": player.score,
            "rounds": player.rounds,
            "place": bisect_left(scores, -player.score) + 1 if player.rounds else None,
            "left": seat is None,
            "timeouts": player.timeouts,
            "data": {tally: player.tallies.get(tally, 0) for tally in game.rules.tallies},
        }
        for player in sorted(counts, key=lambda player: (not player.rounds, -player.score, player.number))
    ]


def leaders(game: Game) -> list[Winner]:
    """In the order of their seats, and then those who have gone."""
    finished = [player for player in game.everyone() if player.rounds]
    best = max((player.score for player in finished), default=0)
    found: list[Winner] = [
        {"player": p.number, "name": p.name, "seat": _seat_of(game, p), "score": best, "took_over": p.took_over}
        for p in finished
        if p.score == best
    ]
    return sorted(found, key=lambda winner: (winner["seat"] is None, winner["seat"], winner["player"]))


def players_by_round(game: Game) -> Callable[[int], list[RoundPlayer | None]]:
    """For a finished round, by seat."""
    lineups = [*game.whole_past().lineups, *([game.lineup] if game.lineup else [])]
    names = {player.number: player.name for player in game.everyone()}

    def players_of(round: int) -> list[RoundPlayer | None]:
        lineup = lineups[bisect_right(lineups, round, key=lambda each: each.round) - 1]
        return [None if number is None else {"player": number, "name": names[number]} for number in lineup.players]

    return players_of


def _seat_of(game: Game, player: Player) -> int | None:
    if player.left:
        return None
    # One who was removed may sit down elsewhere while a bot is still finishing their round.
    own = {number: seat for number, seat in enumerate(game.seats) if seat.player == player.number}
    return max(own, key=lambda number: (own[number].substitute is None, not own[number].bot), default=None)
