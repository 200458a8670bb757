import pytest

from emberwheel import AgainstTheRules, Attempt
from emberwheel.rules.testing.building import ADVANTAGE, Adjustment, Setup
from emberwheel.rules.testing.splitting import split, with_extras


def parts(attack, **attempt):
    return split(Setup(Attempt.model_validate({"ability": "B5", **attempt})), attack)


@pytest.mark.parametrize(
    ("attempt", "attack", "sizes"),
    [
        ({}, 2, (3, 2)),
        ({}, 0, (5, 0)),
        ({}, 5, (0, 5)),
        ({"wounds": {"light": 1}}, 2, (2, 2)),
        ({"advantage": 2, "boon": 1}, 6, (2, 6)),
        ({"modifiers": [{"dice": -1}]}, 2, (2, 1)),
    ],
)
def test_wounds_come_off_once_and_other_penalties_off_both(attempt, attack, sizes):
    assert tuple(part.pool.size for part in parts(attack, **attempt)) == sizes


def test_both_parts_bear_the_obstacle_and_are_rated_whole_and_artha_is_paid_once():
    both = parts(2, disadvantage=1, boon=1)
    assert [(part.penalty, part.size.counted, part.spent.persona) for part in both] == [
        (1, 5, 1),
        (1, 5, 0),
    ]
    for part in both:
        dice = sum(step.value for step in part.working if step.affects == "dice")
        assert dice == part.size.rolled


def test_extras_reach_one_part_alone():
    defense, attack = parts(2)
    extras = [Adjustment(ADVANTAGE, "Shield", 2), Adjustment(ADVANTAGE, "Reach", 0, 1)]
    changed = with_extras(defense, extras, ["luck"])
    assert (changed.size.rolled, changed.penalty, changed.attempt.after) == (5, 1, ("luck",))
    assert (defense.size.rolled, defense.penalty, attack.penalty) == (3, 0, 0)


def test_more_dice_than_the_pool_has_are_refused():
    with pytest.raises(AgainstTheRules, match="5D to divide"):
        parts(6)
