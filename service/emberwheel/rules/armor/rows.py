"""The row types of the TOML files in `tables/`."""

from emberwheel.tables.table import Row, Table


class ProtectionRow(Row):
    """What armor, helmets and shields have in common."""

    dice: int
    """The dice that it rolls against a blow, when whole. Body armor has one more on the torso."""
    repaired_as: str | None = None
    """Its row in the `armor_repairs` table. Null where the screen lists none."""


class ArmorRow(ProtectionRow):
    """Body armor: its dice on a limb, and its clumsy weight as obstacle penalties."""

    half: bool = False
    """Whether it is half-sleeves or half-leggings, which cover only limbs."""
    fatigue: int = 0
    """Worn on the torso: added to the obstacle of Health and Forte tests against fatigue."""
    stealthy: int = 0
    """Worn on the torso: added to the obstacle of Stealthy tests."""
    swimming: int = 0
    """Worn on the torso: added to the obstacle of tests to swim."""
    agility: int = 0
    """Worn on the arms: added to the obstacle of Agility tests."""
    throwing_and_shooting: int = 0
    """Worn on the arms: added to the obstacle of throws and shots."""
    speed: int = 0
    """Worn on the legs: added to the obstacle of Speed tests."""
    speed_dice: int = 0
    """Worn on the legs: the change to the dice of Speed tests."""
    climbing: int = 0
    """Worn on the legs: added to the obstacle of Climbing tests."""


class HelmetRow(ProtectionRow):
    """Helmets: their dice, and how much they hinder the senses."""

    perception: int
    """Added to the obstacle of Perception and Observation tests."""


class ShieldRow(ProtectionRow):
    """Shields: their dice, their bulk and what they do against missiles."""

    positioning_dice: int = 0
    """The change to advantage dice for positioning."""
    positioning_least: int = 0
    """The advantage dice that the shield cannot take away."""
    lock: int | None = None
    """Added to Power to give the greatest Lock. Null where there is no such limit."""
    actions_to_drop: int
    """The actions in a Fight that it takes to be rid of it."""
    shooter_obstacle: int = 0
    """Added to the obstacle of whoever shoots at the bearer in a Fight."""
    steel_dice: int = 0
    """Dice for Steel maneuvers in Range and Cover."""
    block_and_strike_dice: int = 0
    """Added to the Block of a Block and Strike in which this makes the Strike."""


class ArmorQualityRow(Row):
    """How armor of each quality suffers from the 1s in its test."""

    ones_counted: int | None = None
    """The most 1s that count. Null where all do."""
    rerolls: bool = False
    """Whether the 1 is rolled again, and counts only if it repeats."""


class ArmorRepairRow(Row):
    """Each craft's obstacle to repair each sort of armor. Null where the screen gives none."""

    sewing: int | None = None
    """The obstacle of the Sewing test."""
    tanner: int | None = None
    """The obstacle of the Tanner test."""
    blacksmith: int | None = None
    """The obstacle of the Blacksmith test."""
    armorer: int
    """The obstacle of the Armorer test."""


class MendingRow(Row):
    """The Mending obstacle for any armor, by the dice that it has lost."""

    dice_lost: int
    """The dice that the piece is short of whole."""
    obstacle: int
    """The obstacle of the Mending test."""


ARMOR = Table("armor", ArmorRow)
HELMETS = Table("helmets", HelmetRow)
SHIELDS = Table("shields", ShieldRow)
ARMOR_QUALITIES = Table("armor_qualities", ArmorQualityRow)
ARMOR_REPAIRS = Table("armor_repairs", ArmorRepairRow)
MENDING = Table("mending", MendingRow)
