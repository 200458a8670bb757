"""Requests with no more than their basic fields, at the edges of each rule."""

import pytest

from emberwheel.conformance.compare import mismatches
from emberwheel.operations.library import resolve

EITHER = {"test": "routine_or_difficult"}
EMPTY = {"routine": 0, "difficult": 0, "challenging": 0}
PTGS = {"superficial": 3, "light": 5, "midi": 7, "severe": 8, "traumatic": 9, "mortal": 10}
STATS = {"will": "B5", "perception": "B5", "agility": "B5", "speed": "G3", "power": 4, "forte": 4}

CASES = {
    "advancement/log": [
        ({"ability": "B2", **EITHER}, None, {"logged": {"routine": 1, "difficult": 0}}),
        ({"ability": "B1", "logged": {"routine": 1}, **EITHER}, None, {"ability": "B2"}),
        ({"ability": "B1", "kind": "stat", **EITHER}, None, {"logged": {"difficult": 1}}),
        ({"ability": "B5", "test": "routine"}, None, {"logged": EMPTY}),
        ({"ability": "W10", "test": "challenging"}, None, {"ability": "W10", "logged": EMPTY}),
        ({"ability": "B12", "kind": "steel", "test": "difficult"}, None, {"advanced": False}),
        (
            {"ability": 1, "kind": "health", "logged": {"difficult": 1}, "test": "routine"},
            None,
            {"ability": "B2"},
        ),
        ({"ability": 0, "kind": "resources", "passed": False, **EITHER}, None, {"ability": "B0"}),
    ],
    "skills/open": [
        ({"roots": ["B1"]}, None, {"ability": "B1", "aptitude": 9}),
        ({"roots": ["W10"]}, None, {"ability": "W5", "aptitude": 0}),
        ({"roots": ["W4", "B5"]}, None, {"ability": "B3", "aptitude": 4}),
        ({"roots": ["W4", "G5"]}, None, {"ability": "G2", "aptitude": 4}),
    ],
    "wounds/assess": [
        ({"damage": "B7", "ptgs": PTGS, "stats": STATS}, None, {"incapacitated": False}),
        ({"damage": "B8", "ptgs": PTGS, "stats": STATS}, None, {"incapacitated": True}),
        ({"damage": "W16", "ptgs": PTGS}, None, {"wound": "mortal", "incapacitated": True}),
    ],
    "resources/test": [
        ({"ability": 0, "obstacle": 3, "cash": 1}, [1], {"tax_lost": 3, "depleted": False}),
        ({"ability": 0, "obstacle": 1, "funds": 1}, [4], {"passed": True, "tax_lost": 0}),
        ({"ability": 2, "obstacle": 1, "tax": 1}, [1], {"tax_lost": 1, "depleted": True}),
        ({"ability": 1, "obstacle": 3, "funds": 2}, [1] * 3, {"tax_lost": 2, "depleted": False}),
        ({"ability": 3, "obstacle": 2, "cash": 0, "funds": 0}, [1] * 3, {"tax_lost": 1}),
    ],
    "steel/test": [
        ({"steel": "B2", "hesitation": 0}, [1, 1], {"passed": True, "actions_hesitating": 0}),
        ({"steel": "B2", "hesitation": 1}, [1, 1], {"passed": False, "actions_hesitating": 1}),
    ],
    "weapons/damage": [
        ({"power": "B10", "weapon": "FOOTMAN'S-AXE"}, None, {"mark": "B14", "superb": "G5"}),
        ({"power": "G1", "weapon": "Bare Fist"}, None, {"incidental": "B2", "superb": "B4"}),
        ({"power": 10, "custom": {"power": 7}}, None, {"incidental": "B9", "mark": "G1"}),
        ({"power": 10, "custom": {"power": 2, "shade": "white"}}, None, {"superb": "W16"}),
    ],
    "armor/test": [
        ({"dice": 2, "quality": "poor", "va": 0}, [1, 1], {"passed": False, "dice_lost": 2}),
        ({"dice": 2, "quality": "Run-of-the-Mill", "va": 1}, [6, 4], {"passed": True}),
        ({"dice": 2, "quality": "superior", "va": 0}, [1, 1, 1], {"dice_lost": 1}),
        ({"dice": 1, "quality": "superior", "va": 0}, [1, 6], {"passed": False, "dice_lost": 0}),
    ],
    "burn-up/attacks": [
        ({"style": "double_weapon", "attacks": 4}, None, {"energy_costs": [0, 2, 10, 12]})
    ],
    "burn-up/interrupt": [({"sequence": 0, "against": 0}, None, {"interrupts": False})],
    "burn-up/travel": [({"speed": 0, "hours": 0}, None, {"distance": 0, "energy_spent": 0})],
    "burn-up/knockout": [({"weapon": "unarmed", "damage": 0}, None, {"rounds_unconscious": 0})],
    "burn-up/fall": [({"lurks": 0, "athletics": 0}, None, {"difficulty": 0, "damage": 0})],
}


@pytest.mark.parametrize(
    ("operation", "asked", "faces", "expected"),
    [(operation, *case) for operation, cases in CASES.items() for case in cases],
)
def test_it_is_accepted_and_right(operation, asked, faces, expected):
    assert list(mismatches(expected, resolve(operation, asked, faces=faces))) == []
