from emberwheel.importers.characters import import_character
from emberwheel.importers.files import decode_file
from emberwheel.operations.notation import parse_notation, roll_notation, spell_out
from emberwheel.operations.operation import Heading, Operation

_EXPONENTS = {"will": 4, "perception": 5, "agility": 4, "speed": 3, "power": 4, "forte": 4}
_ACTOR = {
    "name": "Mara",
    "type": "character",
    "system": {
        "stock": "Man",
        **{name: {"exp": exponent, "shade": "B"} for name, exponent in _EXPONENTS.items()},
        "health": {"exp": 5, "shade": "B"},
    },
    "items": [
        {"name": "Sorcery", "type": "skill", "system": {"exp": 4, "shade": "B", "open": True}},
        {"name": "Spark", "type": "spell", "system": {"obstacle": "3", "actions": "4"}},
    ],
}


_EXAMPLE = {"text": "b4 ob3 fk2 he5 # Climb the wall"}

HEADINGS = [
    Heading(
        "Import",
        "Characters from other tools' files.",
        [
            Operation(
                "characters/import",
                "importCharacter",
                import_character,
                _ACTOR,
                read_file=decode_file,
            ),
        ],
    ),
    Heading(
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
    ),
]
