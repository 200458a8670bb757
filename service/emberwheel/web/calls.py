"""Turns an HTTP request's headers into the `Call` that its operations share."""

import re

from emberwheel.base.budget import Budget
from emberwheel.base.errors import InvalidRequest
from emberwheel.operations.call import Call, Service
from emberwheel.web.exchange import Exchange
from emberwheel.web.lanes import Lanes

# Printable ASCII, bare or as a quoted string. The schema publishes this same pattern.
IDEMPOTENCY_KEY = r"^[!-~]([ -~]*[!-~])?$"
LONGEST_IDEMPOTENCY_KEY = 256
_IDEMPOTENCY_KEY = re.compile(IDEMPOTENCY_KEY.encode())
_ESCAPED = re.compile(r"\\(.)")
_HOST = re.compile(rb"[A-Za-z0-9._\[\]:-]{1,260}")


class Calls:
    def __init__(self, service: Service, public_url: str | None, lanes: Lanes) -> None:
        self.service, self._public_url, self.lanes = service, public_url, lanes

    def begin(self, exchange: Exchange) -> Call:
        key = exchange.headers.get(b"idempotency-key")
        return Call(
            self.service,
            self._public_url or _own_url(exchange),
            exchange.api_key,
            None if key is None else _idempotency_key(key),
            exchange.budget or Budget(),
        )


def _own_url(exchange: Exchange) -> str | None:
    host = exchange.headers.get(b"host", b"")
    if not _HOST.fullmatch(host):
        return None
    return f"{exchange.scope['scheme']}://{host.decode()}{exchange.prefix}"


def _idempotency_key(header: bytes) -> str:
    if len(header) > LONGEST_IDEMPOTENCY_KEY or not _IDEMPOTENCY_KEY.fullmatch(header):
        raise InvalidRequest(
            f"Idempotency-Key: send 1 to {LONGEST_IDEMPOTENCY_KEY} printable ASCII characters, "
            "such as a UUID."
        )
    key = header.decode()
    return _ESCAPED.sub(r"\1", key[1:-1]) if len(key) > 2 and key[0] == key[-1] == '"' else key
