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
    "Artha",
    "Attempt",
    "Background",
    "CastRequest",
    "CastResult",
    "Change",
    "Character",
    "CheckSheetRequest",
    "ConflictRequest",
    "ConflictResult",
    "ConflictState",
    "DerivedCharacter",
    "DowntimeRequest",
    "DowntimeResult",
    "DuelAction",
    "DuelBeginRequest",
    "DuelResult",
    "DuelSpeaker",
    "DuelVolleyRequest",
    "DuelVolleyResult",
    "Effort",
    "EmberwheelError",
    "FightActionRequest",
    "FightBeginRequest",
    "FightEntrant",
    "FightIntentRequest",
    "FightPositionRequest",
    "FightPreferences",
    "FightResult",
    "FightVolleyRequest",
    "FightVolleyResult",
    "Fork",
    "GivenDice",
    "GraduatedResult",
    "Helper",
    "Helping",
    "Injury",
    "InvalidRequest",
    "Kind",
    "Logged",
    "Modifier",
    "NotOnSheet",
    "Offer",
    "PlayAttackRequest",
    "PlayAttackResult",
    "PlayCastRequest",
    "PlayCastResult",
    "PlayHurtRequest",
    "PlayHurtResult",
    "PlayPreview",
    "PlayResult",
    "PlayTestRequest",
    "PlayTestResult",
    "PlayTreatRequest",
    "PlayTreatResult",
    "PlayVersusRequest",
    "PlayVersusResult",
    "PlayedRoll",
    "Rating",
    "RollRequest",
    "RollResult",
    "RollSpends",
    "SeededDice",
    "Shade",
    "Sheet",
    "SheetAbility",
    "SheetArmor",
    "SheetResult",
    "SheetSpell",
    "SheetTrait",
    "SheetWeapon",
    "Spell",
    "Spend",
    "TestPreview",
    "TestRequest",
    "TestResult",
    "VersusRequest",
    "VersusResult",
    "Work",
    "Wounds",
    "WrongFaceCount",
    "__version__",
    "begin_duel",
    "begin_fight",
    "cast_spell",
    "check_sheet",
    "derive_character",
    "end_conflict",
    "graduated_test",
    "play_attack",
    "play_cast",
    "play_downtime",
    "play_duel_volley",
    "play_fight_volley",
    "play_hurt",
    "play_test",
    "play_treat",
    "play_versus",
    "position_fighters",
    "preview_play",
    "preview_test",
    "resolve",
    "roll",
    "script_commitment",
    "sheet_from_file",
    "standard_test",
    "versus_test",
]

# Each name loads on first use, so that importing one layer does not load those above it.
# A public name stands in `__all__`, here, and below for type checkers; a test compares the three.
_HOMES = {
    "play.downtime.days": ("DowntimeRequest", "DowntimeResult", "play_downtime"),
    "play.treat": ("PlayTreatRequest", "PlayTreatResult", "play_treat"),
    "importers.sheets": ("sheet_from_file",),
    "play.attack": ("PlayAttackRequest", "PlayAttackResult", "play_attack"),
    "play.cast": ("PlayCastRequest", "PlayCastResult", "play_cast"),
    "play.core.asking": ("Helping", "RollSpends", "Work"),
    "play.core.results": ("Change", "Offer", "PlayResult", "PlayedRoll"),
    "play.hurt": ("PlayHurtRequest", "PlayHurtResult", "play_hurt"),
    "play.testing": (
        "PlayPreview",
        "PlayTestRequest",
        "PlayTestResult",
        "play_test",
        "preview_play",
    ),
    "play.versus": ("PlayVersusRequest", "PlayVersusResult", "play_versus"),
    "rules.artha.spends": ("Artha",),
    "sheets.abilities": ("SheetAbility", "SheetTrait"),
    "sheets.checking": ("CheckSheetRequest", "SheetResult", "check_sheet"),
    "sheets.gear": ("SheetArmor", "SheetWeapon"),
    "sheets.hurts": ("Injury",),
    "sheets.sheet": ("Sheet",),
    "sheets.spells": ("SheetSpell",),
    "base.errors": (
        "AgainstTheRules",
        "EmberwheelError",
        "InvalidRequest",
        "NotOnSheet",
        "WrongFaceCount",
    ),
    "conflicts.course": ("ConflictRequest", "ConflictResult"),
    "conflicts.duel.beginning": ("DuelBeginRequest", "DuelSpeaker", "begin_duel"),
    "conflicts.duel.options": ("DuelResult",),
    "conflicts.duel.speeches": ("DuelAction", "DuelVolleyRequest"),
    "conflicts.duel.volley": ("DuelVolleyResult", "play_duel_volley"),
    "conflicts.ending": ("end_conflict",),
    "conflicts.fight.asking": ("FightActionRequest", "FightPreferences"),
    "conflicts.fight.beginning": ("FightBeginRequest", "FightEntrant", "begin_fight"),
    "conflicts.fight.options": ("FightResult",),
    "conflicts.fight.position": ("FightIntentRequest", "FightPositionRequest", "position_fighters"),
    "conflicts.fight.volley": ("FightVolleyRequest", "FightVolleyResult", "play_fight_volley"),
    "conflicts.seals": ("script_commitment",),
    "conflicts.state": ("ConflictState",),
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
        NotOnSheet,
        WrongFaceCount,
    )
    from emberwheel.conflicts.course import ConflictRequest, ConflictResult
    from emberwheel.conflicts.duel.beginning import DuelBeginRequest, DuelSpeaker, begin_duel
    from emberwheel.conflicts.duel.options import DuelResult
    from emberwheel.conflicts.duel.speeches import DuelAction, DuelVolleyRequest
    from emberwheel.conflicts.duel.volley import DuelVolleyResult, play_duel_volley
    from emberwheel.conflicts.ending import end_conflict
    from emberwheel.conflicts.fight.asking import FightActionRequest, FightPreferences
    from emberwheel.conflicts.fight.beginning import FightBeginRequest, FightEntrant, begin_fight
    from emberwheel.conflicts.fight.options import FightResult
    from emberwheel.conflicts.fight.position import (
        FightIntentRequest,
        FightPositionRequest,
        position_fighters,
    )
    from emberwheel.conflicts.fight.volley import (
        FightVolleyRequest,
        FightVolleyResult,
        play_fight_volley,
    )
    from emberwheel.conflicts.seals import script_commitment
    from emberwheel.conflicts.state import ConflictState
    from emberwheel.dice.pool import Spend
    from emberwheel.dice.rating import Rating, Shade
    from emberwheel.dice.sources import GivenDice, SeededDice
    from emberwheel.importers.sheets import sheet_from_file
    from emberwheel.operations.library import resolve
    from emberwheel.play.attack import PlayAttackRequest, PlayAttackResult, play_attack
    from emberwheel.play.cast import PlayCastRequest, PlayCastResult, play_cast
    from emberwheel.play.core.asking import Helping, RollSpends, Work
    from emberwheel.play.core.results import Change, Offer, PlayedRoll, PlayResult
    from emberwheel.play.downtime.days import DowntimeRequest, DowntimeResult, play_downtime
    from emberwheel.play.hurt import PlayHurtRequest, PlayHurtResult, play_hurt
    from emberwheel.play.testing import (
        PlayPreview,
        PlayTestRequest,
        PlayTestResult,
        play_test,
        preview_play,
    )
    from emberwheel.play.treat import PlayTreatRequest, PlayTreatResult, play_treat
    from emberwheel.play.versus import PlayVersusRequest, PlayVersusResult, play_versus
    from emberwheel.rules.advancement.difficulty import Logged
    from emberwheel.rules.artha.spends import Artha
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
    from emberwheel.sheets.abilities import SheetAbility, SheetTrait
    from emberwheel.sheets.checking import CheckSheetRequest, SheetResult, check_sheet
    from emberwheel.sheets.gear import SheetArmor, SheetWeapon
    from emberwheel.sheets.hurts import Injury
    from emberwheel.sheets.sheet import Sheet
    from emberwheel.sheets.spells import SheetSpell
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), _RENAMED.get(name, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*{*globals(), *__all__}]
