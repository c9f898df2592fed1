"""Holds a reply to the OpenAPI document: its status, code and shape, with no field missing or extra."""

import functools
import json
import re

from jsonschema_rs import Draft202012Validator

from stammtisch.api.app import openapi_text

# Only these may be compressed. Read api/compression.py before you add one.
COMPRESSED = {"getRecord", "getFrames", "listEvents", "listGames", "listRulesets", "listMyGames", "listAppGames"}


class Contract:
    def __init__(self, text):
        self.document = json.loads(text)
        self._schema = functools.cache(lambda name: self._inlined({"$ref": name}))
        self.validator = functools.cache(lambda name: Draft202012Validator(self._schema(name)))
        self._rulesets = {}  # by game
        self._paths = [
            (re.compile(re.sub("{seat}|{round}", "[0-9]+", template).replace("{game_id}", "[^/]+")), operations)
            for template, operations in self.document["paths"].items()
        ]

    def check(self, method, path, response):
        operation = self._operation(method, path.partition("?")[0])
        content_type = response.headers.get("Content-Type", "").partition(";")[0]
        if response.status_code >= 400:
            assert content_type == "application/problem+json", response.text
            self.validator("Problem").validate(response.json())
            assert response.json()["status"] == response.status_code
        if operation is None:
            return
        if "Content-Encoding" in response.headers or "Accept-Encoding" in response.headers.get("Vary", ""):
            assert operation["operationId"] in COMPRESSED, f"{method} {path} may hold a secret, and is compressed"
        documented = operation["responses"].get(str(response.status_code))
        assert documented, f"{method} {path} answered an undocumented {response.status_code}: {response.text}"
        if response.status_code >= 400:
            assert f"`{response.json()['code']}`" in documented["description"], response.text
        elif content_type == "application/json":
            self.validator(documented["content"][content_type]["schema"]["$ref"]).validate(response.json())
            if isinstance(game := response.json(), dict) and {"id", "ruleset"} <= game.keys():
                self._rulesets[game["id"]] = game["ruleset"]
            if operation["operationId"] == "listEvents" and "KnownEvent" in self.document["components"]["schemas"]:
                for event in response.json()["events"]:
                    self.check_narrowed(event, self._rulesets.get(path.split("/")[-2], ""))

    def check_update(self, message):
        self.validator("GameUpdate" if "game_id" in message else "Update").validate(message)

    def check_narrowed(self, event, ruleset=""):
        """An event fits the component of its type, and all else in it is blank."""
        schemas = self.document["components"]["schemas"]
        union = ruleset and schemas.get(f"{ruleset.title().replace('_', '')}Event")
        known = (union or schemas["KnownEvent"])["discriminator"]["mapping"]
        component = known[event["type"]]
        own = {name: event[name] for name in self._schema(component)["properties"]}
        self.validator(component).validate(own)
        assert not [
            name for name in event.keys() - own if event[name] not in (None, [], {}) and event[name] is not False
        ]

    def _operation(self, method, path):
        for pattern, operations in self._paths:
            if pattern.fullmatch(path):
                return operations.get(method.lower())
        return None

    def _inlined(self, schema):
        """The document lets a reply gain fields. Here each component is closed to them."""
        if isinstance(schema, list):
            return [self._inlined(item) for item in schema]
        if not isinstance(schema, dict):
            return schema
        if "$ref" in schema:
            target = self.document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
            if "enum" in target:
                return target
            return self._inlined(target) | {"additionalProperties": False}
        return {key: self._inlined(value) for key, value in schema.items() if key not in ("example", "examples")}


@functools.cache
def current():
    return Contract(openapi_text())
