"""What a spell that is a weapon deals."""

from typing import NamedTuple

from emberwheel.base.models import Step
from emberwheel.dice.rating import Rating
from emberwheel.dice.sources import Dice
from emberwheel.rules.weapons.damage import HitDegree, by_bands, from_mark, on_grayscale
from emberwheel.tables.rulebook import Rule

SPELL_DAMAGE = Rule("spell.damage")
BY_WILL = Rule("spell.damage_by_will")
LANDING = Rule("spell.damage_lands")


class SpellHit(NamedTuple):
    degree: HitDegree
    damage: Rating
    face: int
    working: list[Step]


def roll_spell_damage(will: Rating, half_will: bool, bonus: int, dice: Dice) -> SpellHit:
    """The damage of a spell that was cast."""
    from_will = will.exponent // 2 if half_will else will.exponent
    mark = max(from_will + bonus, LANDING["least"])
    [face] = dice.roll("die_of_fate", 1)
    degree = by_bands(face, SPELL_DAMAGE["mark_from"], SPELL_DAMAGE["superb_from"])

    share = "Half of Will" if half_will else "Will"
    working = [SPELL_DAMAGE.step(f"{share} {will}, and {bonus:+}", "mark", mark)]
    damages = on_grayscale(from_mark(mark, working), will.shade)
    working += [
        BY_WILL.step(f"In Will's shade: {damages}", "mark"),
        SPELL_DAMAGE.step(f"The Die of Fate shows {face}: {degree}", "hit", face),
    ]
    return SpellHit(degree, damages.of(degree), face, working)
