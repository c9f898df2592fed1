"""A view from the events alone, as a client would build it. It knows no rules, and none of the code under test."""

from tests.rules.conformance.oracles import hand_order, ladder

# What takes the rules, or is no part of any event because it is known from the moment that a table is opened.
NOT_REBUILT = {"id", "ref", "legal_moves", "seeded", "created_at", "expires_at"}
VICES = ("vice_king", "vice_peasant")
SETTINGS = ("public", "turn_seconds", "bot_delay_ms", "away_after", "shared_host")
SETTINGS += ("title", "hints", "rematches", "previous_game_id")
OPEN_SEAT = {
    "name": None,
    "bot": None,
    "card_count": 0,
    "score": 0,
    "away": False,
    "sitting_out": False,
    "leaving": False,
    "ref": None,
    "player": None,
    "handed_over": False,
}


def empty_table(created, settings):
    """From the first event, and the summary that came with it."""
    seats, ruleset = created["seats"], created["ruleset"]
    sections = {
        "karnoeffel": {"trump": None, "face_up": [], "tricks": [0, 0], "last_trick": None},
        "king_and_peasant": dict.fromkeys(("king", "peasant", "exchange", "duel", *VICES))
        | {"rank_order": ladder(created["options"])}
        | {"out": [], "passed": [], "last_table": [], "sips": [0] * len(seats), "shots": [0] * len(seats)},
    }
    return {
        **dict.fromkeys(("dealer", "last_round", "end_reason", "next_game_id", "restored_at", "you", *sections)),
        **{name: settings[name] for name in SETTINGS},
        "finished_at": None,
        "status": "waiting",
        "phase": "seating",
        "round": 0,
        "paused": False,
        "ending": False,
        "hand": [],
        "table": [],
        "winners": [],
        "played": [[] for _ in seats],
        "ruleset": ruleset,
        "options": created["options"],
        ruleset: sections[ruleset],
        "seats": [dict(seat) for seat in seats],
        "open_seats": [seat["seat"] for seat in seats if seat["name"] is None],
    }


def advance(view, event):
    """`you` is left to the caller: no event says whose token has which seat."""
    view.update(version=event["version"], last_event_id=event["id"])
    view.update(turn=event["turn"], turn_deadline=event["turn_deadline"])
    (_tricks if view["karnoeffel"] else _climbing)(view, view[view["ruleset"]], event)
    _table(view, event)
    _cards(view, event)
    view["open_seats"] = [seat["seat"] for seat in view["seats"] if seat["name"] is None]


def _table(view, event):
    number, seats = event["seat"], view["seats"]
    match event["type"]:
        case "seat_taken":
            view["played"] += [[]] * (number == len(seats))
            seats[number : number + 1] = [{"seat": number} | OPEN_SEAT | _some(event, "name", "bot", "sitting_out")]
            seats[number]["player"] = event["data"]["player"]
        case "player_left" | "player_removed":
            seats[number].update(_some(event, "name", "bot", "leaving"), away=False)
            if view["status"] == "waiting":
                seats[number]["player"] = None
        case "seat_opened":
            seats[number].update(OPEN_SEAT)
        case "token_replaced":
            seats[number].update(_some(event["data"], "player", "handed_over"), name=event["name"])
            seats[number].update(bot=None, leaving=False)
        case "player_changed":
            seats[number].update(_some(event, "name", "bot"), player=event["data"]["player"])
        case "seat_changed":
            seats[number].update(_some(event, "name", "away"))
        case "table_changed":
            view.update(event["settings"], **_some(event["data"], "title", "away_after", "options"))
        case "last_round_called":
            view["ending"] = True
        case "game_started":
            view.update(seats=[dict(seat) for seat in event["seats"]], options=event["options"], status="playing")
        case "rematch":
            view["next_game_id"] = event["next_game_id"]


def _cards(view, event):
    match event["type"]:
        case "dealt":
            view.update(_some(event, "round", "dealer"), phase="play", hand=_sorted(view, event["cards"]))
            view["played"] = [[] for _ in view["seats"]]
            for seat, count in zip(view["seats"], event["card_counts"], strict=True):
                seat.update(card_count=count, sitting_out=False, handed_over=False)
        case "played":
            view["table"] = [*view["table"], _some(event, "seat", "cards")]
            view["played"][event["seat"]] = view["played"][event["seat"]] + event["cards"]
            view["seats"][event["seat"]]["card_count"] -= len(event["cards"])
            if view["hand"] and event["seat"] == view["you"]:
                view["hand"] = _without(view["hand"], event["cards"])
        case "round_ended" | "game_ended":
            view.update(hand=[], table=[], last_round=event["result"] or view["last_round"])
            for seat, score in zip(view["seats"], event["scores"], strict=True):
                seat.update(card_count=0, score=score, leaving=False)
            if event["end_reason"]:
                view.update(_some(event, "end_reason", "winners"), status="finished", phase="over", paused=False)
                view["finished_at"] = event["at"]
                for seat in view["seats"]:
                    seat["handed_over"] = False


def _tricks(view, section, event):
    if event["type"] == "dealt":
        section.update(_some(event, "trump", "face_up"), tricks=[0, 0])
    elif event["type"] == "trick_won":
        trick = {"plays": view["table"], "winner": event["seat"], **_some(event, "card", "trump", "reason")}
        section.update(tricks=event["tricks"], last_trick=trick)
        view["table"] = []


def _climbing(view, section, event):
    match event["type"]:
        case "game_started":
            section.update(sips=[0] * len(event["seats"]), shots=[0] * len(event["seats"]))
        case "seat_taken" | "seat_opened":
            for tally in ("sips", "shots"):
                section[tally] = [*section[tally][: event["seat"]], 0, *section[tally][event["seat"] + 1 :]]
        case "table_changed" if view["status"] == "waiting":
            section["rank_order"] = ladder(event["data"]["options"])
        case "titles_lapsed":
            section.update(dict.fromkeys(("king", "peasant", *VICES)))
        case "duel_ended" if event["king"] is None:
            section.update(dict.fromkeys(VICES))
        case "vices_named":
            section.update(_some(event, *VICES))
        case "ranks_reversed":
            section["rank_order"] = event["rank_order"]
        case "dealt":
            section.update(_some(event, "king", "peasant"), out=[], last_table=[])
            view["options"] = view["options"] | {"decks": sum(event["card_counts"]) // 52}
        case "tribute_paid" | "exchanged" | "vices_exchanged":
            _exchange(view, section, event)
        case "played" if not view["options"]["final_pass"]:
            section["passed"] = []
        case "passed":
            section["passed"] = [*section["passed"], event["seat"]]
        case "went_out":
            section["out"] = [*section["out"], event["seat"]]
        case "table_cleared":
            section.update(last_table=view["table"], passed=[])
            view["table"] = []
        case "round_ended":
            section.update(
                _some(event["result"], "king", "peasant"), last_table=view["table"], passed=[], exchange=None
            )
            section.update(dict.fromkeys(VICES), rank_order=ladder(view["options"]))
        case "game_ended":
            section.update(passed=[], exchange=None, rank_order=ladder(view["options"]))
    _duel(view, section, event)
    if duel := section["duel"]:
        duel["turn"] = None if duel["outcome"] else view["turn"]


def _exchange(view, section, event):
    if event["type"] == "tribute_paid" or (event["type"] == "exchanged" and view["phase"] == "exchange"):
        view["phase"], up = ("exchange", 1) if event["type"] == "tribute_paid" else ("play", -1)
        view["seats"][event["king"]]["card_count"] += up * event["count"]
        view["seats"][event["peasant"]]["card_count"] -= up * event["count"]
    if exchange := event["exchange"]:
        before = section["exchange"] or {"gave": [], "received": []}  # It tells of all that has moved so far.
        held = view["hand"] + before["gave"] + exchange["received"]
        view["hand"] = _sorted(view, _without(held, exchange["gave"] + before["received"]))
        section["exchange"] = exchange


def _sorted(view, cards):
    return sorted(cards, key=hand_order(view["options"]))


def _duel(view, section, event):
    duel = section["duel"]
    match event["type"]:
        case "duel_offered":
            view["phase"], options = "duel_offer", view["options"]
            section["duel"] = {
                **_some(event, "round", "king", "peasant"),
                "wins_needed": options["duel_wins"],
                "folds_left": options["duel_fold_limit"],
                "king_wins": 0,
                "peasant_wins": 0,
                "hands": [],
                "outcome": None,
                "opponent_card": None,
            }
        case "challenged":
            view["phase"] = "duel_answer"
        case "duel_hand_dealt":
            view["phase"] = "duel"
            duel.update(_some(event, "folds_left", "opponent_card"))
        case "duel_hand_ended":
            duel.update(folds_left=event["folds_left"], opponent_card=None, hands=[*duel["hands"], event["duel_hand"]])
            section.update(_some(event, "sips", "shots"))
            for title in ("king", "peasant"):
                duel[f"{title}_wins"] += event["duel_hand"]["winner"] == duel[title]
        case "duel_ended":
            duel.update(outcome=event["outcome"], opponent_card=None)
            section.update(_some(event, "king", "peasant"))
        case "game_ended" if duel and not duel["outcome"]:
            duel.update(outcome="unfinished", opponent_card=None)


def _some(source, *names):
    return {name: source[name] for name in names}


def _without(hand, cards):
    left = list(hand)
    for card in cards:
        left.remove(card)
    return left
