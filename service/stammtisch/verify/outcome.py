"""Holds the summary, the record and the standings to the table as the replay has left it."""

from stammtisch.table import standings
from stammtisch.table.game import Game
from stammtisch.verify.faults import Difference, plain, require_same
from stammtisch.verify.record import RECORD
from stammtisch.verify.replies import Json, RecordPage, Summary

SUMMARY = "the summary"


def of(game: Game) -> Json:
    return {"scores": list(game.state.scores), "winners": list(game.winners)}


def check(game: Game, summary: Summary, recorded: RecordPage) -> None:
    rounds = game.state.round
    require_same("The game's end", game.end_reason, summary.end_reason, SUMMARY, "end_reason")
    if len(recorded.rounds) > rounds:
        raise Difference(f"Round {rounds + 1} differs: it was never dealt, but is in the record.")
    require_same("The final score", list(game.winners), summary.winners, SUMMARY, "winners")
    for name, reply in ((RECORD, recorded), (SUMMARY, summary)):
        require_same("The final score", list(game.state.scores), [seat.score for seat in reply.seats], name, "scores")
        options = game.rules.options_in_force(game.state) if rounds else {}
        played = {"id": summary.id, "ruleset": summary.ruleset, "options": options}
        require_same("The game", played, {field: getattr(reply, field) for field in played}, name)
        require_same("A seat's name", [seat.name for seat in game.seats], [seat.name for seat in reply.seats], name)
    require_same("The last round", rounds, summary.round, SUMMARY, "round")


def check_players(
    game: Game, summary: Summary, recorded: RecordPage, told_standings: list[Json], with_tallies: bool
) -> None:
    players_of = standings.players_by_round(game)
    for number, round in enumerate(recorded.rounds, 1):
        require_same(f"Round {number}: who played it", {"players": players_of(number)}, round, RECORD)
    for name, reply in ((RECORD, recorded), (SUMMARY, summary)):
        seated, told = [seat.player for seat in game.seats], [seat.player for seat in reply.seats]
        require_same("A seat's player", seated, told, name)
    rows = [row if with_tallies else row | {"data": {}} for row in plain(standings.of(game))]
    require_same("A player's standing", rows, told_standings, "the standings", "players")
