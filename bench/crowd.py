"""Callers that keep the proxy busy from a thread of their own, and note all that they get."""

import asyncio
import threading
from collections import defaultdict
from contextlib import closing
from time import perf_counter

from bench.client import Client, receipts_in
from bench.harness import Failed
from bench.proxy import answering_port
from bench.traffic import Request, Traffic

CALLERS = 8


class Crowd:
    def __init__(self, port, pause):
        self.requests, self.slowest, self.failures = 0, 0.0, []
        self.receipts = defaultdict(list)  # By the port of the replica that signed them.
        self._port, self._pause = port, pause
        self._traffic, self._leaving = Traffic("faults"), False
        self._thread = threading.Thread(target=lambda: asyncio.run(self._gather()))

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._leaving = True
        self._thread.join()

    async def _gather(self):
        await asyncio.gather(*(self._call() for _ in range(CALLERS)))

    async def _call(self):
        with closing(Client(self._port)) as client:
            while not self._leaving:
                started = perf_counter()
                try:
                    for receipt in receipts_in(await client.send(self._traffic.next())):
                        self.receipts[answering_port(client.head)].append(receipt)
                        self._traffic.remember(receipt)
                except Exception as failure:  # An answer that cannot be read is a failure too.
                    self.failures.append(str(failure))
                self.slowest = max(self.slowest, perf_counter() - started)
                self.requests += 1
                await asyncio.sleep(self._pause)


async def refusals(port, receipts):
    """What a replica says of each receipt that it will not verify."""
    refused, waiting = [], iter(receipts)

    async def verify():
        with closing(Client(port)) as client:
            for receipt in waiting:
                try:
                    answer = await client.send(Request("/v1/receipts/verify", {"receipt": receipt}))
                    if b'"valid":true' not in answer:
                        refused.append(repr(answer[:300]))
                except Failed as failure:
                    refused.append(str(failure))

    await asyncio.gather(*(verify() for _ in range(CALLERS)))
    return refused
