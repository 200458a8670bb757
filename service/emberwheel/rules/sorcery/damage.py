"""What a spell that is a weapon deals."""

from typing import NamedTuple

from emberwheel.base.fields import Flag, Shift
from emberwheel.base.models import Model, Step
from emberwheel.dice.rating import Rating
from emberwheel.dice.sources import Dice
from emberwheel.rules.weapons.damage import HitDegree, WeaponVa, by_bands, from_mark, on_grayscale
from emberwheel.tables.rulebook import Rule

SPELL_DAMAGE = Rule("spell.damage")
BY_WILL = Rule("spell.damage_by_will")
LANDING = Rule("spell.damage_lands")


class SpellDamage(Model):
    """What a spell that is a weapon deals."""

    bonus: Shift = 0
    """Added to the caster's Will to give a mark's damage."""
    half_will: Flag = False
    """Whether only half of the caster's Will counts."""
    va: WeaponVa = 0
    """Versus armor: added to the obstacle of the armor test."""


class SpellHit(NamedTuple):
    degree: HitDegree
    damage: Rating
    face: int
    working: list[Step]


def roll_spell_damage(spell: SpellDamage, will: Rating, dice: Dice, stream: str) -> SpellHit:
    """The damage of a spell that was cast."""
    from_will = will.exponent // 2 if spell.half_will else will.exponent
    mark = max(from_will + spell.bonus, LANDING["least"])
    [face] = dice.roll(stream, 1)
    degree = by_bands(face, SPELL_DAMAGE["mark_from"], SPELL_DAMAGE["superb_from"])

    share = "Half of Will" if spell.half_will else "Will"
    working = [SPELL_DAMAGE.step(f"{share} {will}, and {spell.bonus:+}", "mark", mark)]
    damages = on_grayscale(from_mark(mark, working), will.shade)
    working += [
        BY_WILL.step(f"In Will's shade: {damages}", "mark"),
        SPELL_DAMAGE.step(f"The Die of Fate shows {face}: {degree}", "hit", face),
    ]
    return SpellHit(degree, damages.of(degree), face, working)
