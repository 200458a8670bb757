from emberwheel.operations.operation import Operation, Subject
from emberwheel.rules.characters.attributes import derive_character

SUBJECT = Subject(
    "Characters",
    "Attributes and tolerances from stats.",
    [
        Operation(
            "characters/derive",
            "deriveCharacter",
            derive_character,
            {
                "will": "B4",
                "perception": "G4",
                "agility": "B6",
                "speed": "B4",
                "power": "B3",
                "forte": "B4",
                "traits": ["Tough"],
                "background": {"soldier": True},
            },
        ),
    ],
)
