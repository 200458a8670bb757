"""The documents that describe the service."""

import json
from functools import partial
from inspect import getdoc
from pathlib import Path

from pydantic_core import to_json
from starlette.responses import Response

from emberwheel.base.errors import ERRORS, NotFound
from emberwheel.conformance.suite import bundle, published_file
from emberwheel.operations.call import Call, Service
from emberwheel.web.exchange import Exchange, Route, open_route
from emberwheel.web.fixed import document, document_by_prefix
from emberwheel.web.graphql.schema import sdl

_JSON = "application/json"
# The generated file is served: making it afresh would cost a worker a second and 12 MB. A wheel
# carries it in this package; a checkout has it at the top of the repository.
_IN_WHEEL = Path(__file__).with_name("openapi.json")
_OPENAPI = _IN_WHEEL if _IN_WHEEL.exists() else Path(__file__).parents[3] / "openapi/openapi.json"
_CODEGEN = _OPENAPI.with_suffix(".codegen.json")


def document_routes(service: Service) -> list[Route]:
    documents = {
        "/.well-known/jwks.json": document(lambda: to_json(service.keys.jwks()), _JSON),
        "/openapi.json": document_by_prefix(_openapi, _JSON),
        "/openapi.codegen.json": document_by_prefix(partial(_openapi, file=_CODEGEN), _JSON),
        "/docs/openapi.json": document_by_prefix(partial(_with_live_examples, service), _JSON),
        "/schema.graphql": document(lambda: sdl().encode(), "text/plain"),
        "/v1/conformance/suite": document(bundle, _JSON),
        "/v1/conformance/suite.schema.json": document(
            lambda: published_file("suite.schema.json"), _JSON
        ),
        "/v1/conformance/emberwheel.mjs": document(
            lambda: published_file("emberwheel.mjs"), "text/javascript"
        ),
        "/problems/*": _explain_problem,
    }
    return [open_route(path, handler) for path, handler in documents.items()]


def _openapi(prefix: str, file: Path = _OPENAPI) -> bytes:
    """Under a prefix, `servers` is put in front of the file's own members."""
    text = file.read_bytes()
    if not prefix:
        return text
    return b'{"servers":%s,%s' % (to_json([{"url": prefix}]), text.removeprefix(b"{"))


def _with_live_examples(service: Service, prefix: str) -> bytes:
    """The OpenAPI document, where each example that needs a receipt has one from this server."""
    openapi, call = json.loads(_openapi(prefix)), Call(service)
    paths = openapi["paths"]
    live = {o.name: o.live_example(call) for o in service.operations.values() if o.live_example}
    for name, example in live.items():
        paths[f"/v1/{name}"]["post"]["requestBody"]["content"][_JSON]["example"] = example
    paths["/v1/receipts"]["get"]["parameters"][0]["example"] = live["receipts/verify"]["receipt"]
    return to_json(openapi)


async def _explain_problem(exchange: Exchange) -> Response:
    error = ERRORS.get(exchange.scope["path"].removeprefix("/problems/"))
    if error is None:
        raise NotFound(f"There is no such code: the codes are {', '.join(ERRORS)}.")
    text = f"{error.title} ({error.status} {error.code})\n\n{getdoc(error)}\n"
    return Response(text, media_type="text/plain")
