"""A POST route for each operation."""

import asyncio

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
        call = calls.begin(exchange)
        # With these two pauses, requests that arrive together are all read, then all performed,
        # then all answered, which keeps the processor's caches warm.
        await asyncio.sleep(0)
        result = call.perform(operation, payload)
        await asyncio.sleep(0)
        return json_response(result)

    return Route(f"/v1/{operation.name}", {"POST": perform})
