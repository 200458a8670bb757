"""The ASGI application: finds the route, applies the guards, and turns refusals into problems.

It is one plain function rather than a stack of middleware, since each layer costs speed.
"""

import itertools
import logging
import re
import secrets
from collections.abc import Iterable
from time import perf_counter

from starlette.requests import ClientDisconnect
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from emberwheel.base.errors import EmberwheelError, InternalError, MethodNotAllowed, NotFound
from emberwheel.base.text import did_you_mean, nearest, quote
from emberwheel.web.cors import Cors
from emberwheel.web.exchange import Exchange, Route, problem_response
from emberwheel.web.guards import Guards
from emberwheel.web.in_flight import Uploads
from emberwheel.web.logs import log_access
from emberwheel.web.metrics import Metrics
from emberwheel.web.prefix import Prefix

_log = logging.getLogger(__name__)
_USABLE_ID = re.compile(rb"[\w.:-]{1,64}")
_NO_SNIFFING = (b"x-content-type-options", b"nosniff")
_CLOSING = (b"connection", b"close")
_CLIENT_LEFT = 499  # As nginx counts it; nobody is there to read it.


class Gateway:
    def __init__(
        self,
        routes: Iterable[Route],
        guards: Guards,
        cors: Cors,
        metrics: Metrics,
        lifespan: ASGIApp,
        access_log: bool,
        public_url: str | None,
    ) -> None:
        self._routes = {route.path: route for route in routes}
        self._folders = [(path[:-1], r) for path, r in self._routes.items() if path.endswith("/*")]
        self._guards, self._cors, self._metrics = guards, cors, metrics
        self._lifespan, self._access_log = lifespan, access_log
        self._prefix, self._uploads = Prefix(public_url, self._find), Uploads()
        self._id_prefix, self._serial = secrets.token_hex(6).encode(), itertools.count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._lifespan(scope, receive, send)
            return
        started = perf_counter()
        scope, prefix = self._prefix.strip(scope)
        exchange = Exchange(scope, receive, self._uploads, prefix)
        request_id = exchange.headers.get(b"x-request-id")
        if request_id is None or not _USABLE_ID.fullmatch(request_id):
            request_id = b"%s-%d" % (self._id_prefix, next(self._serial))
        route = self._find(scope["path"])
        try:
            response = await self._answer(route, exchange)
        except EmberwheelError as refusal:
            response = problem_response(refusal, self._guards.headers_for(refusal))
        except ClientDisconnect:
            response = Response(status_code=_CLIENT_LEFT)
        except Exception:
            _log.exception("A request failed", extra={"request_id": request_id.decode()})
            response = problem_response(InternalError("Report this answer's X-Request-Id."))
        finally:
            if exchange.upload:
                exchange.upload.release()
        if b"expect" in exchange.headers and not exchange.asked and scope["http_version"] == "1.1":
            # The body may follow or may not, so nobody can tell where the next request begins.
            response.raw_headers.append(_CLOSING)
        response.raw_headers += (b"x-request-id", request_id), _NO_SNIFFING
        response.raw_headers += self._cors.headers(exchange.headers)
        await response(scope, receive, send)
        seconds = perf_counter() - started
        self._metrics.observe(route.path if route else "other", response.status_code, seconds)
        if self._access_log:
            log_access(scope, request_id.decode(), response.status_code, seconds)

    def _find(self, path: str) -> Route | None:
        return self._routes.get(path) or next(
            (route for folder, route in self._folders if path.startswith(folder)), None
        )

    async def _answer(self, route: Route | None, exchange: Exchange) -> Response:
        method = exchange.scope["method"]
        if method == "OPTIONS" and b"access-control-request-method" in exchange.headers:
            return self._cors.preflight()
        if route is None:
            path = exchange.scope["path"]
            if not path:  # The prefix alone. The playground's relative links need the slash.
                return RedirectResponse(f"{exchange.prefix}/")
            near = nearest(path, self._routes)
            detail = f"Nothing is at {quote(path)}: see /docs.{did_you_mean(near)}"
            raise NotFound(detail, suggestions=near)
        handler = route.methods.get("GET" if method == "HEAD" else method)
        if handler is None:
            allowed = ", ".join(route.methods)
            refusal = MethodNotAllowed(f"Send this path a {' or '.join(route.methods)}.")
            return problem_response(refusal, {"allow": allowed})
        if self._guards.active:
            await self._guards.admit(exchange, route.keyed, route.limited)
        return await handler(exchange)
