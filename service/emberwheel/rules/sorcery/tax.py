"""The tax that a spell takes from Forte, and the sickness that follows."""

from typing import Annotated

from emberwheel.base.fields import Count, Obstacle, Whole
from emberwheel.base.models import Result, Step
from emberwheel.base.text import plural
from emberwheel.dice.pool import DieSource, Spend
from emberwheel.dice.rating import Attribute, Rating, Stat
from emberwheel.dice.sources import Dice
from emberwheel.rules.artha.spends import Artha
from emberwheel.rules.sorcery.rows import SICKNESS
from emberwheel.rules.testing.abilities import Kind
from emberwheel.rules.testing.attempt import Effort, attempt_with
from emberwheel.rules.testing.building import Adjustment, Setup
from emberwheel.rules.testing.effects import Effect
from emberwheel.rules.testing.extending import spending
from emberwheel.rules.testing.rolling import TestResult, resolve
from emberwheel.rules.wounds.grayscale import Ptgs, Severity, at_step, check_rising, wound_from
from emberwheel.rules.wounds.track import UNHURT, Wounds, penalty_on
from emberwheel.tables.rulebook import Rule

TAX = Rule("spell.tax")
HASTILY = Rule("spell.hastily")
PATIENTLY = Rule("spell.patiently")
UNCONSCIOUS = Rule("spell.unconscious")
OVERTAX = Rule("spell.overtax")
THE_SICKNESS = Rule("spell.sickness")

Haste = Annotated[int, Whole(0, 100)]


class TaxRequest(Effort):
    forte: Stat
    obstacle: Obstacle
    """The spell's own obstacle."""
    tax: Count = 0
    """Forte already lost."""
    hastily: Haste = 0
    """Actions that were saved in the casting."""
    patiently: Count = 0
    """Dice that were set aside from the casting."""
    wounds: Wounds = UNHURT
    ptgs: Ptgs | None = None
    """With this, overtax is turned into a wound."""


class TaxResult(Result):
    lost: int
    """The margin of failure."""
    total: int
    """What to send as `tax` next time; at most Forte."""
    unconscious: bool
    overtax: Rating | None
    """Damage from tax beyond Forte."""
    wound: Severity | None
    """The wound that overtax causes, if `ptgs` was given."""
    test: TestResult
    spent: Artha
    available_after: list[Spend]
    effects: list[Effect]
    working: list[Step]


class SicknessRequest(Effort):
    health: Attribute
    tax: Annotated[int, Whole(1, 20)]
    """Forte lost."""


class SicknessResult(Result):
    hours_per_die: int
    hours: int
    test: TestResult
    spent: Artha
    available_after: list[Spend]
    effects: list[Effect]
    working: list[Step]


def forte_left(forte: Rating, tax: int, wounds: Wounds) -> int:
    """The dice that keep the caster awake. Refuses a caster who has none."""
    left = forte.exponent - tax - penalty_on(Kind.STAT, wounds, "/wounds").dice
    if left < 1:
        detail = f"Tax and wounds have used up Forte {forte}: the caster must recover first."
        raise UNCONSCIOUS.refusal(detail, "/tax" if tax else "/wounds")
    return left


def check_caster(forte: Rating, tax: int, wounds: Wounds, ptgs: Ptgs | None) -> None:
    forte_left(forte, tax, wounds)
    if ptgs:
        check_rising(ptgs.steps(), "/ptgs")


def set_up_tax(request: TaxRequest) -> Setup:
    extras = [
        Adjustment(PATIENTLY, "Cast patiently", request.patiently, 0, DieSource.PATIENCE),
        Adjustment(HASTILY, "Cast hastily", 0, max(request.hastily - 1, 0)),
    ]
    attempt = attempt_with(
        request, request.forte, Kind.STAT, tax=request.tax, wounds=request.wounds
    )
    return Setup(attempt, extras, "/forte")


def resist_tax(request: TaxRequest, dice: Dice) -> TaxResult:
    """Test Forte against a spell's tax."""
    check_caster(request.forte, request.tax, request.wounds, request.ptgs)
    return roll_tax(request, set_up_tax(request), dice)


def roll_tax(request: TaxRequest, setup: Setup, dice: Dice) -> TaxResult:
    test = resolve(setup, request.obstacle, dice, "tax")
    lost, forte = max(-test.margin, 0), request.forte.exponent
    total, beyond = min(request.tax + lost, forte), request.tax + lost - forte
    unconscious = lost >= forte_left(request.forte, request.tax, request.wounds)
    overtax = at_step(beyond * request.obstacle) if beyond > 0 else None
    wound = wound_from(overtax, request.ptgs) if overtax and request.ptgs else None

    summary = f"Forte taxed by {lost}" if lost else "No tax"
    working = [TAX.step(summary, "lost", lost)]
    if unconscious:
        summary += ", unconscious"
        working.append(UNCONSCIOUS.step("Tax and wounds have reached Forte", "unconscious"))
    if overtax:
        summary += f", overtaxed for {overtax}"
        text = f"{plural(beyond, 'point')} beyond Forte at Ob {request.obstacle}: {overtax}"
        working.append(OVERTAX.step(text, "overtax", beyond * request.obstacle))

    effects = list(test.effects)
    if request.ref is not None:
        effects[0] = effects[0].model_copy(update={"tax": total})
    if overtax and request.wounds.ref is not None:
        wounds = request.wounds.changed(wound, 1) if wound else None
        effects.append(Effect(ref=request.wounds.ref, damage=overtax, wound=wound, wounds=wounds))
    return TaxResult(
        summary=summary,
        lost=lost,
        total=total,
        unconscious=unconscious,
        overtax=overtax,
        wound=wound,
        **spending(test),
        effects=effects,
        working=working,
    )


def recover_from_tax(request: SicknessRequest, dice: Dice) -> SicknessResult:
    """Test Health to see how long taxed Forte takes to return."""
    setup = Setup(attempt_with(request, request.health, Kind.HEALTH), ability_at="/health")
    test = resolve(setup, request.tax, dice)
    rows = (row for row in SICKNESS if row.margin_from is None or test.margin >= row.margin_from)
    each = next(rows).hours_per_die
    summary = f"The sickness lasts {plural(each * request.tax, 'hour')}, {each} for each die"
    return SicknessResult(
        summary=summary,
        hours_per_die=each,
        hours=each * request.tax,
        **spending(test),
        effects=test.effects,
        working=[THE_SICKNESS.step(summary, "hours", each * request.tax)],
    )
