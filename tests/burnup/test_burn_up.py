import pytest

from emberwheel.base.errors import ConflictingFields
from emberwheel.operations.library import resolve


def test_an_interrupt_makes_the_next_turn_dearer():
    interrupt = resolve("burn-up/interrupt", {"sequence": 31, "against": 30})
    turn = resolve("burn-up/attacks", {"attacks": 2, "actions_taken": interrupt["actions_taken"]})
    assert turn["energy_costs"] == [5, 10]


def test_a_ninth_hour_needs_fortitude():
    with pytest.raises(ConflictingFields) as refusal:
        resolve("burn-up/travel", {"speed": 5, "hours": 9})
    assert refusal.value.errors[0].pointer == "/fortitude"
