from typing import Annotated

import pytest
from pydantic import Field

from emberwheel.base.errors import InvalidRequest
from emberwheel.base.fields import WITHOUT_NUL, Flag, Key, Obstacle, Text
from emberwheel.base.models import Model
from emberwheel.base.validation import validate
from emberwheel.dice.rating import Shade, Stat


class Inner(Model):
    ability: Stat


class Outer(Model):
    obstacle: Obstacle = 1
    flag: Flag = False
    key: Key = "key"
    seed: Annotated[str, Text(1, 9, WITHOUT_NUL)] = "seed"
    shade: Shade = Shade.BLACK
    inners: Annotated[tuple[Inner, ...], Field(min_length=1, max_length=2)] | None = None


def faults(payload):
    with pytest.raises(InvalidRequest) as refusal:
        validate(Outer, payload)
    return [(fault.pointer, fault.detail) for fault in refusal.value.errors]


def test_a_whole_float_and_a_british_shade_are_read():
    assert validate(Outer, {"obstacle": 3.0, "shade": " GREY"}) == Outer(obstacle=3, shade="gray")


@pytest.mark.parametrize(
    ("payload", "pointer", "cure"),
    [
        ([], "", "Send a JSON object."),
        ({"obstacle": "3"}, "/obstacle", "whole number"),
        ({"obstacle": True}, "/obstacle", "whole number"),
        ({"obstacle": 2.5}, "/obstacle", "whole number"),
        ({"obstacle": float("inf")}, "/obstacle", "whole number"),
        ({"obstacle": 1e30}, "/obstacle", "smaller number"),
        ({"obstacle": 0}, "/obstacle", "Send 1 or more."),
        ({"obstacle": 101}, "/obstacle", "Send 100 or less."),
        ({"flag": 1}, "/flag", "true or false"),
        ({"key": 1}, "/key", "Send a string."),
        ({"key": ""}, "/key", "at least 1"),
        ({"key": "k" * 61}, "/key", "at most 60"),
        ({"key": "\ud800"}, "/key", "lone surrogate"),
        ({"seed": "a\0"}, "/seed", "NUL"),
        ({"shade": "red"}, "/shade", "'black', 'gray' or 'white'"),
        ({"shade": ["black"]}, "/shade", "'black', 'gray' or 'white'"),
        ({"inners": "B4"}, "/inners", "Send a list."),
        ({"inners": []}, "/inners", "at least 1"),
        ({"inners": [{"ability": 1}] * 3}, "/inners", "at most 2"),
        ({"inners": [{}]}, "/inners/0/ability", "required"),
        ({"inners": [{"ability": "X"}]}, "/inners/0/ability", 'such as "B4"'),
        ({"inners": [{"ability": 1, "abilty": 1}]}, "/inners/0/abilty", "Did you mean ability?"),
        ({"a/b~\n": 1}, "/a~1b~0 ", "There is no field 'a/b~ '"),
        ({"z" * 500: 1}, "/" + "z" * 100, "z...'"),
    ],
)
def test_a_fault_names_the_field_and_the_cure(payload, pointer, cure):
    [(at, detail)] = faults(payload)
    assert at == pointer
    assert cure in detail


def test_faults_are_reported_together_up_to_twenty():
    assert [pointer for pointer, _ in faults({"obstacle": 0, "flag": 0})] == ["/obstacle", "/flag"]
    with pytest.raises(InvalidRequest, match="and 19 more"):
        validate(Outer, dict.fromkeys(map(str, range(50))))


def test_thousands_of_faults_are_counted_and_not_listed():
    assert faults({f"k{n}": 0 for n in range(5000)})[0][0] == "/k0"
    [(pointer, detail)] = faults({f"k{n}": 0 for n in range(5001)})
    assert (pointer, "5,001 faults" in detail) == ("", True)
