from emberwheel.operations.operation import Operation, Subject
from emberwheel.rules.characters.npcs import make_npc

_VETERAN = {"grade": "expert", "build": "talented", "marked": ["agility", "power"]}

SUBJECT = Subject(
    "NPCs",
    "Minor characters, ready in one call.",
    [Operation("characters/npc", "makeNpc", make_npc, _VETERAN)],
)
