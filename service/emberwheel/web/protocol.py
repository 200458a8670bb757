"""uvicorn's HTTP protocol, with the limits that it lacks: on slow senders and on headers."""

import asyncio

from pydantic_core import to_json
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from emberwheel.base.errors import EmberwheelError, TooLarge, TooSlow
from emberwheel.operations.operation import MAX_FILE

MAX_HEAD = 32 * 1024
_BYTES_A_SECOND = 64 * 1024  # A body that keeps up this rate earns more time.


class GuardedProtocol(HttpToolsProtocol):
    """Closes a connection that dawdles, unless a whole request on it is being answered."""

    seconds = 10

    _deadline: asyncio.TimerHandle | None = None
    _in_head = True
    _received = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_clock()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_clock()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        room = MAX_HEAD - self._received
        self._received += len(data)
        if self._in_head and len(data) > room and data.find(b"\r\n\r\n", 0, room) < 0:
            detail = f"The URL and headers are over {MAX_HEAD // 1024} KiB: cut them."
            self._refuse(TooLarge(detail))
            return
        super().data_received(data)
        if self._received or self.cycle is None or self.cycle.response_complete:
            self._start_clock()

    def on_headers_complete(self) -> None:
        self._in_head = False
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._in_head, self._received = True, 0
        self._stop_clock()
        super().on_message_complete()

    def on_message_begin(self) -> None:
        self._received = self._received or 1  # It may follow another request in the same read.
        super().on_message_begin()

    def _start_clock(self) -> None:
        if self._deadline is None:
            self._deadline = self.loop.call_later(self.seconds, self._time_is_up, 0)

    def _stop_clock(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None

    def _time_is_up(self, granted: int) -> None:
        earned = min(self._received, MAX_FILE) // _BYTES_A_SECOND
        if earned > granted:
            self._deadline = self.loop.call_later(earned - granted, self._time_is_up, earned)
        elif self._received:
            self._refuse(TooSlow(f"Send the whole request within {self.seconds} seconds."))
        else:
            self.transport.close()

    def _refuse(self, error: EmberwheelError) -> None:
        answered = not self._in_head and self.cycle is not None and self.cycle.response_started
        if not answered and not self.transport.is_closing():
            body = to_json(error.problem())
            self.transport.write(
                STATUS_LINE[error.status]
                + b"content-type: application/problem+json\r\nconnection: close\r\n"
                + b"content-length: %d\r\n\r\n%s" % (len(body), body)
            )
        self.transport.close()
