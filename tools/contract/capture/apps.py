"""What takes an app's key."""

from tests.support.client import KARNOEFFEL, Api
from tools.contract.capture.album import Album

KEY = "app_" + "example" * 5


def capture(album: Album, api: Api, apps_only: Api) -> None:
    table = {"ruleset": KARNOEFFEL, "ref": "channel-7", "seats": [{"name": "Ada", "ref": "user-42"}, {}, {}, {}]}
    opened = album.success("app", "An app's table, opened with its key", api.post("/v1/games", table, token=KEY))
    album.success("of_a_player", "One player's games", api.get("/v1/app/games?seat_ref=user-42", token=KEY))
    path = f"/v1/games/{opened['id']}/seats/0/token"
    album.success("handed", "An app gives a seat to another user", api.post(path, {"ref": "user-43"}, token=KEY))
    album.refusal("forbidden", api.get("/v1/app/games?all=true", token=KEY))
    album.refusal("token_required", apps_only.post("/v1/games", table))
    album.refusal("token_required", apps_only.post("/v1/quick-play", album.first_request("quickPlay")))
