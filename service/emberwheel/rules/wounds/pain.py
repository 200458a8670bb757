"""Setting a wound's penalty aside for a while: shrugging off, and gritting teeth."""

from typing import Any

from emberwheel.base.errors import ConflictingFields
from emberwheel.base.fields import Flag
from emberwheel.base.models import Model
from emberwheel.base.text import plural
from emberwheel.dice.rating import Attribute
from emberwheel.dice.sources import Dice
from emberwheel.rules.artha.spends import NO_ARTHA, cost
from emberwheel.rules.testing.abilities import Kind
from emberwheel.rules.testing.attempt import Effort, attempt_with
from emberwheel.rules.testing.building import Setup
from emberwheel.rules.testing.extending import Spending, spending
from emberwheel.rules.testing.rolling import TestResult, resolve
from emberwheel.rules.wounds.care import (
    MORTAL_STAGE,
    WoundTrackResult,
    report_track,
    track_effects,
    won_back,
)
from emberwheel.rules.wounds.rows import PAIN, PainRow
from emberwheel.rules.wounds.track import MOST_RECOVERED, Wounds, check_track, penalty
from emberwheel.tables.rulebook import Rule

SHRUG_OFF = Rule("wound.shrug_off")
GRIT_TEETH = Rule("wound.grit_teeth")
PAIN_RETURNS = Rule("wound.pain_returns")


class ReliefRequest(Effort):
    wounds: Wounds
    health: Attribute | None = None
    """Test this, or set `artha`."""
    artha: Flag = False
    """Pay a point instead of testing: fate to shrug off, persona to grit teeth."""


class ReliefResult(WoundTrackResult, Spending):
    passed: bool
    test: TestResult | None
    """Null if artha paid for it."""
    actions: int | None
    """What the test takes in a Fight."""
    volleys: int | None
    """What it takes in Range and Cover, where the screen says."""


class EndReliefRequest(Model):
    wounds: Wounds


def shrug_off(request: ReliefRequest, dice: Dice) -> ReliefResult:
    """Shrug off the superficial wounds' +1 Ob, by a Health test or a fate point."""
    _check(request)
    if not penalty(request.wounds).obstacle:
        detail = "These wounds add no Ob to shrug off: for a lost die, use wounds/grit-teeth."
        raise SHRUG_OFF.refusal(detail, "/wounds")
    relieved = request.wounds.model_copy(update={"shrugged": True})
    return ReliefResult(**_relieve(request, relieved, PAIN["shrug_it_off"], SHRUG_OFF, dice))


def grit_teeth(request: ReliefRequest, dice: Dice) -> ReliefResult:
    """Win back a die lost to wounds, by a Health test or a persona point."""
    _check(request)
    wounds, die = request.wounds, GRIT_TEETH["dice"]
    if wounds.recovered + die > MOST_RECOVERED:
        detail = f"A track holds at most {MOST_RECOVERED} recovered dice: heal a wound first."
        raise ConflictingFields(detail, "/wounds/recovered")
    if not penalty(wounds).dice:
        detail = "These wounds take no die to win back: for +1 Ob, use wounds/shrug-off."
        raise GRIT_TEETH.refusal(detail, "/wounds")
    if request.artha and wounds.gritted >= wounds.light:
        detail = "Persona eases only a light wound that is not yet gritted: test health instead."
        raise GRIT_TEETH.refusal(detail, "/artha")
    relieved = _with_grit(wounds, die)
    return ReliefResult(**_relieve(request, relieved, PAIN["grit_your_teeth"], GRIT_TEETH, dice))


def end_relief(request: EndReliefRequest) -> WoundTrackResult:
    """Bring back the penalties that were shrugged off or held by gritted teeth."""
    check_track(request.wounds)
    lost = request.wounds.gritted
    wounds = _with_grit(request.wounds, -lost).model_copy(update={"shrugged": False})
    now = penalty(wounds)
    text = f"The relief ends, and {plural(lost, 'gritted die', 'gritted dice')} with it"
    return WoundTrackResult(
        summary=f"The pain returns: wounds are -{now.dice}D, +{now.obstacle} Ob",
        effects=track_effects(wounds),
        **report_track(wounds, [PAIN_RETURNS.step(text, "wounds", -lost)]),
    )


def _with_grit(wounds: Wounds, dice: int) -> Wounds:
    return won_back(wounds, dice).model_copy(update={"gritted": wounds.gritted + dice})


def _check(request: ReliefRequest) -> None:
    check_track(request.wounds)
    if request.artha == (request.health is not None):
        raise ConflictingFields("Send health to test it, or set artha: one of the two.", "/health")
    if request.artha:
        for name, field in Effort.model_fields.items():
            if getattr(request, name) != field.default:
                detail = f"{name} belongs to the Health test: drop it, or drop artha."
                raise ConflictingFields(detail, f"/{name}")
    if request.wounds.mortal:
        detail = "The mortally wounded are unconscious: use wounds/treat and wounds/recover."
        raise MORTAL_STAGE.refusal(detail, "/wounds/mortal")


def _relieve(
    request: ReliefRequest, relieved: Wounds, row: PainRow, rule: Rule, dice: Dice
) -> dict[str, Any]:
    """The fields of a `ReliefResult`. `relieved` is the track if the attempt works."""
    test = None
    if request.health:
        setup = Setup(attempt_with(request, request.health, Kind.HEALTH), ability_at="/health")
        test = resolve(setup, row.obstacle, dice)
    passed = test is None or test.passed
    wounds, paid = relieved if passed else request.wounds, NO_ARTHA if test else cost(row.key)
    means = f"Health {test.summary}" if test else "paid with artha"
    summary = f"{row.name}, {means}; the pain {'eases' if passed else 'stays'}"
    return {
        "summary": summary,
        "passed": passed,
        "actions": row.actions if test else None,
        "volleys": row.volleys if test else None,
        **spending(test, paid),
        "effects": (test.effects if test else []) + track_effects(wounds, spent=paid),
        **report_track(wounds, [rule.step(summary, "wounds")]),
    }
