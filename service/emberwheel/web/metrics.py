"""Prometheus metrics. Labels come from the routes, never from a caller."""

import os
from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.responses import Response

from emberwheel.web.exchange import Exchange

_BUCKETS = (0.0005, 0.001, 0.005, 0.025, 0.1, 0.25, 1.0)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ  # `serve` sets it for several workers.
        if shared:
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        registry = None if shared else self._registry
        self._requests = Counter(
            "emberwheel_requests", "Requests answered.", ["route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "emberwheel_request_seconds",
            "Time from a request's headers to its answer.",
            ["route"],
            registry=registry,
            buckets=_BUCKETS,
        )
        self._series: dict[tuple[str, int], tuple[Callable[[], None], Callable[[float], None]]] = {}

    def observe(self, route: str, status: int, seconds: float) -> None:
        if (series := self._series.get((route, status))) is None:
            series = self._requests.labels(route, status).inc, self._seconds.labels(route).observe
            self._series[route, status] = series
        count, time = series
        count()
        time(seconds)

    async def serve(self, _: Exchange) -> Response:
        return Response(generate_latest(self._registry), media_type="text/plain; version=0.0.4")
