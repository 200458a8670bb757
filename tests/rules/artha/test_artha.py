import pytest

from emberwheel.base.errors import EmberwheelError
from emberwheel.operations.library import resolve


def test_an_award_that_would_overfill_the_purse_is_refused():
    with pytest.raises(EmberwheelError) as refusal:
        resolve("artha/settle", {"purse": {"fate": 999}, "awards": ["humor"]})
    assert refusal.value.code == "conflicting_fields"
    assert refusal.value.errors[0].pointer == "/awards"


def test_a_test_takes_an_aristeia_as_it_is():
    hurt = {"ability": "B3", "wounds": {"midi": 1}}
    gray = resolve("artha/aristeia", {**hurt, "benefit": "gray"})["test"]
    assert resolve("tests", {**gray, "obstacle": 1}, faces=[3])["passed"]
    whole = resolve("artha/aristeia", {**hurt, "benefit": "ignore_wounds"})["test"]
    assert resolve("tests", {**whole, "obstacle": 3}, faces=[4, 4, 4])["passed"]
