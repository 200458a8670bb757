"""The row types of the TOML files in `tables/`."""

from emberwheel.base.models import Choice
from emberwheel.tables.table import Row, Table


class WoundPenaltyRow(Row):
    """The dice that each wound takes away."""

    dice: int | None = None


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
    light: int
    midi: int
    severe: int
    traumatic: int
    mortal: int
    first_aid_midi: int
    first_aid_severe: int
    first_aid_traumatic: int
    first_aid_mortal: int


class RecoveryRow(Row):
    """How each wound bleeds and heals: its Health obstacle, its time, and when its dice return."""

    obstacle: int
    unit: HealingUnit
    hours_less_forte: int | None = None
    """A minor wound lingers for this less Forte after a failed test."""
    least: int | None = None
    """The shortest rest that a serious wound needs."""
    most: int | None = None
    dice_return: list[str]
    """For each lost die, the fraction of the time after which it returns; 0 is on treatment."""
    bleeds_out: BleedingDeadline | None = None


class RecoveryDiceRow(Row):
    """Dice that span each printed range of recovery time. The screen itself names no dice."""

    dice: int
    sides: int


class PainRow(Row):
    """The Health tests that set a wound's penalty aside for a while."""

    obstacle: int
    actions: int
    """In a Fight."""
    volleys: int | None = None
    """In Range and Cover."""


WOUND_PENALTIES = Table("wound_penalties", WoundPenaltyRow)
TREATMENT = Table("treatment", TreatmentRow)
RECOVERY = Table("recovery", RecoveryRow)
RECOVERY_DICE = Table("recovery_dice", RecoveryDiceRow)
PAIN = Table("pain", PainRow)
