from itertools import pairwise, product

import pytest

from emberwheel.operations.library import resolve
from emberwheel.rules.characters.attributes import derive_character
from emberwheel.rules.characters.character import Character, Stock
from emberwheel.rules.wounds.grayscale import at_step, step_of

FOLK = dict.fromkeys(("will", "perception", "agility", "speed", "power", "forte"), "B4")


@pytest.mark.parametrize("traits", [(), ("Tough",)])
@pytest.mark.parametrize(("power_shade", "forte_shade"), list(product("BGW", repeat=2)))
def test_the_tolerances_rise_strictly(power_shade, forte_shade, traits):
    for power, forte in product(range(1, 11), repeat=2):
        frame = {"power": f"{power_shade}{power}", "forte": f"{forte_shade}{forte}"}
        derived = derive_character(Character(**FOLK | frame, traits=traits))
        assert all(low < high for low, high in pairwise([0, *derived.ptgs.steps()])), frame
        assert derived.ptgs.mortal == derived.mortal_wound


def test_the_grayscale_has_48_steps():
    scale = [f"{shade}{exponent}" for shade in "BGW" for exponent in range(1, 17)]
    assert [at_step(step) for step in range(1, 50)] == [*scale, "W16"]
    assert [step_of(at_step(step)) for step in range(1, 49)] == list(range(1, 49))


@pytest.mark.parametrize(("points", "notes"), [(49, 0), (50, 1), (51, 0)])
def test_circles_carries_a_note_only_where_tools_differ(points, notes):
    derived = resolve("characters/derive", FOLK | {"resource_points": {"property": points}})
    assert len(derived["notes"]) == notes


@pytest.mark.parametrize("name", ["Wolf", "Great Wolf"])
def test_a_wolf_is_a_great_wolf(name):
    assert Stock(name) is Stock.GREAT_WOLF


def test_the_working_names_the_rules_behind_reflexes():
    sheet = FOLK | {"perception": "G4", "traits": ["Quickened Pulse"], "adjust": {"reflexes": 1}}
    working = resolve("characters/derive", sheet)["working"]
    assert [(step["rule"], step["value"]) for step in working if step["affects"] == "reflexes"] == [
        ("character.mixed_shades", 2),
        ("character.reflexes", 5),
        ("character.quickened_pulse", None),
        ("character.house_rules", 1),
    ]
