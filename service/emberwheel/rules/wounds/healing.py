"""Time passing over a wound: its dice return, and it closes."""

from itertools import pairwise

from emberwheel.base.fields import Flag
from emberwheel.base.models import Step
from emberwheel.rules.wounds.care import (
    MORTAL_STAGE,
    SERIOUS,
    UNTENDED,
    Patient,
    WoundCare,
    WoundResult,
    dice_back,
    report_wound,
    track_effects,
    track_of,
    with_wound,
    won_back,
)
from emberwheel.rules.wounds.grayscale import Severity
from emberwheel.rules.wounds.rows import RECOVERY
from emberwheel.rules.wounds.track import Wounds, dice_lost
from emberwheel.tables.rulebook import Rule

SERIOUS_RECOVERY = Rule("wound.recovery")
MINOR_RECOVERY = Rule("wound.minor_recovery")
LATER_STAGES = Rule("wound.later_stages")

_NEXT_STAGE = {worse: lesser for lesser, worse in pairwise(Severity)}
_NEW_STAGE = WoundCare(staunched=True, treated=True, from_mortal=True)


class HealWoundRequest(Patient):
    fully: Flag = False
    """Go to the end of this wound's time, rather than to its next die."""


class HealWoundResult(WoundResult):
    closed: bool
    """Whether its time is over. `wound` is then null, or the next stage of a mortal wound."""


def heal_wound(request: HealWoundRequest) -> HealWoundResult:
    """Let a mending wound rest until its next die returns, or until it closes."""
    wound, wounds, care = request.wound, track_of(request), request.care
    if not care.mending:
        detail = "A wound heals after its Health test: send the care that wounds/recover gave."
        raise recovery_rule(wound).refusal(detail, "/care/mending")
    shares_left = RECOVERY[wound].dice_return[dice_back(wound, care) :]
    closed = request.fully or len(shares_left) <= 1
    working: list[Step] = []
    now: Severity | None = wound
    if closed:
        now, wounds, care = close(wound, wounds, care, working)
    else:
        wounds = won_back(wounds, 1)
        care = care.model_copy(update={"rested_dice": care.rested_dice + 1})
        text = f"The {wound} wound gives a die back at {shares_left[0]} of its time"
        working.append(SERIOUS_RECOVERY.step(text, "wounds", 1))
    return HealWoundResult(
        summary=working[0].text + (f"; the {now} stage begins" if closed and now else ""),
        closed=closed,
        effects=track_effects(wounds),
        **report_wound(now, wounds, care, working),
    )


def recovery_rule(wound: Severity) -> Rule:
    return SERIOUS_RECOVERY if wound in SERIOUS else MINOR_RECOVERY


def close(
    wound: Severity, wounds: Wounds, care: WoundCare, working: list[Step]
) -> tuple[Severity | None, Wounds, WoundCare]:
    """Takes a healed wound off the track, with its share of `recovered`. Adds to `working`."""
    working.append(recovery_rule(wound).step(f"The {wound} wound has healed", "wounds"))
    wounds = won_back(wounds.changed(wound, -1), -dice_back(wound, care))
    stage = _NEXT_STAGE.get(wound) if care.from_mortal or wound is Severity.MORTAL else None
    if stage:
        back = dice_back(stage, _NEW_STAGE)
        wounds = won_back(with_wound(wounds, stage), back)
        working.append(MORTAL_STAGE.step(f"The {stage} stage needs a new Health test", "wound"))
        working.append(LATER_STAGES.step(f"It is already treated: {back}D back", "wounds", back))
    # Relief must not outlive the wounds that it eased, or it would cancel the next ones.
    recovered = min(wounds.recovered, dice_lost(wounds))
    relief = {
        "recovered": recovered,
        "gritted": max(wounds.gritted - (wounds.recovered - recovered), 0),
        "shrugged": wounds.shrugged and wounds.superficial > 0,
    }
    return stage, wounds.model_copy(update=relief), _NEW_STAGE if stage else UNTENDED
