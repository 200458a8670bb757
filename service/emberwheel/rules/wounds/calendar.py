"""A wound's times, counted in the scenes and whole days that a sheet keeps."""

from fractions import Fraction
from math import ceil

from emberwheel.rules.wounds.care import SERIOUS, WoundCare, deadline
from emberwheel.rules.wounds.grayscale import Severity
from emberwheel.rules.wounds.healing_time import HealingTime
from emberwheel.rules.wounds.rows import RECOVERY, BleedingDeadline, HealingUnit, shares_of_rest
from emberwheel.tables.rulebook import Rule

SCENES = Rule("wound.scenes")
DAYS_OF_REST = Rule("wound.days_of_rest")

HOURS_A_DAY = 24
_DAYS_IN = {
    HealingUnit.HOURS: Fraction(1, HOURS_A_DAY),
    HealingUnit.WEEKS: Fraction(DAYS_OF_REST["week"]),
    HealingUnit.MONTHS: Fraction(DAYS_OF_REST["month"]),
}


def scenes_to_bleed(wound: Severity, care: WoundCare) -> int | None:
    """The scenes that end before a wound worsens, its own included. None if no scene's end does."""
    due = deadline(wound, care)
    return None if due in (None, BleedingDeadline.END_OF_SESSION) else SCENES[str(due)]


def in_days(time: HealingTime) -> int:
    """A settled time, rounded up to whole days."""
    return ceil(Fraction(str(time.amount)) * _DAYS_IN[time.unit])


def longest_days(wound: Severity) -> int:
    row = RECOVERY[wound]
    longest = row.most if wound in SERIOUS else row.hours_less_forte
    assert longest
    return ceil(longest * _DAYS_IN[row.unit])


def next_day_of_healing(wound: Severity, care: WoundCare, days: int) -> int:
    """The day on which a wound that heals in `days` next gives a die back, or closes."""
    shares_left = shares_of_rest(wound)[care.rested_dice :]
    return ceil(days * shares_left[0]) if shares_left else days
