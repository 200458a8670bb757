"""First aid and treatment."""

from emberwheel.base.fields import Key
from emberwheel.dice.sources import Dice
from emberwheel.rules.testing.attempt import Attempt
from emberwheel.rules.testing.extending import spending
from emberwheel.rules.testing.rolling import resolve
from emberwheel.rules.testing.skill_use import set_up_healer
from emberwheel.rules.wounds.care import (
    FAILURE,
    SERIOUS,
    Patient,
    WoundCare,
    WoundTestResult,
    deadline,
    dice_back,
    report_wound,
    track_effects,
    track_of,
    won_back,
)
from emberwheel.rules.wounds.rows import TREATMENT as OBSTACLES
from emberwheel.tables.rulebook import Rule

FIRST_AID = Rule("wound.first_aid")
TREATMENT = Rule("wound.treatment")
TENDED = Rule("wound.tended")


class TendingRequest(Patient):
    skill: Key
    """A key of the `treatment` table, such as `field_dressing`."""
    healer: Attempt
    """The healer's test. Its `wounds` are the healer's own."""


def give_first_aid(request: TendingRequest, dice: Dice) -> WoundTestResult:
    """Test a medical skill to stop a wound's bleeding."""
    wound = request.wound
    if wound not in SERIOUS:
        raise FIRST_AID.refusal(f"A {wound} wound does not bleed: use wounds/treat.", "/wound")
    if not deadline(wound, request.care):
        raise TENDED.refusal("The bleeding has already stopped: skip first aid.", "/care")
    tended = request.care.model_copy(update={"staunched": True})
    return _tend(request, FIRST_AID, f"first_aid_{wound}", tended, dice)


def treat_wound(request: TendingRequest, dice: Dice) -> WoundTestResult:
    """Test a medical skill to treat a wound, so that it can heal."""
    if request.care.treated:
        detail = "The wound is already treated: use wounds/recover."
        raise TENDED.refusal(detail, "/care/treated")
    tended = request.care.model_copy(update={"staunched": True, "treated": True})
    return _tend(request, TREATMENT, request.wound, tended, dice)


def _tend(
    request: TendingRequest, rule: Rule, column: str, tended: WoundCare, dice: Dice
) -> WoundTestResult:
    """Tests the skill at a column of its table. `tended` is the wound's care if it passes."""
    wound, wounds = request.wound, track_of(request)
    skill = OBSTACLES.lookup(request.skill, "/skill")
    obstacle: int = getattr(skill, column)
    test = resolve(set_up_healer(request.healer, rule), obstacle, dice)
    care = tended if test.passed else request.care
    returned = dice_back(wound, care) - dice_back(wound, request.care)
    wounds = won_back(wounds, returned)

    task = f"{skill.name} on a {wound} wound"
    working = [rule.step(f"{task}: Ob {obstacle}", "obstacle", obstacle)]
    if not test.passed:
        outcome = "the wound is as it was"
        working.append(FAILURE.step("The screen prints no result for a failure", "care"))
    elif not care.treated:
        outcome = "the bleeding stops"
        working.append(FIRST_AID.step("The bleeding stops", "care"))
    else:
        outcome = f"treated, {returned}D back" if returned else "treated"
        working.append(TENDED.step("Treated, and not bleeding", "care"))
        working.append(TREATMENT.step(f"{returned}D back on treatment", "wounds", returned))
    return WoundTestResult(
        summary=f"{task}, {test.summary}; {outcome}",
        passed=test.passed,
        **spending(test),
        effects=test.effects + track_effects(wounds),
        **report_wound(wound, wounds, care, working),
    )
