from emberwheel.operations.operation import Operation, Subject
from emberwheel.rules.testing.bare_dice import die_of_fate, roll

SUBJECT = Subject(
    "Rolls",
    "Dice with no test around them.",
    [
        Operation(
            "rolls",
            "roll",
            roll,
            {"pool": "B5", "open_ended": True, "label": "Omens"},
            outcome=("successes",),
        ),
        Operation("rolls/die-of-fate", "dieOfFate", die_of_fate, {}, outcome=("face", "yes")),
    ],
)
