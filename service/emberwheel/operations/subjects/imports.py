from emberwheel.importers.characters import import_character
from emberwheel.importers.files import decode_file
from emberwheel.operations.operation import Operation, Subject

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

SUBJECT = Subject(
    "Import",
    "Characters from other tools' files.",
    [
        Operation(
            "characters/import", "importCharacter", import_character, _ACTOR, read_file=decode_file
        ),
    ],
)
