"""An app that runs a Swiss cup for 16, and prints its table. docs/apps.md explains it.

`run_cup` is the organiser. `play` stands in for a person, whose own device would make those requests.
"""

import hmac
import os
import random
from concurrent.futures import ThreadPoolExecutor

from stammtisch.client import Stammtisch

API = os.environ.get("API", "http://127.0.0.1:8000")
APP_KEY, SEAT_SECRET = os.environ["APP_KEY"], os.environ["SEAT_SECRET"]
USERS = ["ada", "ben", "cem", "dora", "eli", "fay", "gus", "hana", "ivo", "jo", "kai", "lu", "mia", "nia", "oda", "pia"]
STAGES, DEALS, AT_A_TABLE = 2, 3, 4  # A stage is a round of the cup. The API calls each deal a round.
QUITTER = "gus"

app = Stammtisch(API, token=APP_KEY)


def key_of(user: str) -> str:
    """The app hands this to the user when they log in. It can work it out again, so it stores none."""
    return "player_" + hmac.digest(SEAT_SECRET.encode(), user.encode(), "sha256").hex()


def open_table(title: str, users: list[str]) -> str:
    return app.create(
        ruleset="king_and_peasant",
        options={"rounds": DEALS},
        title=title,
        # The cards are dealt once all four have checked in.
        seats=[{"name": user.title(), "ref": user, "token": key_of(user), "away": True} for user in users],
        shuffle_seats=True,  # so that not even the organiser chooses who sits behind whom
        hints=False,
        rematches=False,  # A player's rematch would be listed among the app's games.
        turn_seconds=60,
    )["id"]


def play(user: str, quits: bool) -> None:
    device = Stammtisch(API, token=key_of(user))
    waiting = device.games(status="waiting")[0]
    game = device.game(waiting["id"])
    game.request("PATCH", f"/seats/{waiting['you']}", body={"away": False})
    for update in game.follow():
        view = update["view"]
        if not view["legal_moves"]:
            continue
        if quits and view["round"] == DEALS - 1:
            game.request("DELETE", f"/seats/{view['you']}")  # The draw may have changed `you`.
            return
        game.move(view["legal_moves"][0])


def run_cup() -> None:
    points = {user: [0] * STAGES for user in USERS}
    left = set()
    ranking = random.sample(USERS, len(USERS))
    for stage in range(STAGES):
        # Neighbours in the ranking meet.
        groups = [ranking[first : first + AT_A_TABLE] for first in range(0, len(ranking), AT_A_TABLE)]
        games = [open_table(f"Cup, round {stage + 1}, table {n}", group) for n, group in enumerate(groups, 1)]
        with ThreadPoolExecutor(len(USERS)) as people:
            list(people.map(play, USERS, [user == QUITTER and stage == STAGES - 1 for user in USERS]))
        for game_id in games:
            # A seat forgets one who quits, and the standings do not. A bot that took over has no ref.
            for row in app.game(game_id).request("GET", "/standings")["players"]:
                if row["ref"]:
                    points[row["ref"]][stage] = row["score"]
                    if row["left"]:
                        left.add(row["ref"])
        ranking.sort(key=lambda user: -sum(points[user]))

    print("place name ", *(f"round {stage + 1}" for stage in range(STAGES)), "total")
    for user in ranking:
        total = sum(points[user])
        place = 1 + sum(sum(others) > total for others in points.values())
        scores = " ".join(f"{score:7}" for score in points[user])
        print(f"{place:5} {user.title():5} {scores} {total:5}{'  left early' if user in left else ''}")


if __name__ == "__main__":
    run_cup()
