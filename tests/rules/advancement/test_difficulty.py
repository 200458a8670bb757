import pytest

from emberwheel.rules.advancement.difficulty import rate
from emberwheel.rules.advancement.rows import TEST_DIFFICULTY

# The screen's table: the obstacle, then the least dice for routine and the range for difficult.
SCREEN = """
    2 3 2-2      3 5 3-4      4 6 4-5      5 8 5-7      6 9 6-8      7 10 7-9
    8 11 8-10    9 12 9-11    10 13 10-12  11 14 11-13  12 15 12-14  13 16 13-15
    14 17 14-16  15 18 15-17  16 19 16-18  17 20 17-19  18 21 18-20  19 22 19-21
"""
NUMBERS = [int(number) for number in SCREEN.replace("-", " ").split()]
ROWS = [NUMBERS[start : start + 4] for start in range(0, len(NUMBERS), 4)]


@pytest.mark.parametrize(("obstacle", "routine", "least", "most"), ROWS)
def test_the_screens_row(obstacle, routine, least, most):
    row = TEST_DIFFICULTY[f"ob_{obstacle}"]
    assert (row.routine_from, row.difficult_from, row.difficult_to) == (routine, least, most)
    assert row.challenging_to == least - 1
    assert {rate(dice, obstacle) for dice in range(least)} == {"challenging"}
    assert {rate(dice, obstacle) for dice in range(least, most + 1)} == {"difficult"}
    assert {rate(dice, obstacle) for dice in range(routine, 40)} == {"routine"}


def test_the_row_for_ob_1():
    assert [rate(dice, 1) for dice in (0, 1)] == ["challenging", "routine_or_difficult"]
    assert {rate(dice, 1) for dice in range(2, 40)} == {"routine"}


def test_the_pattern_goes_on_past_the_table():
    for obstacle in range(20, 200):
        rated = [rate(obstacle + spare, obstacle) for spare in (-1, 0, 2, 3)]
        assert rated == ["challenging", "difficult", "difficult", "routine"]
