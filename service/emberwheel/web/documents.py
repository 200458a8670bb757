"""The documents that describe the service."""

from inspect import getdoc

from pydantic_core import to_json
from starlette.responses import Response

from emberwheel.base.errors import ERRORS, NotFound
from emberwheel.conformance.suite import bundle, published_file
from emberwheel.operations.call import Call, Service
from emberwheel.web.exchange import Exchange, Route, document, open_route
from emberwheel.web.graphql.schema import sdl
from emberwheel.web.openapi import openapi_document

_JSON = "application/json"


def document_routes(service: Service) -> list[Route]:
    documents = {
        "/.well-known/jwks.json": document(lambda: to_json(service.keys.jwks()), _JSON),
        "/openapi.json": document(lambda: to_json(openapi_document()), _JSON),
        "/docs/openapi.json": document(lambda: to_json(openapi_document(Call(service))), _JSON),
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


async def _explain_problem(exchange: Exchange) -> Response:
    error = ERRORS.get(exchange.scope["path"].removeprefix("/problems/"))
    if error is None:
        raise NotFound(f"There is no such code: the codes are {', '.join(ERRORS)}.")
    text = f"{error.title} ({error.status} {error.code})\n\n{getdoc(error)}\n"
    return Response(text, media_type="text/plain")
