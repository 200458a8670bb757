from emberwheel.operations.notation import parse_notation, roll_notation, spell_out
from emberwheel.operations.operation import Operation, Subject

_EXAMPLE = {"text": "b4 ob3 fk2 he5 # Climb the wall"}

SUBJECT = Subject(
    "Shorthand",
    "Rolls and tests as players type them.",
    [
        Operation("notation/parse", "parseNotation", parse_notation, _EXAMPLE),
        Operation(
            "notation/roll",
            "rollNotation",
            roll_notation,
            _EXAMPLE,
            mutates=True,
            stands_for=spell_out,
        ),
    ],
)
