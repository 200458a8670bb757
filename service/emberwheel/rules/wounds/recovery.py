"""The Health test to recover from a wound."""

from fractions import Fraction
from typing import Annotated

from emberwheel.base.errors import ConflictingFields
from emberwheel.base.fields import Flag, Whole
from emberwheel.base.models import Step
from emberwheel.dice.rating import Attribute, Stat
from emberwheel.dice.sources import Dice
from emberwheel.rules.artha.spends import NO_ARTHA, cost
from emberwheel.rules.testing.abilities import Kind
from emberwheel.rules.testing.attempt import Effort, attempt_with
from emberwheel.rules.testing.building import Setup
from emberwheel.rules.testing.extending import spending
from emberwheel.rules.testing.rolling import TestResult, resolve
from emberwheel.rules.wounds.care import (
    FAILURE,
    MORTAL_STAGE,
    SERIOUS,
    Patient,
    WoundTestResult,
    report_wound,
    track_effects,
    track_of,
)
from emberwheel.rules.wounds.grayscale import Severity
from emberwheel.rules.wounds.healing import MINOR_RECOVERY, SERIOUS_RECOVERY, close, recovery_rule
from emberwheel.rules.wounds.healing_time import DieReturn, HealingTime, dice_returning, roll_time
from emberwheel.rules.wounds.rows import RECOVERY
from emberwheel.rules.wounds.treatment import TREATMENT
from emberwheel.tables.rulebook import Rule

WILL_TO_LIVE = Rule("wound.will_to_live")


class WoundRecoveryRequest(Effort, Patient):
    health: Attribute
    forte: Stat | None = None
    """Needed for a superficial or light wound: it shortens the pain after a failure."""
    time: Annotated[int, Whole(1, 100)] | None = None
    """The GM's choice from a serious wound's range: weeks for a midi wound, else months."""
    roll_time: Flag = False
    """Roll the time instead. The screen prints only ranges, so these dice are our ruling."""
    will_to_live: Flag = False
    """Pays the persona point that a mortal wound demands."""


class WoundRecoveryResult(WoundTestResult):
    closed: bool
    """Whether it healed at once. `wound` is then null, or the next stage of a mortal wound."""
    time: HealingTime | None
    """Until it closes. Null after a serious wound's failed test: the screen prints no result."""
    returns: list[DieReturn]
    """The dice still to come back. Call `wounds/heal` as each time arrives."""


def recover_from_wound(request: WoundRecoveryRequest, dice: Dice) -> WoundRecoveryResult:
    """Test Health to recover from a wound: how long it takes, and when each die returns."""
    wound, wounds, care = request.wound, track_of(request), request.care
    _check_care(request)
    _check_time(request)
    obstacle = RECOVERY[wound].obstacle
    setup = Setup(attempt_with(request, request.health, Kind.HEALTH), ability_at="/health")
    test = resolve(setup, obstacle, dice)
    working = [recovery_rule(wound).step(f"A {wound} wound: Ob {obstacle}", "obstacle", obstacle)]
    paid = cost("will_to_live") if request.will_to_live else NO_ARTHA
    if request.will_to_live:
        working.append(WILL_TO_LIVE.step("Will to Live", "spent", paid.persona))

    if wound in SERIOUS:
        time = _rest(request, test, dice, working)
    else:
        time = _lingering(request, test, working)
    now: Severity | None = wound
    closed, returns = time is not None and not time.most, []
    if time is None:
        outcome = "the GM decides what follows"
    elif closed:
        now, wounds, care = close(wound, wounds, care, working)
        outcome = "healed at once"
    else:
        care, returns = care.model_copy(update={"mending": True}), dice_returning(wound, time)
        outcome = f"{'unconscious for' if request.will_to_live else 'heals in'} {time.spoken()}"

    effects = test.effects + track_effects(wounds)
    if request.ref is not None or wounds.ref is not None:
        # The point is charged once: to Health if it has a ref, else to the track.
        payer = 0 if request.ref is not None else -1
        effects[payer] = effects[payer].model_copy(update={"spent": effects[payer].spent + paid})
    return WoundRecoveryResult(
        summary=f"Health against a {wound} wound, {test.summary}; {outcome}",
        passed=test.passed,
        closed=closed,
        time=time,
        returns=returns,
        **spending(test, paid),
        effects=effects,
        **report_wound(now, wounds, care, working),
    )


def _check_care(request: WoundRecoveryRequest) -> None:
    wound, mortal = request.wound, request.wound is Severity.MORTAL
    if request.care.mending:
        detail = "This wound has had its Health test: use wounds/heal."
        raise recovery_rule(wound).refusal(detail, "/care/mending")
    if wound in SERIOUS and not request.care.treated:
        detail = f"A {wound} wound needs treatment first: send the care that wounds/treat gave."
        raise TREATMENT.refusal(detail, "/care/treated")
    if request.will_to_live != mortal:
        detail = f"A mortal wound alone takes will_to_live: {'set' if mortal else 'drop'} it."
        raise WILL_TO_LIVE.refusal(detail, "/will_to_live")


def _check_time(request: WoundRecoveryRequest) -> None:
    wound, time, row = request.wound, request.time, RECOVERY[request.wound]
    if time and request.roll_time:
        raise ConflictingFields("Choose the time or roll it: drop one of the two.", "/roll_time")
    if row.least and row.most:
        if time and not row.least <= time <= row.most:
            detail = f"A {wound} wound takes {row.least} to {row.most} {row.unit}: choose in that."
            raise SERIOUS_RECOVERY.refusal(detail, "/time")
    elif time or request.roll_time:
        name = "time" if time else "roll_time"
        detail = f"A {wound} wound's time follows from the test and Forte: drop {name}."
        raise MINOR_RECOVERY.refusal(detail, f"/{name}")
    elif request.forte is None:
        raise ConflictingFields(f"A {wound} wound's time depends on Forte: send it.", "/forte")


def _lingering(request: WoundRecoveryRequest, test: TestResult, working: list[Step]) -> HealingTime:
    row = RECOVERY[request.wound]
    assert row.hours_less_forte and request.forte
    hours = 0 if test.passed else row.hours_less_forte - request.forte.exponent
    text = "Passed: no wait" if test.passed else f"Failed: {row.hours_less_forte} hours less Forte"
    working.append(MINOR_RECOVERY.step(text, "time", hours))
    return HealingTime(unit=row.unit, least=hours, most=hours, amount=hours)


def _rest(
    request: WoundRecoveryRequest, test: TestResult, dice: Dice, working: list[Step]
) -> HealingTime | None:
    row = RECOVERY[request.wound]
    assert row.least and row.most
    # Rolled even after a failure, so that artha spent later finds the time already fixed.
    amount = roll_time(request.wound, dice, working) if request.roll_time else request.time
    if not test.passed:
        working.append(FAILURE.step("The screen prints no result for a failure", "time"))
        return None
    time = HealingTime(unit=row.unit, least=row.least, most=row.most, amount=amount)
    working.append(SERIOUS_RECOVERY.step(f"Rest for {time.spoken()}", "time", amount))
    if request.wound is Severity.MORTAL:
        saved = min(test.margin * MORTAL_STAGE["percent"], MORTAL_STAGE["most"])
        working.append(MORTAL_STAGE.step(f"{test.margin} over: {saved}% less", "time", -saved))
        time = time.times(1 - Fraction(saved, 100))
    return time
