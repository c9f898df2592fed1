"""The requests that change a game."""

from contextlib import suppress

from msgspec.structs import asdict

from stammtisch import metrics
from stammtisch.games import deleting
from stammtisch.games.limits import Limits, once
from stammtisch.games.storage.idempotency import KeyedRequest
from stammtisch.games.storage.repository import Action, GameRepository, Opened
from stammtisch.games.storage.table_keys import RequestKey, TableKey
from stammtisch.rules.cards import in_order
from stammtisch.rules.events import Event
from stammtisch.rules.moves import Move
from stammtisch.store.client.retries import StoreUnavailable
from stammtisch.table import forms, hosting, quick_tables, seating, setting_up, talk, tokens, turns
from stammtisch.table.access import SPECTATOR, Caller, Holders, Role, digest, new_token
from stammtisch.table.events import Message
from stammtisch.table.game import Game
from stammtisch.table.hosting import TableChange
from stammtisch.table.refusal import Refusal, invalid
from stammtisch.table.replies import views
from stammtisch.table.replies.types import HostToken, Invite, MessageReceipt, SeatToken, Summary, TableSettings, View
from stammtisch.table.setting_up import Guest


class Referee:
    def __init__(self, repository: GameRepository, limits: Limits) -> None:
        self._repository = repository
        self._limits = limits

    def join(
        self,
        game_id: str,
        caller: Caller,
        guest: Guest,
        token: str | None,
        invite: str | None,
        wanted: int | None,
        key: RequestKey | None = None,
    ) -> SeatToken:
        request = (guest, token and digest(token), invite and digest(invite.strip()), wanted)
        keyed = TableKey.for_tokens("join", caller, key, request)
        own_token, taken = token, None
        count, count_key = once(self._limits.count_new_token), once(self._limits.count_table_change)

        def draw_token() -> str | None:
            return None if guest.bot else own_token or _token(keyed, "seat")

        def sit_down(game: Game, role: Role, now: int) -> list[Event]:
            nonlocal taken
            forms.require_levels(game.rules, {"bot": guest.bot})
            events: list[Event] = []
            _require_right_to(guest.ref, role)
            if (taken := seating.seat_held(game, guest, token, wanted)) is None:
                was_waiting = game.status == "waiting"
                taken, events = seating.join(game, role, guest, token, invite, wanted, now)
                count(game, caller, guest.name)
                if was_waiting:
                    self._limits.require_room_to_start(game, caller)
            elif keyed:
                count_key(caller)
            if keyed:
                keyed.use.seated = taken
            return events

        token = draw_token()
        try:
            opened = self._change_table(game_id, caller, sit_down, keyed)
        except Refusal as refusal:
            if refusal.code == "invite_required" and invite is not None:
                self._limits.count_wrong_token(caller)
            raise
        if keyed and opened.replayed:
            token = draw_token()
            # The first deal may have renumbered the seats.
            now_at = (Holders.of(opened.game).role(Caller.of(token, "")) or SPECTATOR).seat
            taken = keyed.use.seated if now_at is None else now_at
        assert taken is not None
        return {"seat": taken, "token": token}

    def move(
        self, game_id: str, caller: Caller, move: Move, version: int | None = None, key: str | None = None
    ) -> tuple[View, bool]:
        """The mover's view, and whether this was a repeat under its key."""

        def play(game: Game, role: Role, now: int) -> list[Event]:
            made, seat = forms.checked(game.rules, move), role.require_seat()
            turns.require_version(game, version)
            return turns.move(game, seat, made, now)

        request = (move.type, in_order(move.cards), version, *sorted(move.args.items()))
        opened = self._change_with(move, "", game_id, caller, play, KeyedRequest.of(key, request))
        if not opened.replayed:
            metrics.MOVES.labels(opened.game.ruleset, "player").inc()
        return views.view(opened.game, opened.role), opened.replayed

    def say(
        self, game_id: str, caller: Caller, text: str, suggestion: Move | None, key: str | None = None
    ) -> tuple[MessageReceipt, bool]:
        count = once(self._limits.count_message)

        def speak(game: Game, role: Role, now: int) -> list[Event]:
            role.require_token()
            events = talk.say(game, role, text, suggestion)
            count(game, caller, events[0])
            return events

        keyed = KeyedRequest.of(key, (Message.type, text, suggestion and forms.as_posted(suggestion)), is_talk=True)
        opened = self._change_with(suggestion, "move.", game_id, caller, speak, keyed)
        event_id, version = (keyed and keyed.first_said) or (opened.game.last_event_id, opened.game.version)
        return {"version": version, "last_event_id": event_id}, opened.replayed

    def _change_with(
        self, move: Move | None, path: str, game_id: str, caller: Caller, action: Action, keyed: KeyedRequest | None
    ) -> Opened:
        try:
            return self._repository.change(game_id, caller, action, keyed)
        except (Refusal, StoreUnavailable) as error:
            # A fault of the move's form comes before all others, though only its game knows that form.
            code = error.code if isinstance(error, Refusal) else "store_unavailable"
            if move and code in ("bad_token", "invalid_request"):
                forms.checked(self._repository.open(game_id, None).game.rules, move, path)
            elif move and code in ("game_not_found", "game_damaged", "rate_limited", "store_unavailable"):
                forms.require_some_game(move, path)
            raise

    def vacate(
        self, game_id: str, caller: Caller, seat: int, version: int | None = None, key: RequestKey | None = None
    ) -> Summary:
        def vacate(game: Game, role: Role, now: int) -> list[Event]:
            had_people = game.has_people
            events = seating.vacate(game, role, seat, now)
            if had_people and not self._limits.has_room_to_play_on(game, caller):
                events += turns.end(game, "abandoned")  # Leaving must always work, so it is the bots that stop.
            return events + quick_tables.close_if_deserted(game)

        return self._host(game_id, caller, vacate, TableKey.of("vacate", key, (seat, version)), version, seat)

    def replace_token(
        self,
        game_id: str,
        caller: Caller,
        seat: int,
        version: int | None = None,
        key: RequestKey | None = None,
        ref: str | None = None,
        name: str | None = None,
        token: str | None = None,
    ) -> SeatToken:
        brought = [name, token and digest(token)] if name or token else []
        keyed = TableKey.for_tokens("token", caller, key, (seat, version, ref, *brought))
        new = token or _token(keyed, "seat")
        count = once(self._limits.count_new_token)

        def replace(game: Game, role: Role, now: int) -> list[Event]:
            role.require_host_or(seat)
            turns.require_version(game, version)
            _require_right_to(ref, role)
            events = tokens.replace_for_seat(game, role, seat, new, name, ref)
            count(game, caller, name)
            return events

        self._change_table(game_id, caller, replace, keyed)
        return {"seat": seat, "token": token or (_token(keyed, "seat") if keyed else new)}

    def replace_host_token(
        self, game_id: str, caller: Caller, token: str | None = None, key: RequestKey | None = None
    ) -> HostToken:
        keyed = TableKey.for_tokens("host", caller, key, token and digest(token))
        new = token or _token(keyed, "host")
        count = once(self._limits.count_new_token)

        def replace(game: Game, role: Role, now: int) -> list[Event]:
            role.require_host_token()
            events = tokens.replace_for_host(game, role, new)
            count(game, caller)
            return events

        self._change_table(game_id, caller, replace, keyed)
        return {"host_token": token or (_token(keyed, "host") if keyed else new)}

    def change_seat(
        self,
        game_id: str,
        caller: Caller,
        seat: int,
        name: str | None = None,
        away: bool | None = None,
        version: int | None = None,
        key: RequestKey | None = None,
    ) -> Summary:
        def change(game: Game, role: Role, now: int) -> list[Event]:
            return seating.change_seat(game, seat, name, away, now)

        keyed, only_comes_back = TableKey.of("seat", key, (seat, name, away, version)), name is None and away is False
        return self._host(game_id, caller, change, keyed, version, seat, free=only_comes_back)

    def change_table(
        self,
        game_id: str,
        caller: Caller,
        wanted: TableChange,
        version: int | None = None,
        key: RequestKey | None = None,
    ) -> Summary:
        def change(game: Game, role: Role, now: int) -> list[Event]:
            was_paused = game.paused
            events = hosting.change_table(game, role, wanted, now)
            if was_paused and not game.paused:  # In its pause a game of bots alone has made room for another.
                self._limits.require_room_to_start(game, caller)
            return events

        # Left out, the newer fields keep the fingerprints that are stored valid.
        asked = {
            name: value
            for name, value in asdict(wanted).items()
            if value is not None or name in TableSettings.__annotations__
        }
        keyed, only_resumes = TableKey.of("table", key, (asked, version)), wanted == TableChange(paused=False)
        return self._host(game_id, caller, change, keyed, version, free=only_resumes)

    def replace_invite(self, game_id: str, caller: Caller, key: RequestKey | None = None) -> Invite:
        keyed = TableKey.for_tokens("invite", caller, key, None)
        invite = _token(keyed, "invite")
        count = once(self._limits.count_table_change)

        def replace(game: Game, role: Role, now: int) -> list[Event]:
            role.require_host()
            count(caller)
            return hosting.replace_invite(game, role, invite)

        self._change_table(game_id, caller, replace, keyed)
        return {"invite": _token(keyed, "invite") if keyed else invite}

    def start(self, game_id: str, caller: Caller, version: int | None = None, key: RequestKey | None = None) -> Summary:
        def start(game: Game, role: Role, now: int) -> list[Event]:
            events = setting_up.start_with_those_present(game, now)
            self._limits.require_room_to_start(game, caller)
            return events

        return self._host(game_id, caller, start, TableKey.of("start", key, version), version)

    def end(
        self,
        game_id: str,
        caller: Caller,
        version: int | None = None,
        key: RequestKey | None = None,
        after_round: bool = False,
    ) -> Summary:
        def end(game: Game, role: Role, now: int) -> list[Event]:
            return turns.end_by_host(game, role.seat, after_round)

        return self._host(game_id, caller, end, TableKey.of("end", key, (version, after_round)), version)

    def delete(self, game_id: str, caller: Caller) -> None:
        self._repository.require_host_token(game_id, caller)
        deleting.delete(self._repository, game_id)

    def _host(
        self,
        game_id: str,
        caller: Caller,
        action: Action,
        keyed: TableKey | None,
        version: int | None,
        seat: int | None = None,
        free: bool = True,
    ) -> Summary:
        """A request of the host, or of `seat` itself. One that stores nothing but its key always counts as a change.

        Resuming and coming back are `free`, so that no limit can keep a table standing still.
        """
        count = once(self._limits.count_table_change)

        def change(game: Game, role: Role, now: int) -> list[Event]:
            role.require_host() if seat is None else role.require_host_or(seat)
            turns.require_version(game, version)
            events = action(game, role, now)
            if (events and not free) or (keyed and not events):
                count(caller)
            return events

        opened = self._change_table(game_id, caller, change, keyed)
        if quick_tables.is_deserted(opened.game):
            with suppress(StoreUnavailable):  # Then a worker does it.
                deleting.delete(self._repository, game_id)
        return views.summary(opened.game, opened.role)

    def _change_table(self, game_id: str, caller: Caller, action: Action, keyed: TableKey | None) -> Opened:
        def change(game: Game, role: Role, now: int) -> list[Event]:
            with turns.keeping_time(game, now):
                return action(game, role, now)

        return self._repository.change(game_id, caller, change, keyed)


def _token(keyed: TableKey | None, kind: str) -> str:
    return (keyed.tokens() if keyed else new_token)(kind)


def _require_right_to(ref: str | None, role: Role) -> None:
    if ref is not None and not role.owner:
        raise invalid({"ref": "Only the app that this game belongs to may give one."})
