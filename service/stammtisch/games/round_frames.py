"""Reads the frames of a finished round."""

from functools import partial

from stammtisch.games import narrating
from stammtisch.games.migrations import old_rounds
from stammtisch.games.storage import history, past_names, round_starts
from stammtisch.games.storage.damage import UNREADABLE, damaged
from stammtisch.games.storage.repository import GameRepository
from stammtisch.rules.events import Dealt, RoundEnded
from stammtisch.store.games import GameStore
from stammtisch.table import replaying, sitters
from stammtisch.table.access import SPECTATOR, Caller
from stammtisch.table.game import Game
from stammtisch.table.refusal import Refusal
from stammtisch.table.replies import frames
from stammtisch.table.replies.types import Frame, Replay
from stammtisch.words import names

STRETCH = 128  # events in one read, which is all of most rounds
_END = f'["{RoundEnded.type}"'.encode()  # An entry starts with its type.


def read(repository: GameRepository, game_id: str, caller: Caller, round: int, lang: str | None) -> Replay:
    game, store = repository.open(game_id, caller).game, repository.store
    if game.state.last_round is None or not 0 < round <= game.state.last_round.round:
        raise Refusal("round_not_found", "Round {round} has not been played to its end.", round=round)
    try:
        kept = round_starts.read(store, game, round)
        start = kept or old_rounds.start_of(store, game, round)
        entries = _entries(store, game, round, start.event_id)
        seen_in = partial(replaying.shuffle_seen_in, game.rules)
        found = list(frames.of(game, start.state, entries, (lambda c: game.shuffle_at(c[0].id)) if kept else seen_in))
        _name(store, game, entries, found, lang)
    except UNREADABLE:
        if not game.rules.is_built_in:
            raise  # Its rules have failed, or have changed since.
        raise damaged(game.id, "a finished round cannot be played again") from None
    return {"frames": found}


def _entries(store: GameStore, game: Game, round: int, first_id: int) -> frames.Round:
    stored = []
    for entry in history.forwards(store, game, first_id - 1, STRETCH):
        stored.append(entry)
        if entry.startswith(_END):
            break
    first, *_, last = entries = history.read(store, game, first_id - 1, stored)
    if (first.type, first.facts["round"], last.type, last.facts["round"]) != (
        Dealt.type,
        round,
        RoundEnded.type,
        round,
    ):
        raise ValueError("these are not the events of that round")
    return dict(enumerate(entries, first_id))


def _name(store: GameStore, game: Game, entries: frames.Round, found: list[Frame], lang: str | None) -> None:
    """Gives the frames their names, and their events a spectator's narration."""
    after_id = min(entries) - 1
    named, sitting = past_names.at(store, game, after_id, [])
    narrator = narrating.narrator(store, game, after_id, [], lang)
    told = iter(narrating.in_full(game, SPECTATOR, after_id, list(entries.values()), narrator))
    for frame in found:
        for event, seen in zip(frame["events"], told, strict=False):
            named, sitting = (
                names.after(seen, named),
                sitters.after(seen["type"], entries[seen["id"]].seat, seen, sitting),
            )
            if lang:
                event["narration"] = seen["narration"]
        frame["names"] = [named.get(seat) for seat in range(len(frame["hands"]))]
        frame["taken_over"] = sorted(seat for seat, sitter in sitting.items() if sitter == sitters.BOT)
