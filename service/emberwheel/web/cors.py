"""Lets browsers call from other origins. No cookies are used, so any origin is safe by default."""

from collections.abc import Mapping, Sequence

from starlette.responses import Response

_ALLOW_ORIGIN = b"access-control-allow-origin"
_EXPOSE = (b"access-control-expose-headers", b"etag, cache-status, retry-after, x-request-id")
_VARY = (b"vary", b"origin")
_ANYONE = ((_ALLOW_ORIGIN, b"*"), _EXPOSE)
_PREFLIGHT = {
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-headers": "authorization, content-type, idempotency-key, "
    "if-none-match, x-request-id, *",
    "access-control-max-age": "7200",
}


class Cors:
    def __init__(self, origins: Sequence[str]) -> None:
        self._any = "*" in origins
        self._origins = {origin.encode() for origin in origins}

    def headers(self, request: Mapping[bytes, bytes]) -> tuple[tuple[bytes, bytes], ...]:
        if self._any:
            return _ANYONE
        origin = request.get(b"origin", b"")
        return ((_ALLOW_ORIGIN, origin), _EXPOSE, _VARY) if origin in self._origins else (_VARY,)

    def preflight(self) -> Response:
        return Response(status_code=204, headers=_PREFLIGHT)
