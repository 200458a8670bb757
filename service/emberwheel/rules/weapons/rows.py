"""The row types of the TOML files in `tables/`."""

from emberwheel.base.models import Choice
from emberwheel.dice.rating import Rating
from emberwheel.tables.table import Row, Table


class Quality(Choice):
    """The quality of a weapon or of armor."""

    POOR = "poor"
    RUN_OF_THE_MILL = "run_of_the_mill"
    SUPERIOR = "superior"


class WeaponMake(Choice):
    """The people whose arms have rules of their own."""

    DWARVEN = "dwarven"
    ELVEN = "elven"


class WeaponGroup(Choice):
    BASIC = "basic"
    ARMS = "arms"
    GEAR = "gear"
    FOUND = "found"
    SHIELD = "shield"


class WeaponLength(Choice):
    SHORTEST = "shortest"
    SHORT = "short"
    LONG = "long"
    LONGER = "longer"
    LONGEST = "longest"


class MissileKind(Choice):
    BOW = "bow"
    CROSSBOW = "crossbow"
    FIREARM = "firearm"
    BOMB = "bomb"
    THROWN = "thrown"


class Projectile(Choice):
    ARROW = "arrow"
    BOLT = "bolt"


class DamageByPowerRow(Row):
    """The three degrees of damage for each total of Power and weapon Power."""

    power: int
    incidental: int
    mark: int
    superb: int


class WeaponRow(Row):
    """Melee weapons of every quality, weapon gear, found weapons and shields as weapons."""

    group: WeaponGroup
    quality: Quality | None = None
    power: int
    add: int
    """The extra successes that raise a hit by one degree."""
    speed: int | None = None
    """How many Strikes it can make in a row. Null with `unlimited_speed`."""
    unlimited_speed: bool = False
    va: int = 0
    """Versus armor: added to the obstacle of the armor test."""
    length: WeaponLength | None = None
    length_change: int | None = None
    """For gear, the steps of length from the weapon that bears it."""
    hands: int | None = None
    takes_beak: bool = False


class RacialWeaponRow(Row):
    """What Dwarven and Elven make do for a weapon."""

    quality: Quality
    balance_dice: int


class MissileWeaponRow(Row):
    """Bows, crossbows, firearms, the bomb and thrown weapons."""

    kind: MissileKind
    mark_from: int | None = None
    """The Die of Fate total from which a hit is a mark."""
    superb_from: int | None = None
    incidental: Rating | None = None
    """Null for a thrown weapon, whose damage comes from Power."""
    mark: Rating | None = None
    superb: Rating | None = None
    power: int | None = None
    """What a thrown weapon adds to Power."""
    va: int | None = None
    va_too_close: int | None = None
    """Null where the VA is the same at every range."""
    va_extreme: int | None = None
    too_close_dice: int = 0
    optimal_dice: int
    """Dice for maneuvers in Range and Cover."""
    extreme_dice: int
    """The same, at extreme range or out of range."""
    max_paces: int
    load_actions: int | None = None
    """Actions to nock and draw, to load, or to light the fuse."""
    shoot_actions: int | None = None
    obstacle: int = 0
    """Added to the obstacle to hit."""
    gunpowder: bool = False
    shoots: Projectile | None = None
    make: WeaponMake | None = None
    only_for: str | None = None


class AmmunitionRow(Row):
    """What each arrowhead and bolt changes. A null cell is lost."""

    projectile: Projectile
    damage: int | None = None
    """Added to each of incidental, mark and superb."""
    va: int | None = None
    die_of_fate: int | None = None
    obstacle: int | None = None
    range_dice: int | None = None
    paces: int = 0
    """Added to each range."""
    barbed: bool = False


class DieOfFateModifierRow(Row):
    """What is added to the Die of Fate that decides a missile's damage."""

    modifier: int
    times_obstacle: int | None = None
    """The multiple of the obstacle that the successes must reach."""


DAMAGE_BY_POWER = Table("damage_by_power", DamageByPowerRow)
WEAPONS = Table("weapons", WeaponRow)
RACIAL_WEAPONS = Table("racial_weapons", RacialWeaponRow)
MISSILE_WEAPONS = Table("missile_weapons", MissileWeaponRow)
AMMUNITION = Table("ammunition", AmmunitionRow)
DIE_OF_FATE_MODIFIERS = Table("die_of_fate_modifiers", DieOfFateModifierRow)
