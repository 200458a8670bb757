"""API keys and the rate limit. Both are off unless they are set."""

import hashlib
import hmac
from collections.abc import Sequence
from ipaddress import IPv6Address, ip_address

from emberwheel.base.errors import EmberwheelError, Unauthorized
from emberwheel.web.exchange import Exchange
from emberwheel.web.in_flight import NoRoom
from emberwheel.web.rate_limit import OverTheLimit, RateLimit


class Guards:
    def __init__(self, api_keys: Sequence[str], rate_limit: RateLimit | None) -> None:
        # Digests are all one length, so a comparison gives away nothing, not even that.
        self._keys = [(_digest(key.encode()), key) for key in api_keys]
        self._rate_limit = rate_limit
        self.limiting = rate_limit is not None
        self.active = bool(api_keys or rate_limit)

    async def admit(self, exchange: Exchange, keyed: bool, limited: bool) -> None:
        if self._keys:
            exchange.api_key = self._known_key(exchange.headers.get(b"authorization", b""))
            if keyed and exchange.api_key is None:
                raise Unauthorized("Send one of this server's API keys: Authorization: Bearer KEY.")
        if limited:
            await self.count(exchange, 1)

    async def count(self, exchange: Exchange, calls: int) -> None:
        """Counts calls against the rate limit, if there is one, or refuses them."""
        if self._rate_limit:
            await self._rate_limit.count(caller_of(exchange), calls)

    async def owe(self, exchange: Exchange, calls: int) -> None:
        """Counts work that has been done already, even past the limit."""
        if self._rate_limit:
            await self._rate_limit.count(caller_of(exchange), calls, done=True)

    @staticmethod
    def headers_for(refusal: EmberwheelError) -> dict[str, str] | None:
        if isinstance(refusal, OverTheLimit | NoRoom):
            return {"retry-after": str(refusal.retry_after)}
        return {"www-authenticate": "Bearer"} if isinstance(refusal, Unauthorized) else None

    def _known_key(self, authorization: bytes) -> str | None:
        scheme, _, token = authorization.partition(b" ")
        offered = _digest(token.strip() if scheme.lower() == b"bearer" else b"")
        matches = [key for digest, key in self._keys if hmac.compare_digest(digest, offered)]
        return matches[0] if matches else None


def caller_of(exchange: Exchange) -> str:
    """Stands for the API key, or else the address, without giving it away."""
    caller = f"key {exchange.api_key}" if exchange.api_key else _address(exchange)
    return _digest(caller.encode()).hex()[:32]


def _digest(secret: bytes) -> bytes:
    return hashlib.sha256(secret).digest()


def _address(exchange: Exchange) -> str:
    host, _ = exchange.scope.get("client") or ("", 0)
    try:
        address = ip_address(host)
    except ValueError:
        return "address unknown"
    if isinstance(address, IPv6Address):
        # One subscriber holds a whole /64.
        return f"address {address.ipv4_mapped or address.packed[:8].hex()}"
    return f"address {address}"
