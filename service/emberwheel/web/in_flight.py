"""Bounds the bytes that a worker holds for callers: bodies, and answers not yet read.

Nobody waits for room, since slow callers could then keep it from everyone. When it runs out,
the caller that has kept the worker waiting longest loses its place.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from emberwheel.base.errors import RateLimited, TooLarge

_MIB = 1024 * 1024
SMALL_BODY = 16 * 1024
"""A body up to this size always has room."""
_LARGE_BODY = _MIB // 2
_ROOM = 40 * _MIB
_ROOM_FOR_LARGE = 32 * _MIB  # The rest is kept for ordinary requests.
_ROOM_FOR_ANSWERS = 24 * _MIB
_HEADWAY = 16 * 1024  # A trickle of bytes does not keep a place.


class NoRoom(RateLimited):
    retry_after = 1

    def __init__(self) -> None:
        super().__init__("The server is holding too many large bodies: send this one again in 1 s.")


def too_large(limit: int) -> TooLarge:
    return TooLarge(f"The body is over this path's limit: send at most {limit // 1024} KiB.")


class Uploads:
    """The bodies that one application holds, from their first byte until they are answered."""

    def __init__(self) -> None:
        self.size = 0
        self.unfinished: dict[Upload, None] = {}
        """Those that can be dropped, beginning with the one longest without headway."""


class Upload:
    """One body's share of the room."""

    def __init__(self, uploads: Uploads, limit: int) -> None:
        self._uploads, self._limit = uploads, limit
        self._parts: list[bytes] = []
        self._size = self._size_at_headway = 0
        self._dropped = False
        self._interrupt = asyncio.timeout(None)

    @asynccontextmanager
    async def arriving(self) -> AsyncIterator[None]:
        """Raises `NoRoom` if the body is dropped while its next part is awaited."""
        try:
            async with self._interrupt:
                yield
        except TimeoutError:
            raise NoRoom from None
        finally:
            self._uploads.unfinished.pop(self, None)

    def add(self, part: bytes) -> None:
        if self._dropped:
            raise NoRoom
        if self._size + len(part) > self._limit:
            raise too_large(self._limit)
        self._size += len(part)
        self._uploads.size += len(part)
        if self._parts and len(self._parts[-1]) < _HEADWAY:  # Crumbs would outweigh their bytes.
            part = self._parts.pop() + part
        self._parts.append(part)
        if self._size > self._size_at_headway + _HEADWAY:
            self._size_at_headway = self._size
            self._uploads.unfinished.pop(self, None)
            self._make_room()
            self._uploads.unfinished[self] = None

    def whole(self) -> bytes:
        body = b"".join(self._parts)
        self._parts.clear()
        return body

    def release(self) -> None:
        self._uploads.unfinished.pop(self, None)
        self._uploads.size -= self._size
        self._size, self._parts = 0, []

    def _make_room(self) -> None:
        room = _ROOM_FOR_LARGE if self._size > _LARGE_BODY else _ROOM
        uploads = self._uploads
        if uploads.size > room and uploads.size - sum(u._size for u in uploads.unfinished) > room:
            raise NoRoom  # Whole bodies are awaiting their turns, and dropping others is no help.
        while uploads.size > room:
            next(iter(uploads.unfinished))._drop()

    def _drop(self) -> None:
        self.release()
        self._dropped = True
        self._interrupt.reschedule(0)


class UnreadAnswers:
    """The connections of one worker whose callers read slower than it writes."""

    def __init__(self) -> None:
        self._stalled: dict[asyncio.Transport, int] = {}

    def add(self, transport: asyncio.Transport) -> None:
        waiting = transport.get_write_buffer_size()
        while self._stalled and sum(self._stalled.values()) + waiting > _ROOM_FOR_ANSWERS:
            longest = next(iter(self._stalled))
            self.discard(longest)
            longest.abort()
        self._stalled[transport] = waiting

    def discard(self, transport: asyncio.Transport) -> None:
        self._stalled.pop(transport, None)
