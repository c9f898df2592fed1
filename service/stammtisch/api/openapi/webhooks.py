"""The requests that the service itself sends, for the document's `webhooks` section."""

from apispec import APISpec

from stammtisch.api.blueprint import Doc, header_parameter
from stammtisch.api.schemas.replies import schema_of
from stammtisch.apps.webhooks.receiver import TIMEOUT_SECONDS
from stammtisch.apps.webhooks.types import Webhook

# A tag of its own: openapi-generator writes one file for each, and a webhook's would replace that of the routes.
_TAG = {"name": "webhooks", "description": "What the service posts to an app."}
_HEADERS = {
    "webhook-id": "The same on every retry of this batch.",
    "webhook-timestamp": "When this attempt was made, in Unix seconds.",
    "webhook-signature": (
        "`v1,` and the base64 of HMAC-SHA256 over `id.timestamp.body`, keyed with the decoded `webhook_secret`. "
        "An app with several secrets gets several, separated by spaces."
    ),
}


def webhooks(spec: APISpec) -> Doc:
    spec.tag(_TAG)
    spec.components.schema("Webhook", schema=schema_of(Webhook)())
    operation = {
        "operationId": "receiveGameEvents",
        "tags": [_TAG["name"]],
        "summary": "Hear the events of an app's games",
        "description": (
            "Posted to the app's `webhook_url`, as Standard Webhooks 1.0 describes. Each event of a game arrives "
            "at least once, and in order: skip those whose `id` you have had under the same `restored_at`. The last "
            "is `game_deleted`."
        ),
        "security": [],
        "parameters": [header_parameter(name, meaning) | {"required": True} for name, meaning in _HEADERS.items()],
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Webhook"}}},
        },
        "responses": {
            "200": {
                "description": (
                    f"Any 2xx within {TIMEOUT_SECONDS} seconds counts as delivered. After anything else, a redirect "
                    "included, the same batch is sent again, and the game's later events wait. `Retry-After` is "
                    "obeyed for up to an hour, and a 410, 429 or 503 slows all of the app's deliveries."
                )
            }
        },
    }
    return {"game.events": {"post": operation}}
