"""A missile weapon's range, a rolled shot, and the Die of Fate that grades a hit."""

from typing import Annotated, cast

from emberwheel.base.fields import Obstacle, Whole
from emberwheel.base.models import Model, Result, Step
from emberwheel.base.text import spoken
from emberwheel.dice.sources import Dice
from emberwheel.rules.testing.attempt import Modifier
from emberwheel.rules.testing.building import Adjustment
from emberwheel.rules.testing.extending import Spending, spending
from emberwheel.rules.testing.rolling import TestResult, resolve
from emberwheel.rules.testing.skill_use import SkillUse
from emberwheel.rules.weapons.ammunition import HEADS
from emberwheel.rules.weapons.damage import BalanceDice, Blow, HitDegree, Va
from emberwheel.rules.weapons.missiles import BANDS, RANGE, Missile, MissileRange, Shooter, ready
from emberwheel.rules.weapons.rows import DIE_OF_FATE_MODIFIERS, DieOfFateModifierRow, MissileKind
from emberwheel.rules.wounds.grayscale import Damage
from emberwheel.tables.rulebook import Rule

BEST = Rule("missile.best_modifier")
MISFIRE = Rule("missile.misfire")
BOMB = Rule("missile.bomb")
BOMB_RANGE = Rule("missile.bomb_range")


class MissileRangeRequest(Shooter):
    pass


class MissileRangeResult(Result):
    weapon: str
    in_range: bool
    max_paces: int
    range_dice: int
    modifiers: list[Modifier]
    """The range dice, for a maneuver test in Range and Cover. They never help the shot."""
    incidental: Damage
    mark: Damage
    superb: Damage
    va: Va
    load_actions: int | None
    shoot_actions: int | None
    working: list[Step]


class MissileHitRequest(Shooter):
    successes: Annotated[int, Whole(0, 999)]
    obstacle: Obstacle
    """The final obstacle of the test to hit."""


class DamageDie(Model):
    """The Die of Fate that grades a missile's hit."""

    face: int
    modifier: int
    total: int


class MissileHitResult(Blow):
    weapon: str
    die_of_fate: DamageDie | None
    barb: Damage | None
    """After a hit with a barbed head, what a failed `weapons/remove-barb` deals."""


class ShotRequest(Shooter, SkillUse):
    obstacle: Obstacle
    balance_dice: BalanceDice | None = None
    """The weapon's balance dice, if not those that its quality and make give."""


class ShotResult(MissileHitResult, Spending):
    misfired: bool
    test: TestResult | None
    """Null after a misfire: nothing is then tested, logged or spent."""


def missile_range(request: MissileRangeRequest) -> MissileRangeResult:
    """Give a missile weapon's range dice, damage and VA at a range, with its ammunition."""
    missile = ready(request)
    row = missile.row
    distance = request.range if missile.in_range else MissileRange.OUT_OF_RANGE
    nearer = {MissileRange.TOO_CLOSE: row.too_close_dice, MissileRange.OPTIMAL: row.optimal_dice}
    dice = max(nearer.get(distance, row.extreme_dice) + missile.head.range_dice, 0)
    summary = f"{row.name}, {spoken(distance)}: +{dice}D to maneuvers"
    return MissileRangeResult(
        summary=summary,
        weapon=row.name,
        in_range=missile.in_range,
        max_paces=missile.max_paces,
        range_dice=dice,
        modifiers=[Modifier(label=f"{row.name}, range dice", dice=dice)] if dice else [],
        **missile.damages._asdict(),
        va=missile.va,
        load_actions=row.load_actions,
        shoot_actions=row.shoot_actions,
        working=[*missile.working, RANGE.step(summary, "range_dice", dice)],
    )


def missile_hit(request: MissileHitRequest, dice: Dice) -> MissileHitResult:
    """Roll the Die of Fate for a missile whose test to hit was made elsewhere."""
    missile = _aim(request)
    return _land(missile, request.range, request.successes, request.obstacle, dice, "pool")


def shoot(request: ShotRequest, dice: Dice) -> ShotResult:
    """Shoot or throw: the gunpowder die, the test to hit, then the Die of Fate for damage."""
    missile = _aim(request, request.balance_dice)
    row, head = missile.row, missile.head
    extras = [
        Adjustment(BOMB, row.name, obstacle=row.obstacle),
        Adjustment(HEADS, head.name, obstacle=head.obstacle),
    ]
    setup = request.set_up(BANDS, extras, balance=missile.balance)
    if row.gunpowder:
        [face] = dice.roll("misfire", 1)
        missile.working.append(MISFIRE.step(f"The gunpowder die shows {face}", "misfired", face))
        if face == MISFIRE["face"]:
            blow = _no_hit(missile, "a misfire")
            return ShotResult(**dict(blow), misfired=True, effects=[], **spending(None))
    test = resolve(setup, request.obstacle, dice)
    blow = _land(missile, request.range, test.successes, test.obstacle.final, dice, "die_of_fate")
    return ShotResult(**blow.after_test(test), misfired=False)


def _aim(shooter: Shooter, balance_dice: int | None = None) -> Missile:
    missile = ready(shooter, balance_dice)
    if not missile.in_range:
        detail = f"{missile.row.name} reaches {missile.max_paces} paces: close the distance."
        far = shooter.range is MissileRange.OUT_OF_RANGE
        raise RANGE.refusal(detail, "/range" if far else "/paces")
    return missile


def _no_hit(missile: Missile, verdict: str) -> MissileHitResult:
    return MissileHitResult(
        summary=f"{missile.row.name}: {verdict}",
        weapon=missile.row.name,
        hit=None,
        damage=None,
        va=missile.va,
        die_of_fate=None,
        barb=None,
        working=missile.working,
    )


def _land(
    missile: Missile, distance: MissileRange, successes: int, obstacle: int, dice: Dice, stream: str
) -> MissileHitResult:
    if successes < obstacle:
        return _no_hit(missile, "a miss")
    row, [face] = missile.row, dice.roll(stream, 1)
    steps = [BANDS.step(f"The Die of Fate shows {face}", "die_of_fate", face)]
    steps += _modifiers(missile, distance, successes, obstacle)
    total = sum(step.value or 0 for step in steps)
    reached = [total >= cast(int, least) for least in (row.mark_from, row.superb_from)]
    hit = list(HitDegree)[sum(reached)]
    damage = missile.damages.of(hit)
    return MissileHitResult(
        summary=f"{row.name}: {hit} hit, {damage} at VA {missile.va}",
        weapon=row.name,
        hit=hit,
        damage=damage,
        va=missile.va,
        die_of_fate=DamageDie(face=face, modifier=total - face, total=total),
        barb=missile.damages.mark if missile.head.barbed else None,
        working=[*missile.working, *steps, BANDS.step(f"A total of {total} is {hit}", "hit")],
    )


def _modifiers(
    missile: Missile, distance: MissileRange, successes: int, obstacle: int
) -> list[Step]:
    table, bomb = DIE_OF_FATE_MODIFIERS, missile.row.kind is MissileKind.BOMB
    applied: list[tuple[Rule, DieOfFateModifierRow]] = []
    if successes > obstacle:
        multiples = [row for row in table if 0 < (row.times_obstacle or 0) * obstacle <= successes]
        best = max([table["exceed_obstacle"], *multiples], key=lambda row: row.modifier)
        applied.append((BEST, best))
    if distance is MissileRange.EXTREME:
        applied.append((BOMB_RANGE if bomb else RANGE, table["extreme_range"]))
    elif distance is MissileRange.TOO_CLOSE and bomb:
        applied.append((BOMB, table["lunging_distance"]))
    changes = [(rule, row.name, row.modifier) for rule, row in applied]
    changes.append((HEADS, missile.head.name, missile.head.die_of_fate))
    return [rule.step(f"{name}: {by:+}", "die_of_fate", by) for rule, name, by in changes if by]
