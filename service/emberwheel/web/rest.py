"""A POST route for each operation."""

from starlette.responses import Response

from emberwheel.base.json import read_json
from emberwheel.operations.operation import Operation
from emberwheel.web.calls import Calls
from emberwheel.web.exchange import Exchange, Route, json_response
from emberwheel.web.guards import Guards


def operation_route(operation: Operation, calls: Calls, guards: Guards) -> Route:
    read, limit, weight = operation.read_file or read_json, operation.max_body, operation.weight

    async def perform(exchange: Exchange) -> Response:
        payload = read(await exchange.body(limit))
        if weight:
            await guards.count(exchange, weight(payload) - 1)
        return json_response(calls.begin(exchange).perform(operation, payload))

    return Route(f"/v1/{operation.name}", {"POST": perform})
