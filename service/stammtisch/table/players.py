"""Who comes and goes, and for whom the rounds count. Stored games gain their players through these steps too."""

from collections.abc import Iterable

from msgspec import to_builtins

from stammtisch.rules.events import Dealt, Event, RoundEnded, SeatOpened
from stammtisch.table.events import PlayerChanged
from stammtisch.table.game import Game, Seat
from stammtisch.table.player import Lineup, Player
from stammtisch.table.refusal import Refusal
from stammtisch.table.replies.types import RoundPlayer

MOST_PLAYERS = 2000


def require_room(game: Game) -> None:
    """Before a newcomer. A bot that keeps a seat needs none, since leaving is never refused."""
    if game.arrivals >= MOST_PLAYERS:
        raise Refusal(
            "too_many_players", "This table has had its {most} players. Please open a new one.", most=MOST_PLAYERS
        )


def add(game: Game, name: str, bot: str | None = None, ref: str | None = None) -> Player:
    game.players.append(Player(game.arrivals, name, bot, ref, left=True))
    game.arrivals += 1
    return game.players[-1]


def seat_everybody(game: Game) -> None:
    """At a new table."""
    for number, seat in enumerate(game.seats):
        if seat.name is not None:
            take_over(game, number, add(game, seat.name, seat.bot, seat.ref))


def one_who_went(game: Game, token_hash: str | None, ref: str | None) -> Player | None:
    """The person who had this ref, or else this token. Of several, the last to have come."""
    if token_hash is None and ref is None:
        return None
    here = {seat.holder for seat in game.seats if seat.token_hash}
    gone = [player for player in game.everyone() if player.number not in here and not player.bot]
    found = [player for player in gone if ref is not None and player.ref == ref]
    found = found or [player for player in gone if token_hash is not None and player.token_hash == token_hash]
    return max(found, key=lambda player: player.number, default=None)


def recall(game: Game, number: int) -> Player:
    """For a seat to name them again."""
    if all(player.number != number for player in game.players):
        gone = game.whole_past().gone
        game.players.append(gone.pop([player.number for player in gone].index(number)))
    for seat in game.seats:
        if seat.kept_for == number:
            seat.kept_for = None
    player = game.player(number)
    player.token_hash, player.removed = None, False
    return player


def take_over(game: Game, number: int, player: Player) -> None:
    """From now on the seat's rounds count for this player."""
    seat = game.seats[number]
    seat.player, seat.substitute, seat.name, player.left = player.number, None, player.name, False
    if game.rules.teams:
        player.score = game.state.scores[number]


def take_back(game: Game, number: int) -> Player:
    """The one for whom a bot has kept the seat has it again, and the round in play counts for them."""
    seat = game.seats[number]
    assert seat.kept_for is not None
    player = recall(game, seat.kept_for)
    if seat.substitute != player.number:
        take_over(game, number, player)
    return player


def substitute_at(game: Game, seat: Seat) -> RoundPlayer | None:
    return None if seat.substitute is None else {"player": seat.substitute, "name": game.player(seat.substitute).name}


def leave(game: Game, seat: Seat, removed: bool) -> None:
    """For the person who holds this seat."""
    player = game.player(seat.holder)
    player.left, player.removed = True, removed
    keep_token(game, seat)


def keep_token(game: Game, seat: Seat) -> None:
    """From now on it brings back this seat's holder, and nobody who had it before."""
    for player in game.everyone():
        if player.token_hash == seat.token_hash:
            player.token_hash = None
    game.player(seat.holder).token_hash = seat.token_hash


def see_off(game: Game) -> None:
    """Those whom no seat names any more go into the past."""
    named = {number for seat in game.seats for number in (seat.player, seat.substitute)}
    for player in game.players:
        if player.number not in named and (player.rounds or not player.bot):
            player.left = True
            game.whole_past().gone.append(player)
    game.players = [player for player in game.players if player.number in named]


def follow(game: Game, events: list[Event], sitting_out: Iterable[int]) -> list[Event]:
    """Credit what the rules have done. Returns their events, with the changes of player that a deal brings."""
    followed = []
    for event in events:
        if event.type == RoundEnded.type:
            _credit_round(game, event, set(sitting_out))
        elif event.type == SeatOpened.type and event.seat is not None:
            game.seats[event.seat] = Seat()
            see_off(game)
        elif event.type == Dealt.type:
            followed += _change_players(game)
        for number, tally in game.rules.tallied(event):
            tallies = game.player(game.seats[number].player).tallies
            tallies[tally] = tallies.get(tally, 0) + 1
        followed.append(event)
    return followed


def _credit_round(game: Game, ended: Event, sitting_out: set[int]) -> None:
    points = to_builtins(ended.facts["result"])["points"]
    lineup = tuple(None if number in sitting_out else seat.player for number, seat in enumerate(game.seats))
    for number, own in zip(lineup, points, strict=True):
        if number is not None:
            player = game.player(number)
            player.score, player.rounds = player.score + own, player.rounds + 1
    if game.lineup is None or game.lineup.players != lineup:
        if game.lineup:
            game.whole_past().lineups.append(game.lineup)
        game.lineup = Lineup(ended.facts["round"], lineup)


def _change_players(game: Game) -> list[Event]:
    changes = []
    for number, seat in enumerate(game.seats):
        if seat.bot and not (holder := game.player(seat.holder)).bot:
            player = add(game, seat.name or holder.name, seat.bot)
            player.took_over = True
        elif seat.substitute is not None:
            player = game.player(seat.substitute)
        else:
            continue
        take_over(game, number, player)
        changes.append(PlayerChanged(number, player.name, player.bot, {"player": player.number}).as_event())
    if changes:
        see_off(game)
    return changes
