"""Sitting down at a table, coming back to it, and getting up."""

from msgspec.structs import replace

from stammtisch import bots
from stammtisch.rules.events import Event
from stammtisch.rules.sentences import Sentence
from stammtisch.table import away, fairness, hosting, players, tokens, turns
from stammtisch.table.access import Role, digest, is_player_key
from stammtisch.table.events import PlayerLeft, PlayerRemoved, SeatTaken
from stammtisch.table.game import Game, Seat
from stammtisch.table.player import Player
from stammtisch.table.refusal import Refusal, invalid
from stammtisch.table.setting_up import Guest, already_seated, begin_if_all_are_here


def seat_held(game: Game, guest: Guest, token: str | None, wanted: int | None) -> int | None:
    """The seat of a joiner who is at the table already, and is only repeating the request."""
    held = tokens.seat_of(game, token) if token else None
    if guest.ref is not None and guest.is_person:
        people = [(number, game.player(seat.holder)) for number, seat in enumerate(game.seats) if seat.token_hash]
        same = [number for number, person in people if guest.ref in (person.ref, game.seats[number].ref)]
        if same and held not in same:
            raise already_seated(same[0])
    if held is None or not is_player_key(token):
        return held
    # A key is used at many tables and on many devices, so only the same wish is a repeat.
    if wanted not in (None, held) or guest.name != game.player(game.seats[held].holder).name:
        raise already_seated(held)
    return held


def join(
    game: Game, role: Role, guest: Guest, token: str | None, invite: str | None, wanted: int | None, now: int
) -> tuple[int, list[Event]]:
    """The seat, as it is numbered afterwards."""
    if guest.bot:
        role.require_host()
    elif not (game.public or role.acts_as_host or (invite is not None and digest(invite.strip()) == game.invite_hash)):
        if invite is None:
            raise Refusal(
                "invite_required", "This table is private, and joining takes its invite. Ask the host for it."
            )
        raise Refusal("invite_required", "This table is private, and that is not its invite. Ask the host for it.")
    seat, in_play = guest.seated(token), game.status == "playing"
    assert seat.name is not None
    known = None if guest.bot else players.one_who_went(game, seat.token_hash, guest.ref)
    if known:
        known.name, known.ref = seat.name, guest.ref or known.ref
        seat.ref = known.ref
        if token and (kept := _seat_kept_for(game, role, known, wanted)) is not None:
            return kept, tokens.give_back(game, kept, token)
    number = _seat_for_newcomer(game, wanted)
    if not (known or (guest.bot and game.bots_at and not in_play)):  # Quick play's bots must always come.
        players.require_room(game)
    player = players.recall(game, known.number) if known else players.add(game, seat.name, seat.bot, seat.ref)
    game.seats[number : number + 1] = [seat]
    game.has_keys |= is_player_key(token)
    fairness.stir_in(game, guest.entropy)
    if game.rules.drops_in(game.state):
        game.state = game.rules.sit_down(game.state, number)
    players.take_over(game, number, player)
    if in_play:
        seat.since = game.last_event_id + 1
        game.somebody_moved |= guest.is_person  # The newcomer has not missed this round.
    taken = SeatTaken(number, player.name, seat.bot, {"player": player.number, "returning": bool(known)}, in_play)
    events = [taken.as_event(), *begin_if_all_are_here(game, now)]
    return game.seats.index(seat), events


def _seat_kept_for(game: Game, role: Role, player: Player, wanted: int | None) -> int | None:
    kept = next((number for number, seat in enumerate(game.seats) if seat.kept_for == player.number), None)
    if kept is None or game.status != "playing" or (player.removed and not role.is_app):
        return None
    if wanted not in (None, kept):  # A change of seat would shed a title.
        raise Refusal("already_seated", "A bot is keeping seat {seat} for you. Ask for that, or for none.", seat=kept)
    return kept


def _seat_for_newcomer(game: Game, wanted: int | None) -> int:
    if game.ending and not game.end_reason:
        raise Refusal("game_full", "The last round has been called, so there is no next deal to wait for.")
    count, free = len(game.seats), game.open_seats
    if game.rules.drops_in(game.state) and not free and count < game.rules.max_players and not game.end_reason:
        count, free = count + 1, [count]
    if wanted is not None and wanted >= count:
        raise invalid({"seat": Sentence("This table has seats 0 to {last}.", last=count - 1)})
    if not free:
        if game.end_reason:
            raise Refusal("game_full", "The game is over.")
        if game.status == "playing" and not game.rules.drops_in(game.state):
            raise Refusal("game_full", "Every seat is taken, and play has begun.")
        raise Refusal("game_full", "Every seat is taken.")
    turns.require_unfinished(game)
    if wanted is not None and wanted not in free:
        raise Refusal("seat_taken", "Seat {seat} is taken. Choose another.", seat=wanted)
    return free[0] if wanted is None else wanted


def vacate(game: Game, role: Role, number: int, now: int) -> list[Event]:
    """A player leaves, or is removed."""
    seat, had_people, following = tokens.occupied(game, number), game.has_people, list[Event]()
    turns.require_unfinished(game)
    drops_in = game.rules.drops_in(game.state)
    if not seat.bot:
        players.leave(game, seat, removed=role.seat != number)
    if game.status == "waiting":
        game.seats[number] = Seat(messages=seat.messages)
        players.see_off(game)
    elif seat.bot and (not drops_in or number in game.state.leaving):
        return []
    else:
        # `since` and `handed_over` stay, or leaving and coming back would show a hand that was handed over.
        if not seat.bot:
            game.seats[number] = replace(
                seat,
                bot=bots.stand_in(game.ruleset),
                token_hash=None,
                away=False,
                timeouts=0,
                ref=None,
                kept_for=seat.holder,
            )
        following = turns.end_if_endless_and_deserted(game) if not drops_in else _get_up(game, number, now)
        if seat.bot and not following and number not in game.state.leaving:
            return []  # The table cannot do without this bot.
    if had_people:
        following += hosting.end_pause_if_deserted(game)
    seat, left = game.seats[number], PlayerLeft if role.seat == number else PlayerRemoved
    return [left(number, seat.name, seat.bot, number in game.state.leaving).as_event(), *following]


def _get_up(game: Game, number: int, now: int) -> list[Event]:
    # With the last person goes the game, so no round is dealt that nobody would play.
    if game.state.between_rounds and not game.has_people and game.rules.is_endless(game.state):
        game.state = replace(game.state, leaving=(number,))
        return turns.call_last_round(game, None)
    state, events = game.rules.get_up(game.state, number, game.shuffle)
    if state.round != game.state.round:
        game.turn_started_at = now
    return [*turns.follow_rules(game, state, events), *turns.end_if_endless_and_deserted(game)]


def change_seat(game: Game, number: int, name: str | None, is_away: bool | None, now: int) -> list[Event]:
    """What is None stays as it is."""
    seat = tokens.occupied(game, number)
    turns.require_unfinished(game)
    if is_away and seat.bot:
        raise invalid({"away": "A bot cannot step away."})
    holder = game.player(seat.holder)
    waits = seat.substitute is not None and not seat.bot  # A substitute's name comes on the seat with the next deal.
    renamed = name not in (None, holder.name if waits else seat.name)
    if name and bool(holder.bot) == bool(seat.bot):  # Renaming a bot leaves alone the person whose round it finishes.
        holder.name = name
    if name and not waits:
        seat.name = name
    events = [] if is_away is None else away.step_away(game, number) if is_away else away.come_back(game, number)
    if renamed and not events:
        events = [away.seat_changed(game, number)]
    return [*events, *begin_if_all_are_here(game, now)]
