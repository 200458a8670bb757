"""The two characters whom the examples of sheets, play and conflicts share."""

from typing import Any


def _abilities(**ratings: str) -> list[dict[str, Any]]:
    stats = dict.fromkeys(("Will", "Perception", "Agility", "Speed", "Power", "Forte"), "B4")
    return [{"name": name, "ability": rating} for name, rating in (stats | ratings).items()]


MARA = {
    "id": "mara",
    "name": "Mara",
    "abilities": _abilities(Sword="B4", Brawling="B3", Oratory="B4", Mending="B3", Resources="B3"),
    "artha": {"fate": 6, "persona": 3, "deeds": 1},
    "weapons": [{"name": "Old sword", "weapon": "arming_sword", "skill": "Sword"}],
    "armor": [{"armor": "gambeson", "location": "torso"}],
    "reputations": [{"name": "Honest blade"}],
    "cash": 2,
}
ODO = {
    "id": "odo",
    "name": "Odo",
    "abilities": _abilities(Sword="B2", Persuasion="B4", Sorcery="B5", Surgery="B4"),
    "artha": {"fate": 1},
    "weapons": [{"name": "Borrowed sword", "weapon": "arming_sword", "skill": "Sword"}],
    "spells": [{"name": "Spark", "obstacle": 3, "actions": 4}],
}

_EXPONENTS = {"will": 4, "perception": 5, "agility": 4, "speed": 3, "power": 4, "forte": 4}
ACTOR = {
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
"""A Foundry VTT actor's file."""
