"""The row types of the TOML files in `tables/`."""

from fractions import Fraction
from functools import cache

from emberwheel.base.models import Choice
from emberwheel.tables.table import Row, Table


class WoundPenaltyRow(Row):
    """The dice that each wound takes away."""

    dice: int | None = None
    """Dice lost for each such wound; null where another rule decides."""


class BleedingDeadline(Choice):
    """When an untended wound bleeds out, counted from when it was taken or last worsened."""

    END_OF_SESSION = "end_of_session"
    END_OF_SECOND_SCENE_AFTER = "end_of_second_scene_after"
    END_OF_NEXT_SCENE = "end_of_next_scene"
    END_OF_THIS_SCENE = "end_of_this_scene"


class HealingUnit(Choice):
    HOURS = "hours"
    WEEKS = "weeks"
    MONTHS = "months"


class TreatmentRow(Row):
    """Each medical skill's obstacles to treat a wound, and to stop its bleeding with first aid."""

    superficial: int
    """The obstacle to treat a superficial wound."""
    light: int
    """The obstacle to treat a light wound."""
    midi: int
    """The obstacle to treat a midi wound."""
    severe: int
    """The obstacle to treat a severe wound."""
    traumatic: int
    """The obstacle to treat a traumatic wound."""
    mortal: int
    """The obstacle to treat a mortal wound."""
    first_aid_midi: int
    """The obstacle to stop a midi wound's bleeding."""
    first_aid_severe: int
    """The obstacle to stop a severe wound's bleeding."""
    first_aid_traumatic: int
    """The obstacle to stop a traumatic wound's bleeding."""
    first_aid_mortal: int
    """The obstacle to stop a mortal wound's bleeding."""


class RecoveryRow(Row):
    """How each wound bleeds and heals: its Health obstacle, its time, and when its dice return."""

    obstacle: int
    """The obstacle of the Health test."""
    unit: HealingUnit
    """What the times in this row are counted in."""
    hours_less_forte: int | None = None
    """A minor wound lingers for this less Forte after a failed test."""
    least: int | None = None
    """The shortest rest that a serious wound needs."""
    most: int | None = None
    """The longest rest that a serious wound needs."""
    dice_return: list[str]
    """For each lost die, the fraction of the time after which it returns; 0 is on treatment."""
    bleeds_out: BleedingDeadline | None = None
    """When the wound worsens if nobody tends it; null if it does not bleed."""


class RecoveryDiceRow(Row):
    """Dice that span each printed range of recovery time. The screen itself names no dice."""

    dice: int
    """How many dice are added up, to give a time in the `recovery` table's unit."""
    sides: int
    """The sides of each die."""


class LastingLossRow(Row):
    """The dice that a stat loses for good when the care of a serious wound fails."""

    failed_treatment: int
    """Dice lost for each failed treatment."""
    failed_recovery: int
    """Dice lost for a failed Health test."""


class PainRow(Row):
    """The Health tests that set a wound's penalty aside for a while."""

    obstacle: int
    """The obstacle of the Health test."""
    actions: int
    """The actions that the test takes in a Fight."""
    volleys: int | None = None
    """The volleys that it takes in Range and Cover, where the screen says."""


WOUND_PENALTIES = Table("wound_penalties", WoundPenaltyRow)
TREATMENT = Table("treatment", TreatmentRow)
RECOVERY = Table("recovery", RecoveryRow)
RECOVERY_DICE = Table("recovery_dice", RecoveryDiceRow)
LASTING_LOSSES = Table("lasting_losses", LastingLossRow)
PAIN = Table("pain", PainRow)


@cache
def shares_of_rest(wound: str) -> tuple[Fraction, ...]:
    """For each die that rest brings back, the share of the healing time after which it does."""
    shares = map(Fraction, RECOVERY[wound].dice_return)
    return tuple(share for share in shares if share > 0)


def dice_on_treatment(wound: str) -> int:
    """The dice that need no rest, and return as soon as the wound is treated."""
    return len(RECOVERY[wound].dice_return) - len(shares_of_rest(wound))
