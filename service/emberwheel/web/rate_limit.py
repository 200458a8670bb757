"""Counts calls in a window that opens with a caller's first one."""

import math
import time

from emberwheel.base.errors import RateLimited
from emberwheel.settings import Rate
from emberwheel.web.bounded import Bounded
from emberwheel.web.redis_link import RedisLink

_MOST_CALLERS = 20_000

# Returns 0, or the milliseconds to wait. A refused call is not counted, and work that is done is
# never refused. A key that holds junk, or would outlive its window, starts afresh.
_COUNT = """
local calls, limit, window = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local used, left = tonumber(redis.pcall('GET', KEYS[1])), redis.call('PTTL', KEYS[1])
if not used or used ~= used or used < 0 or left <= 0 or left > window then
  used, left = 0, window
end
if used + calls > limit and ARGV[4] == '0' then return left end
redis.call('SET', KEYS[1], used + calls, 'PX', left)
return 0
"""


class OverTheLimit(RateLimited):
    def __init__(self, rate: Rate, wait: float) -> None:
        self.retry_after = max(math.ceil(wait), 1)
        super().__init__(
            f"The limit is {rate.limit} calls in {rate.seconds} s. Each batch entry or GraphQL "
            f"root field is a call, and heavy work counts as many: wait {self.retry_after} s, or "
            "send less at once."
        )


class RateLimit:
    """Redis decides, so that replicas share the count; while it is away, this process does."""

    def __init__(self, rate: Rate, redis: RedisLink) -> None:
        self._rate, self._redis = rate, redis
        self._windows: Bounded[str, tuple[float, int]] = Bounded(_MOST_CALLERS)

    async def count(self, caller: str, calls: int, done: bool = False) -> None:
        limit, seconds = self._rate
        key = f"emberwheel:rate:{seconds}:{caller}"
        facts = calls, limit, seconds * 1000, int(done)
        shared = await self._redis.ask(int, "EVAL", _COUNT, 1, key, *facts)
        if shared:
            raise OverTheLimit(self._rate, shared / 1000)
        # Counted here too, so that losing Redis does not hand out a fresh allowance.
        now = time.monotonic()
        closes, used = self._windows.get(caller) or (now, 0)
        if closes <= now:
            closes, used = now + seconds, 0
        if shared is None and used + calls > limit and not done:
            raise OverTheLimit(self._rate, closes - now)
        self._windows.put(caller, (closes, used + calls))
