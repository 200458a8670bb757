"""A light HTTP client for loopback. It never retries, so every lost request shows."""

import asyncio
import json
import re

from bench.harness import Failed

_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)
_CLOSING = re.compile(rb"\r\nconnection: *close", re.IGNORECASE)
_RECEIPT = re.compile(rb'"receipt":"([\w.-]+)"')
_PATIENCE = 30


class Client:
    """One connection, kept open. Afterwards, `head` is the last answer's status and headers."""

    def __init__(self, port):
        self._port, self._streams, self.head = port, None, b""

    async def send(self, request):
        """The answer's body. Raises `Failed` for anything but a 200 without errors."""
        try:
            async with asyncio.timeout(_PATIENCE):
                body = await self._exchange(request)
        except (OSError, EOFError) as fault:
            self.close()
            raise Failed(f"{request.path}: no answer ({type(fault).__name__})") from None
        if self.head[9:12] != b"200" or b'"errors":[' in body or b'"valid":false' in body:
            raise Failed(f"{request.path}: {self.head[9:12].decode()} {body[:300]!r}")
        return body

    def close(self):
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _exchange(self, request):
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        sent = "" if request.body is None else json.dumps(request.body)
        lines = [
            f"{'GET' if request.body is None else 'POST'} {request.path} HTTP/1.1",
            f"Host: 127.0.0.1:{self._port}",
            "Content-Type: application/json",
            f"Content-Length: {len(sent)}",
            *(f"{name}: {value}" for name, value in request.headers),
        ]
        writer.write("\r\n".join([*lines, "", sent]).encode())
        self.head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(_LENGTH.search(self.head)[1]))
        if _CLOSING.search(self.head):
            self.close()
        return body


def receipts_in(body):
    return [receipt.decode() for receipt in _RECEIPT.findall(body)]
