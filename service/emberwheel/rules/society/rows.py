"""The row types of the TOML files in `tables/`."""

from emberwheel.base.text import fold
from emberwheel.rules.armor.rows import ARMOR, HELMETS, ProtectionRow
from emberwheel.rules.weapons.rows import (
    MISSILE_WEAPONS,
    WEAPONS,
    MissileWeaponRow,
    Quality,
    WeaponMake,
    WeaponRow,
    graded,
    with_quality,
)
from emberwheel.tables.table import Row, Table, rows_called

Goods = WeaponRow | MissileWeaponRow | ProtectionRow
GOODS: list[Table[Goods]] = [WEAPONS, MISSILE_WEAPONS, ARMOR, HELMETS]


class SteelConditionRow(Row):
    """What adds dice to a Steel test, and what adds to its obstacle."""

    dice: int
    """Dice added to the Steel test."""
    obstacle: int
    """Added to the obstacle of the Steel test."""


class CirclesModifierRow(Row):
    """What each of the four Circles modifiers adds to the obstacle. Two are ranges."""

    modifier: str
    """The field of a Circles test."""
    value: str
    """What to send in that field."""
    obstacle_from: int
    """The least that it adds to the obstacle."""
    obstacle_to: int
    """The most that it adds to the obstacle."""


class PriceRow(Row):
    """The price list: what it costs to buy goods, wages and favors, as a Resources obstacle."""

    obstacle: int
    """The obstacle of the Resources test to buy it."""
    category: str
    """What sort of thing it is, such as `arms`, `animals` or `wages`."""
    buys: tuple[str, ...] = ()
    """The keys of the weapons or armor that this price pays for one of. Their names find it too."""
    quality: Quality | None = None
    """The quality of the weapon or armor at this price."""
    make: WeaponMake | None = None
    """The people who make the weapon or armor at this price."""

    def goods(self) -> list[Goods]:
        return [rows_called(GOODS, key)[0] for key in self.buys]

    def names_for(self, goods: Goods) -> list[str]:
        """What one of its goods is called at this price."""
        names = [goods.key, goods.name, *goods.aliases]
        if self.make:
            return [f"{self.make} {name}" for name in names]
        return [*names, graded(goods.name, self.quality), *with_quality(names[1:], self.quality)]

    def key_for(self, goods: Goods) -> str:
        """A name that finds these goods at this price, and no others."""
        if self.make:
            return fold(f"{self.make} {goods.name}")
        return goods.key if isinstance(goods, WeaponRow) else f"{self.quality}_{goods.key}"

    def covered_names(self) -> dict[str, str]:
        return {name: self.key_for(each) for each in self.goods() for name in self.names_for(each)}


STEEL_CONDITIONS = Table("steel_conditions", SteelConditionRow)
CIRCLES_MODIFIERS = Table("circles_modifiers", CirclesModifierRow)
PRICES = Table("prices", PriceRow)
