"""A POST route for each operation."""

from pydantic import BaseModel
from starlette.responses import Response

from emberwheel.base.json import read_json
from emberwheel.operations.operation import Operation
from emberwheel.operations.stages import Stages
from emberwheel.web.calls import Calls
from emberwheel.web.convoy import Convoy
from emberwheel.web.exchange import Exchange, Route, json_response
from emberwheel.web.guards import Guards


def operation_route(operation: Operation, calls: Calls, guards: Guards) -> Route:
    read, limit, weight = operation.read_file or read_json, operation.max_body, operation.weight
    convoy: Convoy[Response] = Convoy()

    async def perform(exchange: Exchange) -> Response:
        payload = read(await exchange.body(limit))
        if weight:
            await guards.count(exchange, weight(payload) - 1)
        call = calls.begin(exchange)
        if operation.rolls:
            return await convoy.join(_answering(call.stages(operation, payload)))
        return json_response(call.perform(operation, payload))

    return Route(f"/v1/{operation.name}", {"POST": perform})


def _answering(stages: Stages[BaseModel]) -> Stages[Response]:
    result = yield from stages
    yield
    return json_response(result)
