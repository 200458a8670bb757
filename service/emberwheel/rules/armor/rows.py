"""The row types of the TOML files in `tables/`."""

from emberwheel.tables.table import Row, Table


class ProtectionRow(Row):
    """What armor, helmets and shields have in common."""

    dice: int
    repaired_as: str | None = None
    """A key of the `armor_repairs` table."""


class ArmorRow(ProtectionRow):
    """Body armor: its dice on a limb, and its clumsy weight as obstacle penalties."""

    half: bool = False
    """Half-sleeves or half-leggings."""
    fatigue: int = 0
    """From the torso, to Health and Forte tests against fatigue."""
    stealthy: int = 0
    """From the torso."""
    swimming: int = 0
    """From the torso."""
    agility: int = 0
    """From the arms."""
    throwing_and_shooting: int = 0
    """From the arms."""
    speed: int = 0
    """From the legs."""
    speed_dice: int = 0
    """From the legs: a change to the dice of Speed tests."""
    climbing: int = 0
    """From the legs."""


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
    tanner: int | None = None
    blacksmith: int | None = None
    armorer: int


class MendingRow(Row):
    """The Mending obstacle for any armor, by the dice that it has lost."""

    dice_lost: int
    obstacle: int


ARMOR = Table("armor", ArmorRow)
HELMETS = Table("helmets", HelmetRow)
SHIELDS = Table("shields", ShieldRow)
ARMOR_QUALITIES = Table("armor_qualities", ArmorQualityRow)
ARMOR_REPAIRS = Table("armor_repairs", ArmorRepairRow)
MENDING = Table("mending", MendingRow)
