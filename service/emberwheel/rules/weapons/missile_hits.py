"""How well a missile hits: the Die of Fate, its modifiers and the weapon's bands.

The test to hit is in `shots.py`, and the bands are in `tables/missile_weapons/`.
"""

from typing import Annotated

from emberwheel.base.fields import Obstacle, Whole
from emberwheel.base.models import Model
from emberwheel.dice.sources import Dice
from emberwheel.rules.weapons.ammunition import SPECIAL_AMMUNITION
from emberwheel.rules.weapons.damage import Blow, by_bands
from emberwheel.rules.weapons.missiles import (
    MISSILE_DIE_OF_FATE,
    RANGE,
    Missile,
    MissileRange,
    Shooter,
    aim,
)
from emberwheel.rules.weapons.rows import DIE_OF_FATE_MODIFIERS, DieOfFateModifierRow, MissileKind
from emberwheel.rules.wounds.grayscale import Damage
from emberwheel.tables.rulebook import Rule

BEST_MODIFIER = Rule("missile.best_modifier")
BOMB = Rule("missile.bomb")
BOMB_RANGE = Rule("missile.bomb_range")


class MissileHitRequest(Shooter):
    successes: Annotated[int, Whole(0, 999)]
    """The successes of the test to hit."""
    obstacle: Obstacle
    """The final obstacle of the test to hit."""


class DamageDie(Model):
    """The Die of Fate that grades a missile's hit."""

    face: int
    """What the die shows."""
    modifier: int
    """What a good shot, the range and the ammunition add together."""
    total: int
    """The face plus the modifier, which is held against the weapon's bands."""


class MissileHitResult(Blow):
    weapon: str
    """The weapon's name in its table."""
    die_of_fate: DamageDie | None
    """The die that graded the hit. Null for a miss."""
    barb: Damage | None
    """After a hit with a barbed head, what a failed `weapons/remove-barb` deals."""


def missile_hit(request: MissileHitRequest, dice: Dice) -> MissileHitResult:
    """Roll the Die of Fate for a missile whose test to hit was made elsewhere."""
    return land(aim(request), request.successes, request.obstacle, dice, "pool")


def land(
    missile: Missile, successes: int, obstacle: int, dice: Dice, stream: str = "die_of_fate"
) -> MissileHitResult:
    """What a missile deals, given its test to hit."""
    if successes < obstacle:
        return no_hit(missile, "a miss")
    [face] = dice.roll(stream, 1)
    good_shot, distance = _for_good_shot(successes, obstacle), _for_range(missile)
    modifier = missile.head.die_of_fate
    if good_shot:
        modifier += good_shot.modifier
    if distance:
        modifier += distance.modifier
    total = face + modifier
    hit = by_bands(total, missile.mark_from, missile.superb_from)
    damage = missile.damages.of(hit)

    working = [
        *missile.working,
        MISSILE_DIE_OF_FATE.step(f"The Die of Fate shows {face}", "die_of_fate", face),
    ]
    for rule, row in (BEST_MODIFIER, good_shot), (_range_rule(missile), distance):
        if row:
            working.append(rule.step(f"{row.name}: {row.modifier:+}", "die_of_fate", row.modifier))
    if by := missile.head.die_of_fate:
        working.append(SPECIAL_AMMUNITION.step(f"{missile.head.name}: {by:+}", "die_of_fate", by))
    working.append(MISSILE_DIE_OF_FATE.step(f"A total of {total} is {hit}", "hit"))
    return MissileHitResult(
        summary=f"{missile.title}: {hit} hit, {damage} at VA {missile.va}",
        weapon=missile.row.name,
        quality=missile.quality,
        hit=hit,
        damage=damage,
        va=missile.va,
        die_of_fate=DamageDie(face=face, modifier=modifier, total=total),
        barb=missile.damages.mark if missile.head.barbed else None,
        working=working,
    )


def no_hit(missile: Missile, verdict: str) -> MissileHitResult:
    return MissileHitResult(
        summary=f"{missile.title}: {verdict}",
        weapon=missile.row.name,
        quality=missile.quality,
        hit=None,
        damage=None,
        va=missile.va,
        die_of_fate=None,
        barb=None,
        working=missile.working,
    )


def _for_good_shot(successes: int, obstacle: int) -> DieOfFateModifierRow | None:
    """The best of tripling, doubling and exceeding the obstacle."""
    for key in "triple_obstacle", "double_obstacle":
        row = DIE_OF_FATE_MODIFIERS[key]
        if row.times_obstacle and successes >= row.times_obstacle * obstacle:
            return row
    return DIE_OF_FATE_MODIFIERS["exceed_obstacle"] if successes > obstacle else None


def _for_range(missile: Missile) -> DieOfFateModifierRow | None:
    if missile.range is MissileRange.EXTREME:
        return DIE_OF_FATE_MODIFIERS["extreme_range"]
    if missile.range is MissileRange.TOO_CLOSE and missile.row.kind is MissileKind.BOMB:
        return DIE_OF_FATE_MODIFIERS["lunging_distance"]
    return None


def _range_rule(missile: Missile) -> Rule:
    if missile.row.kind is not MissileKind.BOMB:
        return RANGE
    return BOMB_RANGE if missile.range is MissileRange.EXTREME else BOMB
