"""The check to which every reply in these tests is held can fail."""

import io
import json

import pytest
import requests
from jsonschema_rs import ValidationError

FLAWS = {
    "a field too many": lambda view: view["seats"][0].update(token="secret"),
    "a field too few": lambda view: view["seats"][0].pop("name"),
    "a wrong type": lambda view: view.update(version="1"),
    "no such card": lambda view: view["hand"].append("1S"),
}


@pytest.mark.parametrize("flaw", FLAWS)
def test_a_doctored_view_is_refused(api, flaw):
    table = api.create()
    real = table.get("/view", 0)
    view = real.json()
    FLAWS[flaw](view)
    doctored = requests.Response()
    doctored.status_code, doctored.headers, doctored.raw = 200, real.headers, io.BytesIO(json.dumps(view).encode())
    with pytest.raises(ValidationError):
        api.contract.check("GET", f"{table.path}/view", doctored)
