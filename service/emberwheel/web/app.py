"""Assembles the service."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from starlette.routing import Router
from starlette.types import ASGIApp
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from emberwheel.operations.call import Service
from emberwheel.operations.registry import OPERATIONS
from emberwheel.settings import Settings
from emberwheel.web.cache import TwoTiers
from emberwheel.web.calls import Calls
from emberwheel.web.cors import Cors
from emberwheel.web.documents import document_routes
from emberwheel.web.exchange import Route
from emberwheel.web.gateway import Gateway
from emberwheel.web.graphql.endpoint import graphql_route
from emberwheel.web.guards import Guards
from emberwheel.web.lanes import Lanes
from emberwheel.web.metrics import Metrics
from emberwheel.web.pages.routes import page_routes
from emberwheel.web.probes import probe_routes
from emberwheel.web.rate_limit import RateLimit
from emberwheel.web.redis_link import RedisLink
from emberwheel.web.reference import reference_routes
from emberwheel.web.rest import operation_route


def create_app(settings: Settings | None = None) -> ASGIApp:
    """The ASGI application, to serve or to mount. Without `settings`, the environment gives them.

    Each application keeps its own settings, keys, caches and counts, and needs no lifespan.
    """
    settings = settings or Settings.from_environment()
    cors = Cors(settings.cors_origins)
    service = Service(
        OPERATIONS, settings.signing_key, settings.ticket_seconds, skills=settings.skills
    )
    redis = RedisLink(settings.redis_url)
    rate_limit = RateLimit(settings.rate_limit, redis) if settings.rate_limit else None
    guards = Guards(settings.api_keys, rate_limit)
    calls, metrics = Calls(service, settings.public_url, Lanes(guards)), Metrics()
    tiers = TwoTiers(redis, settings.cache_seconds)
    routes = [
        *(operation_route(operation, calls) for operation in OPERATIONS.values()),
        *reference_routes(tiers, settings.cache_seconds, private=bool(settings.api_keys)),
        graphql_route(calls, guards),
        *probe_routes(redis),
        *document_routes(service),
        *page_routes(calls),
        Route("/metrics", {"GET": metrics.serve}, limited=False),
    ]

    @asynccontextmanager
    async def lifespan(_: Any) -> AsyncIterator[None]:
        await redis.connect()
        yield
        await redis.close()

    app: Any = Gateway(
        routes,
        guards,
        cors,
        metrics,
        Router(lifespan=lifespan),
        settings.access_log,
        settings.public_url,
    )
    if settings.trusted_proxies:
        app = ProxyHeadersMiddleware(app, list(settings.trusted_proxies))
    asgi: ASGIApp = app
    return asgi
