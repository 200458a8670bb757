"""Turns what a caller says about a missile weapon, its ammunition and its range into numbers."""

from typing import Annotated, NamedTuple, cast

from emberwheel.base.errors import ConflictingFields
from emberwheel.base.fields import Key, Whole
from emberwheel.base.models import Choice, Model, Step
from emberwheel.base.text import spoken
from emberwheel.dice.rating import Rating, Shade, Stat
from emberwheel.rules.testing.attempt import Balance
from emberwheel.rules.weapons.ammunition import HEADS, AmmunitionNumbers, Head, filled, load
from emberwheel.rules.weapons.damage import (
    Damages,
    WeaponPower,
    WeaponVa,
    balance_of,
    by_power,
    in_shade,
)
from emberwheel.rules.weapons.melee import RACIAL, find_weapon
from emberwheel.rules.weapons.rows import (
    MISSILE_WEAPONS,
    RACIAL_WEAPONS,
    MissileKind,
    MissileWeaponRow,
    Quality,
    WeaponMake,
    WeaponRow,
)
from emberwheel.tables.rulebook import Rule

FIXED_DAMAGE = Rule("missile.damage")
BANDS = Rule("missile.die_of_fate")
RANGE = Rule("missile.range")
SUPERIOR = Rule("missile.balance")
RACIAL_MISSILE = Rule("missile.racial")
LIMITS = Rule("missile.ammunition_limits")
THROWN_MELEE = Rule("missile.thrown_melee")

Band = Annotated[int, Whole(1, 10)]


class MissileRange(Choice):
    """For a bomb, `too_close` is lunging distance."""

    TOO_CLOSE = "too_close"
    OPTIMAL = "optimal"
    EXTREME = "extreme"
    OUT_OF_RANGE = "out_of_range"


class ThrownNumbers(Model):
    """Cells of a thrown weapon's row, to fill in lost ones or replace printed ones."""

    mark_from: Band | None = None
    superb_from: Band | None = None
    power: WeaponPower | None = None
    va: WeaponVa | None = None


class Shooter(Model):
    """Someone with a missile weapon, and how far off the target is."""

    weapon: Key
    """A key or name from the `missile_weapons` table, or from `weapons` to throw one of those."""
    power: Stat | None = None
    """The thrower's Power. Only a thrown weapon takes it."""
    shade: Shade = Shade.BLACK
    quality: Quality | None = None
    make: WeaponMake | None = None
    thrown_numbers: ThrownNumbers | None = None
    ammunition: Key | None = None
    """A key of the `ammunition` table, if not the standard head."""
    ammunition_numbers: AmmunitionNumbers | None = None
    range: MissileRange = MissileRange.OPTIMAL
    paces: Annotated[int, Whole(0, 10_000)] | None = None
    """The distance, to be checked against the weapon's greatest range."""


class Missile(NamedTuple):
    row: MissileWeaponRow
    head: Head
    damages: Damages
    va: int
    max_paces: int
    in_range: bool
    balance: Balance | None
    working: list[Step]


def ready(shooter: Shooter, balance_dice: int | None = None) -> Missile:
    working: list[Step] = []
    row, quality = _choose(shooter, working)
    head = load(row, shooter.ammunition, shooter.ammunition_numbers)
    points = [each + head.damage for each in _points(row, shooter.power, working)]
    va = _va_at(row, shooter.range, working) + head.va
    if head.name:
        text = f"{head.name}: {head.damage:+} damage, {head.va:+} VA"
        working.append(HEADS.step(text, "mark", head.damage))
    if va < 0 or points[0] < 1:
        working.append(LIMITS.step("Damage stops at 1 and VA at 0", "mark"))
    damages = in_shade([max(each, 1) for each in points], shooter.shade, working)
    max_paces = row.max_paces + head.paces
    in_range = shooter.range is not MissileRange.OUT_OF_RANGE and (shooter.paces or 0) <= max_paces
    own_balance = _balance_dice(row, quality, shooter.make, working)
    balance = balance_of(own_balance, balance_dice, shooter.shade)
    return Missile(row, head, damages, max(va, 0), max_paces, in_range, balance, working)


def _choose(shooter: Shooter, working: list[Step]) -> tuple[MissileWeaponRow, Quality | None]:
    found, quality = find_weapon(shooter.weapon, shooter.make), shooter.quality
    if isinstance(found, WeaponRow):
        if quality and found.quality not in (None, quality):
            raise ConflictingFields(f"{found.key} has its own quality: drop this one.", "/quality")
        quality = found.quality or quality
        own = {"name": found.name, "power": found.power, "va": found.va}
        found = MISSILE_WEAPONS["thrown_melee_weapon"].model_copy(update=own)
        working.append(THROWN_MELEE.step(f"Thrown: {found.max_paces} paces at most", "weapon"))
    row = cast(MissileWeaponRow, found)
    if row.only_for:
        working.append(FIXED_DAMAGE.step(f"{row.name}: for {row.only_for} only", "weapon"))
    if row.kind is not MissileKind.THROWN:
        for field in ("power", "thrown_numbers"):
            if getattr(shooter, field):
                raise ConflictingFields(f"{row.name} is not thrown: drop {field}.", f"/{field}")
        return row, quality
    row = filled(row, shooter.thrown_numbers, list(ThrownNumbers.model_fields), "thrown_numbers")
    if cast(int, row.mark_from) > cast(int, row.superb_from):
        detail = "A mark cannot need more than a superb hit: lower mark_from."
        raise BANDS.refusal(detail, "/thrown_numbers")
    return row, quality


def _points(row: MissileWeaponRow, power: Rating | None, working: list[Step]) -> list[int]:
    if row.incidental and row.mark and row.superb:
        fixed = Damages(row.incidental, row.mark, row.superb)
        text = f"{row.name}: {fixed}, whatever the Power"
        working.append(FIXED_DAMAGE.step(text, "mark", row.mark.exponent))
        return [each.exponent for each in fixed]
    if power is None:
        raise ConflictingFields("A thrown weapon's damage comes from Power: give it.", "/power")
    return by_power(power, cast(int, row.power), working)


def _va_at(row: MissileWeaponRow, distance: MissileRange, working: list[Step]) -> int:
    near = distance is MissileRange.TOO_CLOSE
    va = row.va_too_close if near else row.va_extreme
    if va is None or distance is MissileRange.OPTIMAL:
        return cast(int, row.va)
    working.append(RANGE.step(f"Range {spoken(distance)}: VA {va}", "va", va))
    return va


def _balance_dice(
    row: MissileWeaponRow, quality: Quality | None, make: WeaponMake | None, working: list[Step]
) -> int:
    if make and row.make not in (None, make):
        raise RACIAL.refusal(f"{row.name} is of {row.make} make: drop make.", "/make")
    dice = 0
    if make := make or row.make:
        racial = RACIAL_WEAPONS[make]
        if quality not in (None, racial.quality):
            detail = f"{racial.name} arms are {racial.quality}: change the quality or the make."
            raise RACIAL.refusal(detail, "/make")
        quality, dice = racial.quality, racial.balance_dice
        working.append(RACIAL_MISSILE.step(f"{racial.name} make: {quality}", "balance", dice))
    if quality is Quality.SUPERIOR:
        dice += SUPERIOR["dice"]
        working.append(SUPERIOR.step("Superior quality", "balance", SUPERIOR["dice"]))
    return dice
