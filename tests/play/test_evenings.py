"""Random evenings, in which each moment is played on the sheets that the last one left."""

import random
from collections import Counter
from functools import cache

import pytest
from tests.support.calls import Local
from tests.support.evenings import play_checked
from tests.support.moves import every_move
from tests.support.moves.cast import PARTY

from emberwheel.operations.registry import OPERATIONS

LOCAL, MOVES = Local(), every_move()
SEEDS = range(6)


@cache
def evening(seed):
    """How often each moment was played, and how often a spend followed."""
    rng, played = random.Random(seed), Counter()
    party = [LOCAL.call("sheets/check", {"sheet": each})["sheet"] for each in PARTY]
    for operation in rng.sample([*MOVES] * 4, len(MOVES) * 4):
        request = {"sheets": party, **MOVES[operation](rng, party)}
        if result := play_checked(LOCAL, rng, operation, request):
            party = result["sheets"]
            played[operation] += 1
            played["spend"] += result["audit"]["parent"] is not None
    return played


@pytest.mark.parametrize("seed", SEEDS)
def test_an_evening_keeps_every_promise(seed):
    assert evening(seed).total() > len(MOVES)


def test_the_evenings_play_every_moment_and_spend_on_some():
    moments = {name for name, each in OPERATIONS.items() if each.moment and "play/" in name}
    assert set(+sum(map(evening, SEEDS), Counter())) == moments | {"spend"}
