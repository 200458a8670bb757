"""GraphQL over HTTP: queries by GET or POST, mutations by POST, and the explorer for a browser."""

from typing import Any

from starlette.responses import Response

from emberwheel.base.errors import InvalidRequest, MethodNotAllowed, TooMuchWork
from emberwheel.base.json import read_json
from emberwheel.operations.operation import MAX_BODY
from emberwheel.web.calls import Calls
from emberwheel.web.exchange import Exchange, Route, json_response, problem_response
from emberwheel.web.graphql.execution import Documents, Unusable, execute, refusal_error
from emberwheel.web.graphql.schema import executable_schema
from emberwheel.web.guards import Guards
from emberwheel.web.pages.files import page

_WORK_PER_VALUE = 8  # graphql-core reads variables a value at a time.
_MEMBERS = {"query": str, "variables": dict, "operationName": str}


def graphql_route(calls: Calls, guards: Guards) -> Route:
    documents = Documents()
    executable_schema()

    async def run(exchange: Exchange, request: Any, values: int) -> Response:
        query, variables, name = _read(request)
        call = calls.begin(exchange)
        try:
            prepared = documents.prepare(query, name)
            if prepared.is_mutation and exchange.scope["method"] != "POST":
                return problem_response(
                    MethodNotAllowed("Send a mutation by POST."), {"allow": "POST"}
                )
            call.budget.charge(values * _WORK_PER_VALUE)
            fields = prepared.bind(variables or {}, call.budget)
        except Unusable as unusable:
            return json_response({"errors": unusable.errors})
        except TooMuchWork as refusal:
            return json_response({"errors": [refusal_error(refusal)]})
        if guards.active:
            await guards.count(exchange, sum(field.weight for field in fields) - 1)
        return json_response(execute(fields, call))

    async def get(exchange: Exchange) -> Response:
        request: dict[str, Any] = exchange.query()
        if exchange.wants_page and "query" not in request:
            return page("graphql.html")
        await guards.admit(exchange, keyed=True, limited=True)
        variables = request.get("variables") or "null"
        return await run(
            exchange, request | {"variables": read_json(variables)}, variables.count(",")
        )

    async def post(exchange: Exchange) -> Response:
        await guards.admit(exchange, keyed=True, limited=True)
        body = await exchange.body(MAX_BODY)
        return await run(exchange, read_json(body), body.count(b","))

    # The handlers apply the guards themselves, since the explorer's page is open.
    return Route("/graphql", {"GET": get, "POST": post}, keyed=False, limited=False)


def _read(request: Any) -> list[Any]:
    if not isinstance(request, dict) or request.get("query") is None:
        raise InvalidRequest('Send one JSON object with a "query".', "/query")
    for name, expected in _MEMBERS.items():
        if not isinstance(request.get(name), expected | None):
            shape = "a string" if expected is str else "a JSON object"
            raise InvalidRequest(f"Send {name} as {shape}.", f"/{name}")
    return [request["query"], request.get("variables"), request.get("operationName") or None]
