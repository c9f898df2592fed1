"""The checker's part for the streams of views."""

from tests.chaos.records import ONE_GAME

MOST_EVENTS = 200
PRIVATE = ("you", "hand", "legal_moves", "king_and_peasant")


def in_game(record):
    public = {event_id: _public(view) for (_, event_id), view in record.views.items()}
    for watch in record.watches:
        name = f"the stream of {watch.stream}, for {'a spectator' if watch.viewer is None else f'seat {watch.viewer}'},"
        for kind, detail in _watch(record, watch, public):
            yield kind, f"{name} {detail}"


def _watch(record, watch, public):
    log, after_id = record.logs[watch.viewer], 0
    hands = list(_hands(log, watch.viewer))
    for connection in watch.connections:
        for number, message in enumerate(connection):
            if (view := message["view"]) is None:
                yield "wrong stream", "said that the game was gone"
                return
            last_id = view["last_event_id"]
            if last_id < after_id:
                # Between two connections, it is the store that has gone back.
                yield "view went back" if number else "wrong stream", f"went from event {after_id} to {last_id}"
            if number == 0 and watch.stream != ONE_GAME:
                after_id = last_id
            wanted = range(max(after_id, last_id - MOST_EVENTS) + 1, last_id + 1)
            if [event["id"] for event in message["events"]] != list(wanted):
                yield "incomplete stream", f"did not bring the events from {after_id} to {last_id} once each, in order"
            if view["you"] != watch.viewer or (watch.viewer is None and (view["hand"] or view["legal_moves"])):
                yield "wrong view", f"had somebody else's view at event {last_id}"
            elif difference := _difference(message, log, hands, record.views.get((watch.viewer, last_id)), public):
                yield "wrong stream", f"had {difference} at event {last_id}"
            after_id = last_id
    if watch.is_owed_the_end and not watch.has_the_end:
        yield "incomplete stream", "did not bring the last view"


def _difference(message, log, hands, read, public):
    """From the reader's own log, and from the views that ordinary requests got at the same event."""
    view = message["view"]
    last_id = view["last_event_id"]
    if last_id > len(log):
        return "a view beyond the log"
    if any(not event.items() <= log[event["id"] - 1].items() for event in message["events"] if event["id"] <= last_id):
        return "events that differ from the log"
    if any(view[name] != log[last_id - 1][name] for name in ("version", "turn", "turn_deadline")):
        return "another version or turn than the log"
    if sorted(view["hand"]) != hands[last_id - 1]:
        return "another hand than the log"
    if bool(view["legal_moves"]) != (view["you"] is not None and view["you"] == view["turn"]):
        return "moves out of turn, or none on turn"
    if read not in (None, view) or public.get(last_id) not in (None, _public(view)):
        return "another view than a request got"
    return None


def _hands(log, seat):
    """After each event."""
    hand = []
    for event in log:
        if event["type"] == "dealt":
            hand = event["cards"]
        elif event["type"] == "exchanged" and event["exchange"]:
            hand = [card for card in hand if card not in event["exchange"]["gave"]] + event["exchange"]["received"]
        elif event["type"] == "played" and event["seat"] == seat:
            hand = [card for card in hand if card not in event["cards"]]
        elif event["type"] in ("round_ended", "game_ended"):  # The Peasant has cards left.
            hand = []
        yield sorted(hand)


def _public(view):
    return {name: value for name, value in view.items() if name not in PRIVATE}
