from collections import Counter
from fractions import Fraction
from itertools import permutations

import icepool
import pytest

from emberwheel.base.budget import Budget
from emberwheel.base.errors import TooMuchWork, WrongFaceCount
from emberwheel.dice.odds import chances, chances_up_to
from emberwheel.dice.pool import DieSource, Handful, Pool, Spend, roll_pool
from emberwheel.dice.rating import Shade
from emberwheel.dice.sources import GivenDice

LUCK, GRACE, CALL_ON = Spend
ORDERS = [order for count in range(4) for order in permutations(Spend, count)]
BLACK, GRAY, WHITE = 4, 3, 2


def pool_of(size, success_from=BLACK, open_ended=False, balance=None, astrology=0):
    handfuls = [
        Handful(size, DieSource.ABILITY, success_from),
        Handful(1 if balance else 0, DieSource.BALANCE, balance),
        Handful(astrology, DieSource.ASTROLOGY, success_from),
    ]
    return Pool(tuple(each for each in handfuls if each.size), Shade.BLACK, open_ended)


def alike_faces(pool):
    """One face for each group that no die of the pool tells apart, with the group's size."""
    edges = {1, 6, *(each.success_from for each in pool.handfuls)}
    if any(each.source is DieSource.ASTROLOGY for each in pool.handfuls):
        edges.add(2)
    return Counter(max(edge for edge in edges if edge <= face) for face in range(1, 7))


def brute_force(pool, after, up_to):
    """The chance of each obstacle, by throwing the pool with every list of faces.

    A 6 is never rerolled and counts, unless it is an Astrology die's risk. So a list with enough
    6s has passed whatever follows, which is what makes the search end.
    """
    astrology = sum(each.size for each in pool.handfuls if each.source is DieSource.ASTROLOGY)
    groups, totals, lists = alike_faces(pool), Counter(), [((), Fraction(1))]
    while lists:
        faces, chance = lists.pop()
        if faces.count(6) >= up_to + astrology:
            totals[up_to] += chance
            continue
        try:
            totals[roll_pool(pool, after, GivenDice(faces), "pool").successes] += chance
        except WrongFaceCount:
            lists += [((*faces, face), chance * ways / 6) for face, ways in groups.items()]
    assert totals.total() == 1
    return [sum(p for got, p in totals.items() if got >= ob) for ob in range(1, up_to + 1)]


SMALL_POOLS = {
    "one die": ({"size": 1}, 5),
    "two gray": ({"size": 2, "success_from": GRAY}, 4),
    "three": ({"size": 3}, 3),
    "white balance": ({"size": 1, "balance": WHITE}, 3),
    "black balance": ({"size": 1, "success_from": GRAY, "balance": BLACK}, 3),
    "astrology": ({"size": 1, "astrology": 1}, 2),
    "astrology alone": ({"size": 0, "success_from": GRAY, "astrology": 2}, 2),
}


@pytest.mark.parametrize("after", ORDERS, ids="+".join)
@pytest.mark.parametrize("open_ended", [False, True], ids=["closed", "open"])
@pytest.mark.parametrize("name", SMALL_POOLS)
def test_odds_agree_with_brute_force(name, open_ended, after):
    shape, up_to = SMALL_POOLS[name]
    pool = pool_of(**shape, open_ended=open_ended)
    assert chances_up_to(pool, after, up_to) == brute_force(pool, after, up_to)


@pytest.mark.parametrize("after", [(LUCK,), (GRACE, LUCK), (LUCK, GRACE)], ids="+".join)
@pytest.mark.parametrize(
    ("shape", "up_to"),
    [({"size": 2, "balance": WHITE}, 3), ({"size": 1, "balance": GRAY}, 5)],
    ids=["more dice", "longer chains"],
)
def test_luck_finds_the_first_failure_among_two_shades(shape, up_to, after):
    pool = pool_of(**shape, open_ended=True)
    assert chances_up_to(pool, after, up_to) == brute_force(pool, after, up_to)


def icepool_die(success_from, open_ended, rerolls, depth):
    """Chains are cut at `depth` 6s, where every obstacle in question has been passed."""
    die = icepool.Die([0])
    chain = icepool.Die([0])
    for _ in range(depth if open_ended else 0):
        chain = icepool.Die([0] * (success_from - 1) + [1] * (6 - success_from) + [1 + chain])
    for _ in range(rerolls + 1):
        die = icepool.Die([die] * (success_from - 1) + [1] * (6 - success_from) + [1 + chain])
    return die


def icepool_curve(total, up_to):
    return [total.probability(">=", obstacle) for obstacle in range(1, up_to + 1)]


@pytest.mark.parametrize("success_from", [BLACK, GRAY, WHITE])
@pytest.mark.parametrize("open_ended", [False, True])
@pytest.mark.parametrize("after", [(), (GRACE,), (CALL_ON, GRACE)], ids="+".join)
def test_odds_agree_with_icepool(success_from, open_ended, after):
    total = 12 @ icepool_die(success_from, open_ended, len(after), 14)
    pool = pool_of(12, success_from, open_ended)
    assert chances_up_to(pool, after, 14) == icepool_curve(total, 14)


def test_thirty_open_ended_dice_agree_with_icepool():
    expected = icepool_curve(30 @ icepool_die(BLACK, True, 0, 22), 22)
    assert chances_up_to(pool_of(30, open_ended=True), (), 22) == expected
    assert chances_up_to(pool_of(30), (LUCK,), 22) == expected


def test_astrology_and_balance_agree_with_icepool():
    chain = icepool_die(BLACK, True, 0, 16)
    astrology = icepool.Die([icepool.Die([-1, 0]), 0, 0, 1, 1, 1 + chain])
    total = 9 @ icepool_die(BLACK, False, 1, 0) + icepool_die(WHITE, False, 1, 0) + 3 @ astrology
    pool = pool_of(9, balance=WHITE, astrology=3)
    assert chances_up_to(pool, (GRACE,), 12) == icepool_curve(total, 12)


def test_luck_on_an_open_ended_pool_agrees_with_icepool():
    # Each die is (successes, failures); its chain ends in one or the other.
    die = icepool.Die([icepool.Vector((0, 0))])
    for _ in range(12):
        success, failure = icepool.Vector((1, 0)), icepool.Vector((0, 1))
        die = icepool.Die([failure] * 3 + [success] * 2 + [die + success])
    total = (8 @ die).map(lambda n, failed: n + icepool.Die([0, 1]) if failed else n, star=True)
    assert chances_up_to(pool_of(8, open_ended=True), (LUCK,), 12) == icepool_curve(total, 12)


def test_no_successes_are_always_reached():
    assert chances(pool_of(1, astrology=1), (), 0).at_least(0) == 1


@pytest.mark.parametrize("after", list(permutations(Spend)), ids="+".join)
@pytest.mark.parametrize("open_ended", [False, True])
def test_the_largest_ordinary_pool_fits_the_budget(open_ended, after):
    budget = Budget()
    assert 0 < chances(pool_of(123, open_ended=open_ended), after, 100, budget).at_least(100) < 1
    assert 0 < budget.left < Budget().left


def test_odds_that_would_take_seconds_are_refused():
    with pytest.raises(TooMuchWork):
        chances(pool_of(30, open_ended=True, balance=GRAY), (LUCK,), 100, Budget())
