"""Serves a document that never changes while the server runs: compressed, and with an ETag."""

import gzip
import hashlib
from collections.abc import Callable
from functools import cache, lru_cache

from starlette.responses import Response

from emberwheel.web.exchange import Exchange, Handler

_MOST_PREFIXES = 8


class _Packed:
    """Only the compressed form is kept, which is a small part of the size."""

    def __init__(self, body: bytes, media_type: str) -> None:
        self._zipped, self._media_type = gzip.compress(body, 6, mtime=0), media_type
        self._digest = hashlib.sha256(body).hexdigest()[:24]

    def answer(self, exchange: Exchange) -> Response:
        zipped = _takes_gzip(exchange.headers.get(b"accept-encoding", b""))
        etag = f'"{self._digest}-gzip"' if zipped else f'"{self._digest}"'
        headers = {"etag": etag, "cache-control": "no-cache", "vary": "accept-encoding"}
        if exchange.holds(self._digest):
            return Response(status_code=304, headers=headers)
        if zipped:
            headers["content-encoding"] = "gzip"
        body = self._zipped if zipped else gzip.decompress(self._zipped)
        return Response(body, headers=headers, media_type=self._media_type)


def document(make: Callable[[], bytes], media_type: str) -> Handler:
    """A handler for a document that is made once, when it is first asked for."""
    packed = cache(lambda: _Packed(make(), media_type))

    async def handle(exchange: Exchange) -> Response:
        return packed().answer(exchange)

    return handle


def document_by_prefix(make: Callable[[str], bytes], media_type: str) -> Handler:
    """The same, for a document that names the path prefix of the service."""
    packed = lru_cache(_MOST_PREFIXES)(lambda prefix: _Packed(make(prefix), media_type))

    async def handle(exchange: Exchange) -> Response:
        return packed(exchange.prefix).answer(exchange)

    return handle


def _takes_gzip(accepted: bytes) -> bool:
    offers = (offer.partition(b";q=") for offer in accepted.lower().replace(b" ", b"").split(b","))
    wanted = {name: not weighed or bool(weight.strip(b"0.")) for name, weighed, weight in offers}
    return wanted.get(b"gzip", wanted.get(b"*", False))
