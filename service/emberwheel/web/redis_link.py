"""An optional Redis that can never fail a request, or hold one up for long."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from emberwheel.settings import BadSetting

T = TypeVar("T")

_log = logging.getLogger(__name__)
_REPLY_SECONDS = 0.25
_HANDSHAKE_SECONDS = 1.0  # TCP, TLS, the password and the database each take a round trip.
_UNHURRIED_HANDSHAKE_SECONDS = 3.0  # When no caller is waiting.
_LOOK_SECONDS = 0.025
_REST_SECONDS = 1.0
_SETTLED_SECONDS = 5.0
_CONNECTIONS = 16


class RedisLink:
    """While Redis is away, requests go on without it, and one task waits for its return."""

    def __init__(self, url: str | None) -> None:
        self._pool: Any = _pool(url) if url else None
        self._free = asyncio.Semaphore(_CONNECTIONS)
        self._watcher: asyncio.Task[None] | None = None
        self._back_since = -math.inf

    async def connect(self) -> None:
        """Opens a connection before any caller waits for it. Without this, the first one does."""
        await self.ask(bytes, "PING")

    async def ask(self, expected: type[T], *command: Any) -> T | None:
        """A command's reply, or None if Redis is unset or away, refuses it, or answers junk."""
        if self._pool is None or self._away:
            return None
        try:
            # Waiting behind our own commands says nothing of Redis's health, so it is not timed.
            async with self._free:
                reply = None if self._away else await self._send(command, _HANDSHAKE_SECONDS)
        except Exception as failure:  # Whatever is on that port may answer anything.
            if not self._away and not str(failure).startswith("WRONGTYPE"):
                _log.warning(f"Redis is away ({type(failure).__name__}); going on without it")
                self._watcher = asyncio.create_task(self._await_return())
            return None
        return reply if isinstance(reply, expected) else None

    async def state(self) -> str:
        if self._pool is None:
            return "off"
        return "up" if await self.ask(bytes, "PING") else "down"

    async def close(self) -> None:
        if self._watcher:
            self._watcher.cancel()
            await asyncio.wait([self._watcher])
        if self._pool is not None:
            await self._pool.aclose()

    @property
    def _away(self) -> bool:
        return self._watcher is not None and not self._watcher.done()

    async def _send(self, command: tuple[Any, ...], handshake_seconds: float) -> Any:
        from redis.exceptions import ConnectionError as Dropped

        with suppress(Dropped):  # A second try replaces a connection that was dropped while idle.
            return await self._send_once(command, handshake_seconds)
        return await self._send_once(command, handshake_seconds)

    async def _send_once(self, command: tuple[Any, ...], handshake_seconds: float) -> Any:
        async with _patience(handshake_seconds):
            connection = await self._pool.get_connection()
        try:
            async with _patience(_REPLY_SECONDS):
                await connection.send_command(*command)
                return await connection.read_response()
        finally:
            await self._pool.release(connection)

    async def _await_return(self) -> None:
        # A lone hiccup is looked into at once; a Redis that keeps failing gets a rest.
        if time.monotonic() - self._back_since < _SETTLED_SECONDS:
            await asyncio.sleep(_REST_SECONDS)
        while True:
            with suppress(Exception):
                await self._send(("PING",), _UNHURRIED_HANDSHAKE_SECONDS)
                break
            await asyncio.sleep(_REST_SECONDS)
        self._back_since = time.monotonic()
        _log.warning("Redis is back")


@asynccontextmanager
async def _patience(seconds: float) -> AsyncIterator[None]:
    """A timeout that counts only the time in which this worker could have heard a reply.

    It passes in short looks. However long the worker is busy or paused, that uses up one look.
    """
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle

    def look(left: int) -> None:
        nonlocal timer
        if left:
            timer = loop.call_later(_LOOK_SECONDS, look, left - 1)
        else:
            timeout.reschedule(loop.time())

    async with asyncio.timeout(None) as timeout:
        timer = loop.call_later(_LOOK_SECONDS, look, round(seconds / _LOOK_SECONDS) - 1)
        try:
            yield
        finally:
            timer.cancel()


def _pool(url: str) -> Any:
    # Imported here, so that a server without Redis does not hold the library in memory.
    from redis.asyncio import BlockingConnectionPool

    try:
        pool: Any = BlockingConnectionPool.from_url(
            url,
            max_connections=_CONNECTIONS + 1,  # One is for the task that waits for a return.
            socket_timeout=None,  # `_patience` does the timing.
            socket_connect_timeout=None,
        )
        pool.make_connection()
    except (TypeError, ValueError):
        raise BadSetting("EMBERWHEEL_REDIS_URL: redis-py cannot use one of its options.") from None
    return pool
