"""The row types of the TOML files in `tables/`."""

from collections.abc import Sequence

from emberwheel.base.models import Choice
from emberwheel.base.text import spoken
from emberwheel.dice.rating import Rating
from emberwheel.tables.table import Row, Table


class Quality(Choice):
    """The quality of a weapon or of armor."""

    POOR = "poor"
    RUN_OF_THE_MILL = "run_of_the_mill"
    SUPERIOR = "superior"


def graded(name: str, quality: Quality | None) -> str:
    """A name with its quality, which alone tells some weapons apart: `Sword (poor)`."""
    return f"{name} ({spoken(quality)})" if quality else name


def with_quality(names: Sequence[str], quality: Quality | None) -> list[str]:
    """The ways to say a quality before a name: `superior dagger`, `superior quality dagger`."""
    forms = (f"{spoken(quality)} ", f"{spoken(quality)} quality ") if quality else ()
    return [form + name for form in forms for name in names]


class WeaponMake(Choice):
    """The people whose arms have rules of their own."""

    DWARVEN = "dwarven"
    ELVEN = "elven"


class WeaponGroup(Choice):
    """The part of the screen that lists a melee weapon."""

    BASIC = "basic"
    ARMS = "arms"
    GEAR = "gear"
    FOUND = "found"
    SHIELD = "shield"


class WeaponLength(Choice):
    """A melee weapon's reach, from the least to the greatest."""

    SHORTEST = "shortest"
    SHORT = "short"
    LONG = "long"
    LONGER = "longer"
    LONGEST = "longest"

    def changed_by(self, steps: int) -> "WeaponLength":
        """The length so many steps longer. Nothing is shorter than the shortest."""
        lengths = list(WeaponLength)
        return lengths[max(lengths.index(self) + steps, 0)]


class MissileKind(Choice):
    """How a missile weapon is loosed."""

    BOW = "bow"
    CROSSBOW = "crossbow"
    FIREARM = "firearm"
    BOMB = "bomb"
    THROWN = "thrown"


class Projectile(Choice):
    """What a bow or a crossbow shoots."""

    ARROW = "arrow"
    BOLT = "bolt"


class DamageByPowerRow(Row):
    """The three degrees of damage for each total of Power and weapon Power."""

    power: int
    """The wielder's Power plus the weapon's."""
    incidental: int
    """Points of damage from the least hit."""
    mark: int
    """Points of damage from a solid hit."""
    superb: int
    """Points of damage from the best hit."""


class WeaponRow(Row):
    """Melee weapons of every quality, weapon gear, found weapons and shields as weapons."""

    group: WeaponGroup
    """The part of the screen that lists it."""
    quality: Quality | None = None
    """Null for a weapon that the screen does not grade."""
    power: int
    """Points of damage that it adds to the wielder's Power."""
    add: int
    """The extra successes that raise a hit by one degree."""
    speed: int | None = None
    """How many Strikes it can make in a row. Null with `unlimited_speed`."""
    unlimited_speed: bool = False
    """Whether it can make any number of Strikes in a row."""
    va: int = 0
    """Versus armor: added to the obstacle of the armor test."""
    length: WeaponLength | None = None
    """Its reach. Null where none is printed."""
    length_change: int | None = None
    """For gear, the steps of length from the weapon that bears it."""
    hands: int | None = None
    """The hands needed to wield it. Null where none are printed."""
    takes_beak: bool = False
    """Whether a beak can be fitted to it."""
    skill: str | None = None
    """The skill that usually wields it, which the screen does not print."""

    @property
    def title(self) -> str:
        return graded(self.name, self.quality)

    def other_names(self) -> list[str]:
        return [*self.aliases, *with_quality([self.name, *self.aliases], self.quality)]


class RacialWeaponRow(Row):
    """What Dwarven and Elven make do for a weapon."""

    quality: Quality
    """The quality of every weapon of this make."""
    balance_dice: int
    """Dice added to tests made with the weapon."""


class MissileWeaponRow(Row):
    """Bows, crossbows, firearms, the bomb and thrown weapons."""

    kind: MissileKind
    """How it is loosed."""
    mark_from: int | None = None
    """The Die of Fate total from which a hit is a mark."""
    superb_from: int | None = None
    """The Die of Fate total from which a hit is superb."""
    incidental: Rating | None = None
    """The damage of the least hit. Null for a thrown weapon, whose damage comes from Power."""
    mark: Rating | None = None
    """The damage of a solid hit. Null for a thrown weapon."""
    superb: Rating | None = None
    """The damage of the best hit. Null for a thrown weapon."""
    power: int | None = None
    """What a thrown weapon adds to Power."""
    va: int | None = None
    """Versus armor, at optimal range: added to the obstacle of the armor test."""
    va_too_close: int | None = None
    """The VA when too close. Null where it is the same at every range."""
    va_extreme: int | None = None
    """The VA at extreme range. Null where it is the same at every range."""
    too_close_dice: int = 0
    """Dice for maneuvers in Range and Cover, when too close."""
    optimal_dice: int
    """Dice for maneuvers in Range and Cover, at optimal range."""
    extreme_dice: int
    """Dice for maneuvers in Range and Cover, at extreme range or out of range."""
    max_paces: int
    """The greatest range, in paces."""
    load_actions: int | None = None
    """Actions to nock and draw, to load, or to light the fuse."""
    shoot_actions: int | None = None
    """Actions to release, to fire or to throw."""
    obstacle: int = 0
    """Added to the obstacle to hit."""
    gunpowder: bool = False
    """Whether a die is rolled for a misfire before each shot."""
    shoots: Projectile | None = None
    """The ammunition that it takes. Null if it takes no special heads."""
    make: WeaponMake | None = None
    """The people who make it, if it is a racial weapon."""
    only_for: str | None = None
    """Who alone may use it."""
    skill: str | None = None
    """The skill that usually wields it, which the screen does not print."""


class AmmunitionRow(Row):
    """What each arrowhead and bolt changes. A null cell is lost."""

    projectile: Projectile
    """Whether a bow or a crossbow shoots it."""
    damage: int | None = None
    """Points added to each of incidental, mark and superb."""
    va: int | None = None
    """Added to the weapon's VA."""
    die_of_fate: int | None = None
    """Added to the Die of Fate that grades a hit."""
    obstacle: int | None = None
    """Added to the obstacle to hit."""
    range_dice: int | None = None
    """Added to the dice for maneuvers in Range and Cover."""
    paces: int = 0
    """Paces added to each range."""
    barbed: bool = False
    """Whether it wounds again if it is drawn out badly."""


class DieOfFateModifierRow(Row):
    """What is added to the Die of Fate that decides a missile's damage."""

    modifier: int
    """Added to the face of the die."""
    times_obstacle: int | None = None
    """The multiple of the obstacle that the successes must reach."""


DAMAGE_BY_POWER = Table("damage_by_power", DamageByPowerRow)
WEAPONS = Table("weapons", WeaponRow)
RACIAL_WEAPONS = Table("racial_weapons", RacialWeaponRow)
MISSILE_WEAPONS = Table("missile_weapons", MissileWeaponRow)
AMMUNITION = Table("ammunition", AmmunitionRow)
DIE_OF_FATE_MODIFIERS = Table("die_of_fate_modifiers", DieOfFateModifierRow)
