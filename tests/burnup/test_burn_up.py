from emberwheel.operations.library import resolve


def test_an_interrupt_makes_the_next_turn_dearer():
    interrupt = resolve("burn-up/interrupt", {"sequence": 31, "against": 30})
    turn = resolve("burn-up/attacks", {"attacks": 2, "actions_taken": interrupt["actions_taken"]})
    assert turn["energy_costs"] == [5, 10]
