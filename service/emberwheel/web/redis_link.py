"""An optional Redis that can never fail a request, or hold one up for long."""

import asyncio
import logging
import time
from typing import Any, TypeVar

from emberwheel.settings import BadSetting

T = TypeVar("T")

_log = logging.getLogger(__name__)
_PATIENCE = 0.15
_PATIENCE_AT_START = 1.0
_REST = 1.0
_CONNECTIONS = 16


class RedisLink:
    """After a failure it rests, and then lets one request try again."""

    def __init__(self, url: str | None) -> None:
        self.configured = url is not None
        self._client: Any = _connect(url) if url else None
        self._rests_until, self._away = 0.0, False

    async def connect(self) -> None:
        """Opens a connection before any caller waits for it, so that the first call is counted."""
        await self.ask(bool, "PING", patience=_PATIENCE_AT_START)

    async def ask(self, expected: type[T], *command: Any, patience: float = _PATIENCE) -> T | None:
        """A command's reply, or None if Redis is unset or away, refuses it, or answers junk."""
        if self._client is None or time.monotonic() < self._rests_until:
            return None
        if self._away:
            self._rests_until = time.monotonic() + _REST
        try:
            async with asyncio.timeout(patience):
                reply = await self._client.execute_command(*command)
        except Exception as failure:  # Whatever is on that port may answer anything.
            if not str(failure).startswith("WRONGTYPE"):
                self._note(away=True, cause=type(failure).__name__)
            return None
        if self._away:
            self._note(away=False)
        return reply if isinstance(reply, expected) else None

    async def state(self) -> str:
        if not self.configured:
            return "off"
        return "up" if await self.ask(bool, "PING") else "down"

    async def close(self) -> None:
        if self._client is not None:
            await self._client.aclose()

    def _note(self, away: bool, cause: str = "") -> None:
        if away != self._away:
            _log.warning(
                f"Redis is away ({cause}); going on without it" if away else "Redis is back"
            )
        self._away, self._rests_until = away, time.monotonic() + _REST if away else 0.0


def _connect(url: str) -> Any:
    # Imported here, so that a server without Redis does not hold the library in memory.
    from redis.asyncio import BlockingConnectionPool, Redis
    from redis.asyncio.retry import Retry
    from redis.backoff import NoBackoff

    try:
        # The default pool refuses a burst; this one queues it, within `_PATIENCE`. One retry
        # replaces a connection that a restart of Redis has closed.
        pool: Any = BlockingConnectionPool.from_url(
            url, max_connections=_CONNECTIONS, retry=Retry(NoBackoff(), 1)
        )
        pool.make_connection()
    except (TypeError, ValueError):
        raise BadSetting("EMBERWHEEL_REDIS_URL: redis-py cannot use one of its options.") from None
    return Redis.from_pool(pool)
