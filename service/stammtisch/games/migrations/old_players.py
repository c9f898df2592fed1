"""Gives a game of formats 1 to 3 its players, by going through its log with the steps of a live table."""

from bisect import bisect_right
from collections.abc import Iterable

from msgspec import Struct, convert
from msgspec.structs import replace

from stammtisch.games.storage import event_log
from stammtisch.games.storage.damage import UNREADABLE, unreadable_event
from stammtisch.rules.events import Dealt, RoundEnded
from stammtisch.table import events, players
from stammtisch.table.game import Game, Seat
from stammtisch.table.log import Entry
from stammtisch.table.player import Past, Sitting

SINCE_FORMAT = 4
_SOMEBODY = "?"  # No log has a token, so those who went before the upgrade cannot come back by theirs.


class _Told(Struct):
    """What an event says of a seat. All that comes from the log is checked, since it will be stored with the state."""

    name: str | None
    bot: str | None = None
    away: bool = False
    sitting_out: bool = False

    def seated(self) -> Seat:
        return Seat(self.name, self.bot, _SOMEBODY if self.name and not self.bot else None, away=self.away)


class _Result(Struct):
    points: list[int]


class _Round(Struct):
    round: int
    scores: tuple[int, ...]
    result: _Result


def before_its_log(game: Game) -> Game:
    """A stand-in for the table as it was then. Only its seats and players are kept true."""
    return Game(
        format=game.format,
        id=game.id,
        ruleset=game.ruleset,
        chosen_options={},
        secret=b"",
        host_hash="",
        invite_hash="",
        seats=[],
        created_at=game.created_at,
        past=Past(),
        state=game.rules.set_up(game.rules.max_players, {}),
    )


def follow(then: Game, log: Iterable[bytes]) -> Game:
    moves, sittings = {event.type for event in then.rules.moves.values()}, then.whole_past().sittings
    for stored in log:
        then.last_event_id += 1
        try:
            entry = event_log.decode(stored)
            if entry.type in moves:
                _count_move(then, entry)
                continue
            _follow(then, entry)
        except UNREADABLE:  # Such a game could be played on before, and so it still can.
            unreadable_event(then.id)
        numbers, names = tuple(seat.player for seat in then.seats), tuple(seat.name for seat in then.seats)
        if not sittings or (sittings[-1].players, sittings[-1].names) != (numbers, names):
            sittings.append(Sitting(then.last_event_id, numbers, names))
    return then


def fill_in(game: Game, then: Game) -> None:
    """`then` has followed the whole log."""
    game.players, game.arrivals, game.lineup = then.players, then.arrivals, then.lineup
    game.person_has_moved = then.person_has_moved
    if game.end_reason:  # Whatever a damaged log says, it lies within the game's life.
        game.finished_at = min(max(then.finished_at or 0, game.created_at), game.expires_at)
    game.old_events, game.winners = game.last_event_id, game.state.winners
    game.has_keys = game.has_people  # A hash does not tell, and a rematch has the tokens of an earlier game.
    settings = {"title": None, "away_after": game.away_after, "options": game.rules.options_in_force(game.state)}
    game.past = replace(then.whole_past(), settings=settings)
    _seat(game, then.seats)


def sitting_at(past: Past, event_id: int) -> Sitting:
    return past.sittings[bisect_right(past.sittings, event_id, key=lambda sitting: sitting.event_id) - 1]


def _seat(game: Game, earlier: list[Seat]) -> None:
    """Gives the game's seats the players of the earlier ones. Only a damaged log leaves any without."""
    known = {player.number for player in game.players}
    for number, seat in enumerate(game.seats):
        if seat.name is None:
            continue
        was = earlier[number] if number < len(earlier) else Seat()
        if was.player in known and (was.name, was.bot) == (seat.name, seat.bot):
            seat.player, seat.kept_for = was.player, was.kept_for
        else:
            players.take_over(game, number, players.add(game, seat.name, seat.bot))
        game.player(seat.player).ref = seat.ref
    players.see_off(game)


def _count_move(then: Game, entry: Entry) -> None:
    seat = then.seats[entry.seat or 0]
    if entry.facts.get("timed_out"):
        then.player(seat.player).timeouts += 1
    elif not (seat.bot or entry.facts.get("stand_in")):
        then.person_has_moved = True


def _follow(then: Game, entry: Entry) -> None:
    facts, number = entry.facts, entry.seat or 0
    match entry.type:
        case events.GameCreated.type | events.GameStarted.type:
            seats = [told.seated() for told in convert(facts["seats"], list[_Told])]
            present, then.seats = [seat for seat in then.seats if not (seat.open or seat.away)], seats
            _seat(then, present)
            if entry.type == events.GameStarted.type:
                then.state = replace(then.state, phase="play")
        case events.SeatTaken.type:
            told = convert(facts, _Told)
            then.seats[number : number + 1] = [told.seated()]
            players.take_over(then, number, players.add(then, told.name or "", told.bot))
            if told.sitting_out:
                then.state = replace(then.state, sitting_out=(*then.state.sitting_out, number))
        case events.PlayerLeft.type | events.PlayerRemoved.type:
            _get_up(then, number, convert(facts, _Told), removed=entry.type == events.PlayerRemoved.type)
        case events.TokenReplaced.type:
            _give(then, number)
        case events.SeatChanged.type:
            seat, told = then.seats[number], convert(facts, _Told)
            seat.name, seat.away = told.name, told.away
            if bool((player := then.player(seat.player)).bot) == bool(seat.bot):
                player.name = told.name or ""
        case events.GameEnded.type:
            then.state = replace(then.state, phase="over")
            then.finished_at = then.created_at + entry.at
        case RoundEnded.type:
            scores = convert(facts, _Round).scores
            players.follow(then, [entry.event], then.state.sitting_out)
            then.state = replace(then.state, scores=(*scores, *then.state.scores[len(scores) :]))
        case _:
            players.follow(then, [entry.event], ())
            if entry.type == Dealt.type:
                then.state = replace(then.state, sitting_out=())


def _get_up(then: Game, number: int, told: _Told, removed: bool) -> None:
    seat = then.seats[number]
    if not seat.bot:
        seat.token_hash, seat.kept_for, seat.away = None, seat.player, False
        players.leave(then, seat, removed)
    seat.name, seat.bot = told.name, told.bot or seat.bot
    if then.status == "waiting":
        then.seats[number] = Seat()
        players.see_off(then)


def _give(then: Game, number: int) -> None:
    """A token for a bot's seat was how one who had left came back."""
    seat = then.seats[number]
    name = seat.name or ""
    if then.status != "finished" and seat.kept_for is not None:
        players.take_back(then, number).name = seat.name = name
        players.see_off(then)
    elif then.status != "finished":
        then.player(seat.player).bot = None
    seat.bot, seat.token_hash, seat.kept_for = None, _SOMEBODY, None
