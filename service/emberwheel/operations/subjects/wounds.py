from emberwheel.operations.operation import Operation, Subject
from emberwheel.rules.wounds import assess_wound

_BLOW = {
    "damage": "B7",
    "ptgs": {
        "superficial": "B3",
        "light": "B5",
        "midi": "B7",
        "severe": "B8",
        "traumatic": "B9",
        "mortal": "B10",
    },
    "wounds": {"superficial": 1},
    "stats": {"speed": "B3"},
}

SUBJECT = Subject(
    "Wounds",
    "Taking wounds, bearing them, tending them and healing.",
    [
        Operation("wounds/assess", "assessWound", assess_wound, _BLOW),
    ],
)
