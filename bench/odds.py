"""Exact odds of 30 open-ended dice, beside icepool."""

from fractions import Fraction
from statistics import median
from time import perf_counter

import icepool

from bench.harness import Failed
from emberwheel.operations.library import resolve

DICE = 30


def measure(rounds):
    """The median milliseconds that each takes to give the chance of every obstacle up to 30."""
    if [Fraction(each) for each in _ours()] != _icepool():
        raise Failed("Emberwheel and icepool give different odds.")
    taken = [(_time(_ours, 20), _time(_icepool, 1)) for _ in range(rounds)]
    return tuple(map(median, zip(*taken, strict=True)))


def _ours():
    odds = resolve("odds/pool", {"pool": f"B{DICE}", "open_ended": True, "up_to": DICE})
    return [each["exact"] for each in odds["obstacles"]]


def _icepool():
    # A new die each time, since a die keeps its sums. A shorter chain of sixes would not be exact.
    faces = [0, 0, 0, 1, 1, 1 + icepool.Again]
    pool = DICE @ icepool.Die(faces, again_depth=DICE - 1, again_end=0)
    return [pool.probability(">=", obstacle) for obstacle in range(1, DICE + 1)]


def _time(work, times):
    started = perf_counter()
    for _ in range(times):
        work()
    return (perf_counter() - started) / times * 1000
