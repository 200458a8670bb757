"""The sickness: how long taxed Forte takes to return."""

from typing import Annotated

from emberwheel.base.fields import Whole
from emberwheel.base.models import Result, Step
from emberwheel.base.text import plural
from emberwheel.dice.pool import Spend
from emberwheel.dice.rating import Attribute
from emberwheel.dice.sources import Dice
from emberwheel.rules.artha.spends import Artha
from emberwheel.rules.sorcery.rows import SICKNESS
from emberwheel.rules.testing.abilities import Kind
from emberwheel.rules.testing.attempt import Effort, attempt_with
from emberwheel.rules.testing.building import Setup
from emberwheel.rules.testing.effects import Effect
from emberwheel.rules.testing.rolling import TestResult, resolve
from emberwheel.tables.rulebook import Rule

THE_SICKNESS = Rule("spell.sickness")


class SicknessRequest(Effort):
    health: Attribute
    """The caster's Health."""
    tax: Annotated[int, Whole(1, 20)]
    """The dice of Forte lost, which are the obstacle."""


class SicknessResult(Result):
    hours_per_die: int
    """The hours of rest that bring back one die of Forte."""
    hours: int
    """The hours of rest that bring back all of them."""
    test: TestResult
    """The Health test."""
    spent: Artha
    """The artha spent on the test."""
    available_after: list[Spend]
    """The spends that still have dice to act on."""
    effects: list[Effect]
    """The changes for each `ref` in the request."""
    working: list[Step]
    """The step from the test's margin to the hours."""


def hours_per_die(margin: int) -> int:
    """The rest that each lost die needs, by the margin of the Health test."""
    reached = (row for row in SICKNESS if row.margin_from is None or margin >= row.margin_from)
    return min(row.hours_per_die for row in reached)


def recover_from_tax(request: SicknessRequest, dice: Dice) -> SicknessResult:
    """Test Health to see how long taxed Forte takes to return."""
    setup = Setup(attempt_with(request, request.health, Kind.HEALTH), ability_at="/health")
    test = resolve(setup, request.tax, dice)
    each = hours_per_die(test.margin)
    hours = each * request.tax
    summary = f"The sickness lasts {plural(hours, 'hour')}, {each} for each die"
    return SicknessResult(
        summary=summary,
        hours_per_die=each,
        hours=hours,
        test=test,
        spent=test.spent,
        available_after=test.available_after,
        effects=test.effects,
        working=[THE_SICKNESS.step(summary, "hours", hours)],
    )
