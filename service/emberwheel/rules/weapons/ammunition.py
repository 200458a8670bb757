"""Arrowheads and bolts, and the cells of a table that a caller must fill in."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, TypeVar

from emberwheel.base.errors import ConflictingFields
from emberwheel.base.fields import Whole
from emberwheel.base.models import Model
from emberwheel.rules.weapons.rows import AMMUNITION, MissileWeaponRow
from emberwheel.tables.rulebook import Rule
from emberwheel.tables.table import Row

HEADS = Rule("missile.ammunition")
LOST_CELL = Rule("weapon.lost_cell")

Change = Annotated[int, Whole(-10, 10)]
R = TypeVar("R", bound=Row)


class AmmunitionNumbers(Model):
    """Cells of the `ammunition` table, to fill in lost ones or replace printed ones."""

    damage: Change | None = None
    va: Change | None = None
    die_of_fate: Change | None = None
    obstacle: Change | None = None
    range_dice: Change | None = None


class Head(NamedTuple):
    """Ammunition with every number known. The defaults change nothing."""

    name: str = ""
    damage: int = 0
    va: int = 0
    die_of_fate: int = 0
    obstacle: int = 0
    range_dice: int = 0
    paces: int = 0
    barbed: bool = False


def filled(row: R, numbers: Model | None, needed: Sequence[str], field: str) -> R:
    """The row with the caller's numbers. Refuses it if a needed cell is still null."""
    if numbers:
        row = row.model_copy(update={name: n for name, n in numbers if n is not None})
    if lost := [name for name in needed if getattr(row, name) is None]:
        detail = f"The screen lacks numbers for {row.name}: give {', '.join(lost)} in {field}."
        raise LOST_CELL.refusal(detail, f"/{field}")
    return row


def load(weapon: MissileWeaponRow, name: str | None, numbers: AmmunitionNumbers | None) -> Head:
    if name is None:
        if numbers:
            detail = "ammunition_numbers belong to a row of the table: name the ammunition."
            raise ConflictingFields(detail, "/ammunition")
        return Head()
    row = AMMUNITION.lookup(name, "/ammunition")
    if row.projectile is not weapon.shoots:
        detail = f"{weapon.name} shoots no {row.projectile}s: change or drop the ammunition."
        raise HEADS.refusal(detail, "/ammunition")
    row = filled(row, numbers, list(AmmunitionNumbers.model_fields), "ammunition_numbers")
    return Head(*[getattr(row, cell) for cell in Head._fields])
