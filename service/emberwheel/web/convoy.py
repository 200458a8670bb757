"""Rolls that arrive in one turn of the event loop go through their stages together."""

import asyncio
from typing import Generic, TypeVar

from emberwheel.operations.stages import Stages, finish_together

T = TypeVar("T")


class Convoy(Generic[T]):
    """Nothing waits for company: a lone request leaves on the loop's next turn."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Future[T], Stages[T]] = {}

    def join(self, stages: Stages[T]) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._leave)
        arrival = loop.create_future()
        self._waiting[arrival] = stages
        return arrival

    def _leave(self) -> None:
        waiting, self._waiting = self._waiting, {}
        for arrival, outcome in zip(waiting, finish_together([*waiting.values()]), strict=True):
            if arrival.cancelled():
                continue
            if isinstance(outcome, Exception):
                arrival.set_exception(outcome)
            else:
                arrival.set_result(outcome)
