import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwheel.base.errors import WrongFaceCount
from emberwheel.dice.pool import DieSource, Handful, Pool, Spend, roll_pool
from emberwheel.dice.rating import Shade
from emberwheel.dice.sources import GivenDice, SeededDice

pools = st.builds(
    lambda size, success_from, astrology, open_ended: Pool(
        (
            Handful(size, DieSource.ABILITY, success_from),
            Handful(astrology, DieSource.ASTROLOGY, success_from),
        ),
        Shade.BLACK,
        open_ended,
    ),
    st.integers(1, 12),
    st.integers(2, 4),
    st.integers(0, 2),
    st.booleans(),
)
spends = st.lists(st.sampled_from(Spend), unique=True)
seeds = st.integers(0, 9999).map(str)
seeded = settings(derandomize=True, deadline=None, database=None)


@seeded
@given(pools, spends, seeds)
def test_following_need_replays_a_seeded_roll(pool, after, seed):
    dice = SeededDice(seed)
    rolled = roll_pool(pool, after, dice, "pool")
    unused, faces = dice.drawn, []
    while any(unused.values()):
        with pytest.raises(WrongFaceCount) as refusal:
            roll_pool(pool, after, GivenDice(faces), "pool")
        need = refusal.value.members["need"]
        faces += [unused[need.stream].pop(0) for _ in range(need.count)]
    assert roll_pool(pool, after, GivenDice(faces), "pool") == rolled
    assert [die.face for die in rolled.dice] == faces


@seeded
@given(pools, st.permutations(Spend), st.integers(0, 2), seeds)
def test_a_spend_keeps_the_dice_on_the_table_and_acts_if_it_was_available(pool, order, made, seed):
    before = roll_pool(pool, order[:made], SeededDice(seed), "pool")
    after = roll_pool(pool, order[: made + 1], SeededDice(seed), "pool")
    assert [die.face for die in after.dice[: len(before.dice)]] == [d.face for d in before.dice]
    assert after.successes >= before.successes
    assert (len(after.dice) > len(before.dice)) == (order[made] in before.available)


@seeded
@given(pools, spends, seeds)
def test_every_later_die_is_tied_to_an_earlier_one(pool, after, seed):
    dice = roll_pool(pool, after, SeededDice(seed), "pool").dice
    for index, die in enumerate(dice):
        ties = [tie for tie in (die.parent, die.replaces) if tie is not None]
        assert len(ties) == (index >= pool.size)
        assert all(tie < index for tie in ties)
    replaced = sorted(die.replaces for die in dice if die.replaces is not None)
    assert replaced == [index for index, die in enumerate(dice) if not die.standing]
    assert not any(dice[index].success for index in replaced)
