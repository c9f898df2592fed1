"""Holds a reply to the OpenAPI document: its status, code and shape, with no field missing or extra."""

import functools
import json
import re

from jsonschema import Draft202012Validator, validators

from stammtisch.api.app import openapi_text

_found_valid = set()


def _properties(validator, properties, instance, _schema):
    """Most fields repeat from reply to reply, so each value is checked against its schema once."""
    if not isinstance(instance, dict):
        return
    for name, schema in properties.items():
        if name in instance and (seen := (id(schema), repr(instance[name]))) not in _found_valid:
            errors = list(validator.descend(instance[name], schema, path=name, schema_path=name))
            yield from errors
            if not errors:
                _found_valid.add(seen)


_Validator = validators.extend(Draft202012Validator, {"properties": _properties})


class Contract:
    def __init__(self, text, extra_fields=False):
        """An earlier release passes on the facts that today's code has put into an event, which are `extra_fields`."""
        self.document = json.loads(text)
        self._extra_fields = extra_fields
        self.validator = functools.cache(lambda name: _Validator(self._inlined({"$ref": name})))

    def check(self, method, path, response):
        operation = self._operation(method, path.partition("?")[0])
        content_type = response.headers.get("Content-Type", "").partition(";")[0]
        if response.status_code >= 400:
            assert content_type == "application/problem+json", response.text
            self.validator("Problem").validate(response.json())
            assert response.json()["status"] == response.status_code
        if operation is None:
            return
        documented = operation["responses"].get(str(response.status_code))
        assert documented, f"{method} {path} answered an undocumented {response.status_code}: {response.text}"
        if response.status_code >= 400:
            assert f"`{response.json()['code']}`" in documented["description"], response.text
        elif content_type == "application/json":
            self.validator(documented["content"][content_type]["schema"]["$ref"]).validate(response.json())
            if operation["operationId"] == "listEvents" and "KnownEvent" in self.document["components"]["schemas"]:
                for event in response.json()["events"]:
                    self.check_narrowed(event)

    def check_narrowed(self, event):
        """An event fits the component of its type, and all else in it is blank."""
        known = self.document["components"]["schemas"]["KnownEvent"]["discriminator"]["mapping"]
        validator = self.validator(known[event["type"]])
        own = {name: event[name] for name in validator.schema["properties"]}
        validator.validate(own)
        assert not [
            name for name in event.keys() - own if event[name] not in (None, [], {}) and event[name] is not False
        ]

    def _operation(self, method, path):
        for template, operations in self.document["paths"].items():
            if re.fullmatch(template.replace("{seat}", r"\d+").replace("{game_id}", "[^/]+"), path):
                return operations.get(method.lower())
        return None

    def _inlined(self, schema):
        """Following references on every reply would be most of the suite's time."""
        if isinstance(schema, list):
            return [self._inlined(item) for item in schema]
        if not isinstance(schema, dict):
            return schema
        if "$ref" in schema:
            target = self.document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
            if "enum" in target:
                return {"pattern": f"^({'|'.join(target['enum'])})$", "type": "string"}
            return self._inlined(target) | {"additionalProperties": self._extra_fields}
        return {key: self._inlined(value) for key, value in schema.items() if key not in ("example", "examples")}


@functools.cache
def current():
    return Contract(openapi_text())
