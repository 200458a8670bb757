"""Builds the pools of one action from the sheet, the weapon and the state of the Fight."""

from collections.abc import Callable, Sequence

from emberwheel.base.errors import AgainstTheRules
from emberwheel.base.models import Step
from emberwheel.base.text import key_of
from emberwheel.conflicts.fight.abilities import exponent_of, is_opened, lock_on
from emberwheel.conflicts.fight.bonuses import for_stance, on_the_action
from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import Combatant, melee_row
from emberwheel.conflicts.fight.contest import LOST_DICE
from emberwheel.conflicts.fight.lengths import length_penalty
from emberwheel.conflicts.fight.meeting import Reading
from emberwheel.conflicts.fight.moves import Deed, Move
from emberwheel.conflicts.fight.rows import FIGHT_ACTIONS, FightAction, FightCell, FightLine
from emberwheel.conflicts.splitting import Placed, half_of, placed
from emberwheel.play.core.asking import Part, Roll
from emberwheel.play.core.scene import Scene
from emberwheel.play.core.turns import Turn
from emberwheel.play.wielding import shield_dice, with_weapon
from emberwheel.rules.armor.shields import SHIELD_DICE
from emberwheel.rules.testing import building
from emberwheel.rules.testing.building import Adjustment, Setup, TestObstacle
from emberwheel.rules.testing.splitting import split, with_extras
from emberwheel.sheets.arms import melee_numbers, shield_in_hand
from emberwheel.tables.rulebook import Rule

LOCK = Rule("fight.lock")
ESCAPE = Rule("fight.escape")


class _AtObstacleZero(Setup):
    """An escape that nothing opposes, where every success that the penalties leave counts."""

    def against(self, base: int) -> tuple[TestObstacle, list[Step]]:
        final = max(self.penalty, 0)
        step = ESCAPE.step("Nothing opposes the escape: Ob 0", "obstacle", final - self.penalty)
        return TestObstacle(final=final, counted=max(final, 1)), [step, *self.working]


def roll_of(scene: Scene, fighter: Combatant, deed: Deed) -> Roll:
    """The roll that was asked for, less what the volley's earlier actions have taken from it."""
    asked, ability = deed.asked, deed.ability or ""
    changes: dict[str, object] = {"ability": ability}
    if asked.ability not in (None, ability):
        scene.working.append(LOST_DICE.step(f"{fighter.name} rolls {ability} instead", "rolls"))
        changes |= {"root": None, "roots": ()}
    elif is_opened(fighter.facts, ability):
        changes["root"] = None
    forks = tuple(each for each in asked.forks if _can_fork(fighter, each, ability, deed.action))
    if forks != asked.forks:
        scene.working.append(LOST_DICE.step(f"{fighter.name} has lost a FoRK", "rolls"))
    return asked.model_copy(update={**changes, "forks": forks})


def for_lock(fighter: Combatant, turn: Turn, action: FightAction) -> Adjustment:
    assert turn.purpose
    rolled = turn.person.ability(turn.purpose.rolled)
    return Adjustment(LOCK, "In a lock", -lock_on(fighter, rolled, action))


def unless_empty(build: Callable[[], Setup]) -> Setup | None:
    """Armor or a trait can take a pool's last die, and that must not stop a volley."""
    try:
        return build()
    except AgainstTheRules as refusal:
        if refusal.members["rule"] != building.NO_DICE.id:
            raise
        return None


def pools_of(
    scene: Scene, bout: Bout, move: Move, foes: Move, readings: Sequence[Reading], first: bool
) -> list[Placed | None]:
    """One for each reading. `first` is whether the action opens its volley."""
    fighter, deed = move.fighter, move.deed
    assert deed
    row = FIGHT_ACTIONS[deed.action]
    if deed.ability is None or not (readings or (row.splits and first)):
        return [None] * len(readings)
    turn = scene.draft(roll_of(scene, fighter, deed), at=deed.order.at)
    extras = [
        for_lock(fighter, turn, deed.action),
        *on_the_action(bout, fighter, deed.action, deed.weapon),
    ]
    if not row.splits:
        extras += _on_part(bout, move, foes, readings[0])
    if row.with_weapon:
        weapon = melee_numbers(fighter.facts, deed.weapon)
        whole = unless_empty(lambda: with_weapon(turn, weapon, *extras))
    else:
        kind = _AtObstacleZero if readings[0].cell is FightCell.NONE else Setup
        with turn.pointing():
            whole = unless_empty(lambda: kind(turn.attempt, extras))
    if whole is None:
        return [None] * len(readings)
    if not row.splits:
        return [placed(scene, turn, whole, Part.ACTION)]

    parts = split(whole, _attacking(whole, deed, first, scene.working), f"{turn.at}/attack")
    pools: list[Placed | None] = []
    for reading in readings:
        part = parts.attack if reading.part is Part.ATTACK else parts.defense
        part = with_extras(part, _on_part(bout, move, foes, reading))
        if opens := not any(pools):
            part.spent = whole.spent
        pools.append(placed(scene, turn, part, reading.part, opens) if part.pool.size else None)
    return pools


def _on_part(bout: Bout, move: Move, foes: Move, reading: Reading) -> list[Adjustment]:
    fighter, deed = move.fighter, move.deed
    assert deed
    if deed.action is FightAction.COUNTERSTRIKE:
        return []
    found = for_stance(fighter, deed.action, reading.row)
    if reading.row is not FightLine.BLOCK:
        return [*found, *length_penalty(bout, fighter, deed.action, deed.weapon)]
    found += shield_dice(fighter.facts, _va_of(foes))
    if deed.action is FightAction.BLOCK_AND_STRIKE and (shield := shield_in_hand(fighter.facts)):
        blade = shield.row().block_and_strike_dice if deed.weapon is fighter.off_hand else 0
        found.append(Adjustment(SHIELD_DICE, "The parrying blade strikes", blade))
    return found


def _va_of(move: Move) -> int:
    """A Lock, a Push or a Throw has no weapon to get past a shield with."""
    deed = move.deed
    assert deed, "a Block rolls only against an action"
    row = FIGHT_ACTIONS[deed.action]
    return melee_row(deed.weapon).va if row.with_weapon or row.uses_speed else 0


def _attacking(whole: Setup, deed: Deed, first: bool, working: list[Step]) -> int:
    """A later action's pool may have shrunk since it was asked for."""
    asked, size = deed.asked.attack, whole.pool.size
    if asked is None:
        return half_of(whole)
    if asked > size and not first:
        working.append(LOST_DICE.step(f"Only {size}D are left to attack", "rolls"))
        return size
    return asked


def _can_fork(fighter: Combatant, fork: str, ability: str, action: FightAction) -> bool:
    other = key_of(fork) != key_of(ability) and is_opened(fighter.facts, ability)
    return other and exponent_of(fighter, fork, action) > 0
