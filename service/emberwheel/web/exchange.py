"""A request as the handlers see it, and the answers that they give."""

from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from pydantic_core import to_json
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import Receive, Scope

from emberwheel.base.errors import EmberwheelError, InvalidRequest, TooLarge
from emberwheel.base.text import quote
from emberwheel.base.validation import pointer_to

_MOST_PARAMETERS = 50
_JSON_TYPE = (b"content-type", b"application/json")


class Exchange:
    """Lighter than Starlette's `Request`, whose every header look-up is a scan."""

    __slots__ = ("_receive", "api_key", "headers", "scope")

    def __init__(self, scope: Scope, receive: Receive) -> None:
        self.scope, self._receive = scope, receive
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self.api_key: str | None = None

    @property
    def wants_page(self) -> bool:
        return b"text/html" in self.headers.get(b"accept", b"")

    def query(self) -> dict[str, str]:
        return read_form(self.scope["query_string"])

    async def body(self, limit: int) -> bytes:
        """The whole body. Past the limit it is refused at once, whether declared or chunked."""
        declared = self.headers.get(b"content-length", b"0")
        chunks, size = [], 0
        if len(declared) < 20 and int(declared) <= limit:
            while size <= limit:
                message = await self._receive()
                if message["type"] == "http.disconnect":
                    raise ClientDisconnect
                chunks.append(message.get("body", b""))
                size += len(chunks[-1])
                if size <= limit and not message.get("more_body"):
                    return b"".join(chunks)
        raise TooLarge(f"The body is over this path's limit: send at most {limit // 1024} KiB.")


Handler = Callable[[Exchange], Awaitable[Response]]


class Route(NamedTuple):
    path: str
    """Ends in `/*` to take everything below it. Also the route's label in the metrics."""
    methods: Mapping[str, Handler]
    keyed: bool = True
    """Whether it needs an API key, where the server has any."""
    limited: bool = True
    """Whether it counts for the rate limit."""


def open_route(path: str, get: Handler) -> Route:
    """A probe, a page or a public document: no key, and no rate limit."""
    return Route(path, {"GET": get}, keyed=False, limited=False)


def read_form(encoded: bytes) -> dict[str, str]:
    try:
        pairs = parse_qsl(
            encoded.decode(),
            keep_blank_values=True,
            errors="strict",
            max_num_fields=_MOST_PARAMETERS,
        )
    except ValueError:
        detail = f"Send at most {_MOST_PARAMETERS} parameters, as percent-encoded UTF-8."
        raise InvalidRequest(detail) from None
    form: dict[str, str] = {}
    for name, value in pairs:
        if name in form:
            raise InvalidRequest(f"{quote(name)} is given twice: keep one.", pointer_to([name]))
        form[name] = value
    return form


class JsonBody(Response):
    """JSON that is already written. Skips `Response`'s general handling of headers."""

    def __init__(self, body: bytes) -> None:
        self.status_code, self.body, self.background = 200, body, None
        self.raw_headers = [_JSON_TYPE, (b"content-length", b"%d" % len(body))]


def json_response(value: Any) -> Response:
    return JsonBody(to_json(value))


def problem_response(error: EmberwheelError, headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json(error.problem()), error.status, headers, "application/problem+json")


def document(make: Callable[[], bytes], media_type: str) -> Handler:
    """A handler for a document that is made once, when it is first asked for."""
    made = cache(make)

    async def handle(_: Exchange) -> Response:
        return Response(made(), media_type=media_type)

    return handle
