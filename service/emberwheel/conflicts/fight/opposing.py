"""Turns the cells that two moves read into pools with obstacles, or with pools to face."""

from emberwheel.base.models import Step
from emberwheel.base.text import key_of, spoken
from emberwheel.conflicts.fight.abilities import ESCAPES_WITH, exponent_of, stat_of
from emberwheel.conflicts.fight.bonuses import on_any_test
from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.contest import Hand
from emberwheel.conflicts.fight.meeting import VERSUS, Reading, readings
from emberwheel.conflicts.fight.moves import Move
from emberwheel.conflicts.fight.pools import for_lock, pools_of, unless_empty
from emberwheel.conflicts.fight.rows import FightAction, FightCell, FightLine
from emberwheel.conflicts.splitting import Placed, placed
from emberwheel.play.core.asking import Part, Roll
from emberwheel.play.core.scene import Scene
from emberwheel.rules.weapons.strikes import STRIKE
from emberwheel.sheets.arms import skill_for
from emberwheel.tables.rulebook import Rule

FIGHT_CELLS = Rule("fight.matrix")
FOES_EXPONENT = Rule("fight.foes_exponent")
DISPUTED = Rule("fight.disputed_cells")
COUNTERSTRIKE = Rule("fight.counterstrike")
BLOCK_AND_STRIKE = Rule("fight.block_and_strike")
ITS_COLUMN = Rule("fight.block_and_strike_column")

_DISPUTED = {
    (FightLine.BLOCK, FightLine.THROW),
    (FightLine.COUNTERSTRIKE, FightLine.THROW),
    (FightLine.LOCK, FightLine.DISARM),
    (FightLine.THROW, FightLine.LOCK),
}

Hands = dict[Reading, Hand]


def hands_of(scene: Scene, bout: Bout, move: Move, foes: Move, first: bool) -> Hands:
    """A move's pools, each with its obstacle. `face` then pairs those that have none."""
    read = readings(move.bearing, foes.bearing)
    if not read and is_escape(move):
        read = [
            Reading(Part.ACTION, FightLine.AVOID, foes.bearing.line, FightCell.NONE, Part.ACTION)
        ]
    scene.working += [_cited(move, foes, reading) for reading in read]
    if move.deed:
        pools = pools_of(scene, bout, move, foes, read, first)
    else:
        pools = [_runners_pool(scene, bout, move.fighter, foes) for _ in read]
    hands = {}
    for reading, pool in zip(read, pools, strict=True):
        obstacle = _obstacle(reading.cell, foes.fighter, scene.working)
        evades = reading.row is FightLine.AVOID
        hands[reading] = Hand(move.fighter, pool, obstacle, None, reading.defends, evades)
    return hands


def face(own: Hands, foes: Hands) -> None:
    by_part = {reading.part: hand for reading, hand in foes.items()}
    for reading, hand in own.items():
        if reading.cell in VERSUS:
            hand.against = by_part[reading.against]


def is_escape(move: Move) -> bool:
    deed = move.deed
    if not (deed and deed.action is FightAction.AVOID):
        return False
    return key_of(deed.ability or "") in map(key_of, ESCAPES_WITH)


def skill_of(foe: Combatant) -> int:
    """The foe's skill with the weapon in hand."""
    return exponent_of(foe, skill_for(foe.weapon, "/sheets"))


def _obstacle(cell: FightCell, foe: Combatant, working: list[Step]) -> int | None:
    if cell in VERSUS:
        return None
    if cell is FightCell.NONE:
        return 0
    if cell is FightCell.OB_1:
        return STRIKE["obstacle"]
    ability = cell.removeprefix("half_")
    exponent = skill_of(foe) if ability == FightCell.SKILL else stat_of(foe, ability)
    obstacle = max(exponent if cell is FightCell.SKILL else -(-exponent // 2), 1)
    text = f"{foe.name}'s {ability} stands at {exponent}: Ob {obstacle}"
    working.append(FOES_EXPONENT.step(text, "rolls", obstacle))
    return obstacle


def _runners_pool(scene: Scene, bout: Bout, runner: Combatant, foes: Move) -> Placed | None:
    stat = "Agility" if foes.bearing.line is FightLine.LOCK else "Speed"
    turn = scene.draft(Roll(who=runner.who), stat)
    extras = [for_lock(runner, turn, FightAction.IDLE), *on_any_test(bout, runner)]
    setup = unless_empty(lambda: turn.setup(extras))
    return placed(scene, turn, setup, Part.ACTION) if setup else None


def _cited(move: Move, foes: Move, reading: Reading) -> Step:
    if reading.row is FightLine.COUNTERSTRIKE and reading.part is Part.ATTACK:
        rule = BLOCK_AND_STRIKE if foes.bearing.also_blocks else COUNTERSTRIKE
    elif foes.bearing.also_blocks:
        rule = ITS_COLUMN
    elif (reading.row, reading.column) in _DISPUTED:
        rule = DISPUTED
    else:
        rule = BLOCK_AND_STRIKE if move.bearing.also_blocks else FIGHT_CELLS
    meeting = f"{spoken(reading.row)} against {spoken(reading.column)}"
    text = f"{move.fighter.name}'s {reading.part}, {meeting}: {spoken(reading.cell)}"
    return rule.step(text, "rolls")
