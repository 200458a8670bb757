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
    "rules.abilities": ("Kind",),
    "rules.attempt": ("Attempt", "Effort", "Fork", "Helper", "Modifier"),
    "rules.character_sheet": ("Background", "Character"),
    "rules.characters": ("DerivedCharacter", "derive_character"),
    "rules.difficulty": ("Logged",),
    "rules.preview": ("TestPreview", "preview_test"),
    "rules.rolls": ("RollRequest", "RollResult", "roll"),
    "rules.spells": ("CastRequest", "CastResult", "Spell", "cast_spell"),
    "rules.tests": (
        "GraduatedResult",
        "TestRequest",
        "TestResult",
        "graduated_test",
        "standard_test",
    ),
    "rules.versus": ("VersusRequest", "VersusResult", "versus_test"),
    "rules.wound_track": ("Wounds",),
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
    from emberwheel.rules.abilities import Kind
    from emberwheel.rules.attempt import Attempt, Effort, Fork, Helper, Modifier
    from emberwheel.rules.character_sheet import Background, Character
    from emberwheel.rules.characters import DerivedCharacter, derive_character
    from emberwheel.rules.difficulty import Logged
    from emberwheel.rules.preview import TestPreview, preview_test
    from emberwheel.rules.rolls import RollRequest, RollResult, roll
    from emberwheel.rules.spells import CastRequest, CastResult, Spell, cast_spell
    from emberwheel.rules.tests import GraduatedResult, TestRequest, TestResult, graduated_test
    from emberwheel.rules.tests import test as standard_test
    from emberwheel.rules.versus import VersusRequest, VersusResult, versus_test
    from emberwheel.rules.wound_track import Wounds
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), _RENAMED.get(name, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*{*globals(), *__all__}]
