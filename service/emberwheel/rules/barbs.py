"""Drawing a barbed arrow from a wound."""

from emberwheel.base.fields import Flag
from emberwheel.base.models import Choice, Result, Step
from emberwheel.base.text import spoken
from emberwheel.dice.sources import Dice
from emberwheel.rules.effects import Effect
from emberwheel.rules.grayscale import Damage
from emberwheel.rules.setup import Setup
from emberwheel.rules.skill_use import SkillUse
from emberwheel.rules.tests import TestResult, resolve
from emberwheel.tables.rulebook import Rule

BARBED = Rule("missile.barbed")


class BarbSkill(Choice):
    FIELD_DRESSING = "field_dressing"
    SURGERY = "surgery"


class BarbRemovalRequest(SkillUse):
    skill: BarbSkill
    barb: Damage
    """The mark of the weapon that shot it: a shot's `barb`."""
    no_tools: Flag = False
    carefully: Flag = False


class BarbRemovalResult(Result):
    passed: bool
    damage: Damage | None
    """After a failure, for `wounds/assess`."""
    test: TestResult
    effects: list[Effect]
    """The changes for each `ref` in the request."""
    working: list[Step]


def remove_barb(request: BarbRemovalRequest, dice: Dice) -> BarbRemovalResult:
    """Draw a barbed arrow, which wounds again if it is done badly."""
    attempt = request.attempt(no_tools=request.no_tools, carefully=request.carefully)
    obstacle = BARBED[request.skill]
    test = resolve(Setup(attempt), obstacle, dice)
    verdict = "The barb comes out cleanly" if test.passed else f"The barb tears: {request.barb}"
    return BarbRemovalResult(
        summary=f"{test.summary}. {verdict}",
        passed=test.passed,
        damage=None if test.passed else request.barb,
        test=test,
        effects=test.effects,
        working=[
            BARBED.step(f"By {spoken(request.skill)}: Ob {obstacle}", "test", obstacle),
            BARBED.step(verdict, "damage"),
        ],
    )
