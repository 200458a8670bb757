"""The rates of the servers, taken in turns so that a noisy moment falls on all alike."""

from functools import cache

from tests.support.processes import Server

from bench.harness import progress
from bench.peers import Echo, Express
from bench.traffic import GRAPHQL_TEST, TEST
from bench.wrk import Load, burst

TITLES = {
    "echo": "Starlette echo",
    "express": "Express dice server",
    "rest": "REST test",
    "graphql": "GraphQL test",
    "reference": "cached reference lookup",
    "batch": "tests in batches of 100",
    "verify": "verify a test's receipt",
    "workers": "REST test, two workers",
}
_BATCH = 100
_SIGNED = '"receipt":"ey'


def measure(names, workshop, seconds, rounds, connections):
    """Each load's samples, one for each round."""
    loads = _prepare(names, workshop)
    samples = {name: [] for name in loads}

    def take(name, seconds):
        # A batch is a hundred calls, so two connections keep the worker as busy.
        width = min(connections, 2) if loads[name].calls > 1 else connections
        return burst(loads[name], seconds, width, workshop.folder)

    for name in loads:
        take(name, 1)
    for number in range(rounds):
        for name in reversed(loads) if number % 2 else loads:
            samples[name].append(take(name, seconds))
        rates = ", ".join(f"{name} {taken[-1].rate:,.0f}" for name, taken in samples.items())
        progress(f"Round {number + 1} of {rounds}: {rates}")
    return samples


def _prepare(names, workshop):
    @cache
    def ours(workers=1):
        return workshop.start(Server(workshop.folder, workers, access_log="off"))

    def peer(kind, marker):
        return Load(workshop.start(kind(workshop.folder)).port, "/", TEST, marker)

    def receipt():
        return {"receipt": ours().call("tests", TEST)["audit"]["receipt"]}

    graphql = {"query": GRAPHQL_TEST, "variables": {"input": TEST}}
    batch = {"requests": [{"operation": "tests", "request": TEST}] * _BATCH}
    loads = {
        "echo": lambda: peer(Echo, '"ability":'),
        "express": lambda: peer(Express, '"successes":'),
        "rest": lambda: Load(ours().port, "/v1/tests", TEST, _SIGNED),
        "graphql": lambda: Load(ours().port, "/graphql", graphql, _SIGNED),
        "reference": lambda: Load(ours().port, "/v1/reference/obstacles/ob_3", None, '"key":'),
        "batch": lambda: Load(ours().port, "/v1/batch", batch, _SIGNED, _BATCH),
        "verify": lambda: Load(ours().port, "/v1/receipts/verify", receipt(), '"valid":true'),
        "workers": lambda: Load(ours(2).port, "/v1/tests", TEST, _SIGNED),
    }
    return {name: make() for name, make in loads.items() if name in names}
