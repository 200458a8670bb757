"""A weapon's quality, and what it does to the tests made with it."""

from emberwheel.base.errors import ConflictingFields
from emberwheel.rules.testing.building import Adjustment
from emberwheel.rules.weapons.rows import Quality, WeaponRow
from emberwheel.tables.rulebook import Rule

POOR = Rule("weapon.poor")


def quality_of(row: WeaponRow, given: Quality | None) -> Quality | None:
    """The row's own quality. The caller grades only a weapon that the screen does not."""
    if given and row.quality not in (None, given):
        detail = f"{row.title} has its own quality: drop this one, or name another weapon."
        raise ConflictingFields(detail, "/quality")
    return row.quality or given


def for_quality(quality: Quality | None) -> list[Adjustment]:
    """What a weapon's quality adds to the obstacle of a test made with it."""
    if quality is Quality.POOR:
        return [Adjustment(POOR, "Poor weapon", obstacle=POOR["obstacle"])]
    return []
