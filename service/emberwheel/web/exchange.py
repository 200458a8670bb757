"""A request as the handlers see it, and the answers that they give."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from pydantic_core import to_json
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import Message, Receive, Scope

from emberwheel.base.budget import Budget
from emberwheel.base.errors import EmberwheelError, InvalidRequest, MalformedJson
from emberwheel.base.files import decode_text
from emberwheel.base.text import quote
from emberwheel.base.validation import pointer_to
from emberwheel.web.in_flight import SMALL_BODY, Upload, Uploads, too_large

_MOST_PARAMETERS = 50
_GZIP = b"\x1f\x8b"
_COMPRESSIONS = (b"gzip", b"deflate", b"br", b"zstd", b"compress")
_JSON_TYPE = (b"content-type", b"application/json")


class Exchange:
    """Lighter than Starlette's `Request`, whose every header look-up is a scan."""

    __slots__ = (
        "_receive",
        "_uploads",
        "api_key",
        "asked",
        "budget",
        "headers",
        "prefix",
        "scope",
        "upload",
    )

    def __init__(self, scope: Scope, receive: Receive, uploads: Uploads, prefix: str) -> None:
        self.scope, self._receive, self._uploads = scope, receive, uploads
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self.prefix = prefix
        """The path at which callers find the service, as in a URL. `scope["path"]` is below it."""
        self.api_key: str | None = None
        self.asked = False
        """Whether the body has been asked for, which is what `Expect: 100-continue` awaits."""
        self.upload: Upload | None = None
        self.budget: Budget | None = None
        """That of the attempt to answer which is under way."""

    @property
    def wants_page(self) -> bool:
        return b"text/html" in self.headers.get(b"accept", b"")

    def query(self) -> dict[str, str]:
        return read_form(self.scope["query_string"])

    def holds(self, etag: str) -> bool:
        """Whether the caller's copy is the one with this tag."""
        held = self.headers.get(b"if-none-match")
        return held is not None and (held == b"*" or etag.encode() in held)

    async def body(self, limit: int) -> bytes:
        """The whole body. Past the limit it is refused at once, whether declared or chunked."""
        declared = self.headers.get(b"content-length", b"0")
        if len(declared) >= 20 or int(declared) > limit:
            raise too_large(limit)
        self.asked = True
        message = await self._receive()
        if _is_small_and_whole(message):
            body: bytes = message.get("body", b"")
        else:
            self.upload = upload = Upload(self._uploads, limit)
            async with upload.arriving():
                while _add_part(message, upload):
                    message = await self._receive()
            body = upload.whole()
        if body.startswith(_GZIP) or b"content-encoding" in self.headers:
            self._refuse_if_compressed(body)
        return body

    def _refuse_if_compressed(self, body: bytes) -> None:
        """Text is let through whatever its label: a proxy may inflate a body and leave that on."""
        coding = self.headers.get(b"content-encoding", b"").lower()
        if body.startswith(_GZIP) or any(name in coding for name in _COMPRESSIONS):
            try:
                decode_text(body)
            except UnicodeDecodeError:
                detail = "The body is compressed: send it as it is, with no Content-Encoding."
                raise MalformedJson(detail) from None


def _is_small_and_whole(message: Message) -> bool:
    return "body" in message and len(message["body"]) <= SMALL_BODY and not message.get("more_body")


def _add_part(message: Message, upload: Upload) -> bool:
    """Moves the part, so that a waiting upload holds no second copy. True if more will come."""
    if message["type"] == "http.disconnect":
        raise ClientDisconnect
    upload.add(message.pop("body", b""))
    return bool(message.get("more_body"))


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
