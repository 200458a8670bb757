"""The rules of Burning Wheel Gold, with no server. The names in `__all__` are the public ones.

>>> import emberwheel
>>> emberwheel.resolve("tests", {"ability": "B4", "obstacle": 2}, faces=[4, 5, 1, 3])["passed"]
True
"""

from importlib import import_module
from typing import TYPE_CHECKING

from emberwheel.version import __version__

__all__ = [
    "AgainstTheRules",
    "Attempt",
    "Background",
    "CastRequest",
    "CastResult",
    "Character",
    "DerivedCharacter",
    "Effort",
    "EmberwheelError",
    "Fork",
    "GivenDice",
    "GraduatedResult",
    "Helper",
    "InvalidRequest",
    "Kind",
    "Logged",
    "Modifier",
    "Rating",
    "RollRequest",
    "RollResult",
    "SeededDice",
    "Shade",
    "Spell",
    "Spend",
    "TestPreview",
    "TestRequest",
    "TestResult",
    "VersusRequest",
    "VersusResult",
    "Wounds",
    "WrongFaceCount",
    "__version__",
    "cast_spell",
    "derive_character",
    "graduated_test",
    "preview_test",
    "resolve",
    "roll",
    "standard_test",
    "versus_test",
]

# Each name loads on first use, so that importing one layer does not load those above it.
_HOMES = {
    "base.errors": ("AgainstTheRules", "EmberwheelError", "InvalidRequest", "WrongFaceCount"),
    "dice.pool": ("Spend",),
    "dice.rating": ("Rating", "Shade"),
    "dice.sources": ("GivenDice", "SeededDice"),
    "operations.library": ("resolve",),
    "rules.testing.abilities": ("Kind",),
    "rules.testing.attempt": ("Attempt", "Effort", "Fork", "Helper", "Modifier"),
    "rules.characters.character": ("Background", "Character"),
    "rules.characters.attributes": ("DerivedCharacter", "derive_character"),
    "rules.advancement.difficulty": ("Logged",),
    "rules.testing.preview": ("TestPreview", "preview_test"),
    "rules.testing.bare_dice": ("RollRequest", "RollResult", "roll"),
    "rules.sorcery.casting": ("CastRequest", "CastResult", "Spell", "cast_spell"),
    "rules.testing.rolling": (
        "GraduatedResult",
        "TestRequest",
        "TestResult",
        "graduated_test",
        "standard_test",
    ),
    "rules.testing.versus": ("VersusRequest", "VersusResult", "versus_test"),
    "rules.wounds.track": ("Wounds",),
}
# A caller's pytest would collect a function named `test`.
_RENAMED = {"standard_test": "test"}

if TYPE_CHECKING:
    from emberwheel.base.errors import (
        AgainstTheRules,
        EmberwheelError,
        InvalidRequest,
        WrongFaceCount,
    )
    from emberwheel.dice.pool import Spend
    from emberwheel.dice.rating import Rating, Shade
    from emberwheel.dice.sources import GivenDice, SeededDice
    from emberwheel.operations.library import resolve
    from emberwheel.rules.advancement.difficulty import Logged
    from emberwheel.rules.characters.attributes import DerivedCharacter, derive_character
    from emberwheel.rules.characters.character import Background, Character
    from emberwheel.rules.sorcery.casting import CastRequest, CastResult, Spell, cast_spell
    from emberwheel.rules.testing.abilities import Kind
    from emberwheel.rules.testing.attempt import Attempt, Effort, Fork, Helper, Modifier
    from emberwheel.rules.testing.bare_dice import RollRequest, RollResult, roll
    from emberwheel.rules.testing.preview import TestPreview, preview_test
    from emberwheel.rules.testing.rolling import (
        GraduatedResult,
        TestRequest,
        TestResult,
        graduated_test,
    )
    from emberwheel.rules.testing.rolling import test as standard_test
    from emberwheel.rules.testing.versus import VersusRequest, VersusResult, versus_test
    from emberwheel.rules.wounds.track import Wounds
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), _RENAMED.get(name, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*{*globals(), *__all__}]
