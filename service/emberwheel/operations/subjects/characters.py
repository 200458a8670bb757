from emberwheel.operations.operation import Heading, Operation
from emberwheel.rules.characters.attributes import derive_character
from emberwheel.rules.characters.npcs import make_npc

_VETERAN = {"grade": "expert", "build": "talented", "marked": ["agility", "power"]}

HEADINGS = [
    Heading(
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
    ),
    Heading(
        "NPCs",
        "Minor characters, ready in one call.",
        [Operation("characters/npc", "makeNpc", make_npc, _VETERAN)],
    ),
]
