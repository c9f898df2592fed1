from typing import Annotated, TypedDict

from flask import Response, abort, request

from stammtisch import metrics
from stammtisch.api.blueprint import Blueprint, apps, service
from stammtisch.api.headers import may_see_metrics
from stammtisch.api.replies import reply
from stammtisch.rules.fields import about
from stammtisch.table.refusal import Refusal

blueprint = Blueprint("operations", "Probes and metrics for those who run the service.", url_prefix=None)


class Health(TypedDict):
    """A good answer to a probe."""

    status: Annotated[str, about("Always `ok`.")]


@blueprint.operation("GET", "/healthz", "checkAlive", access="none", schema=Health, replies="The process is alive.")
def check_alive() -> Response:
    """Check that the service is alive

    This does not depend on Redis, since a restart would not bring Redis back.
    """
    return reply(Health(status="ok"))


@blueprint.operation(
    "GET",
    "/readyz",
    "checkReady",
    access="none",
    schema=Health,
    replies="The replica can serve games.",
    refusals=("store_unavailable",),
)
def check_ready() -> Response:
    """Check that the service can serve games

    This fails while Redis does not answer, and once the replica has been told to stop.
    """
    if service().leaving:
        raise Refusal("store_unavailable", "This replica is shutting down.", retry_after=1)
    if not service().store_answers():
        raise Refusal("store_unavailable", "The game store does not answer.", retry_after=1)
    return reply(Health(status="ok"))


@blueprint.operation(
    "GET",
    "/metrics",
    "getMetrics",
    access="none",
    schema={"type": "string"},
    content_type="text/plain",
    replies="Metrics in the Prometheus text format.",
    refusals=("not_found",),
)
def get_metrics() -> Response:
    """Get Prometheus metrics

    They are summed over the replica's processes. A request that has come through a proxy or from a public address
    needs an admin's key as its token.
    """
    if not may_see_metrics(request.environ, apps().keys):
        abort(404)
    lags = service().worker_lags()
    of_the_store = (apps().webhook_lags(), service().counts()) if lags else ({}, None)
    text = metrics.exposition() + metrics.store_exposition(lags, *of_the_store)
    return Response(text, content_type=metrics.CONTENT_TYPE)
