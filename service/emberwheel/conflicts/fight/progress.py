"""What an action does to its own fighter, whatever the dice and the foe do."""

from emberwheel.conflicts.fight.abilities import stat_of
from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import THROWN, Combatant
from emberwheel.conflicts.fight.moves import HESITATE, Deed, Move
from emberwheel.conflicts.fight.rows import FIGHT_ACTIONS, FightAction, FightLine, FightStance
from emberwheel.conflicts.fight.state import FightTask, Footing
from emberwheel.sheets.arms import BARE_FIST, weapon_named
from emberwheel.sheets.fields import MOST_TALLIED
from emberwheel.tables.rulebook import Rule

AIM = Rule("fight.aim")

_INTIMIDATING = FightTask(
    action=FightAction.INTIMIDATE, cost=FIGHT_ACTIONS[FightAction.INTIMIDATE].cost
)


def pass_action(bout: Bout, move: Move) -> None:
    fighter, deed = move.fighter, move.deed
    if move.played is None:
        return
    if deed is None:
        left = max(fighter.stands.hesitating - 1, 0)
        running = fighter.stands.running and left > 0
        fighter.set(hesitating=left, running=running, stunned=False)
        interrupt(fighter)
        _lapse(fighter)
        if move.played == HESITATE:
            falter(bout, fighter)
        return
    row, stands = FIGHT_ACTIONS[deed.action], fighter.stands
    strikes = stands.strikes + 1 if deed.completes else stands.strikes
    fighter.set(
        task=None if deed.completes else deed.task,
        strikes=min(strikes, MOST_TALLIED) if row.uses_speed else 0,
        aimed=stands.aimed if row.shoots or deed.action is FightAction.AIM else 0,
    )
    if deed.completes:
        _lapse(fighter)
        _complete(fighter, deed)


def interrupt(fighter: Combatant) -> None:
    """Ends whatever takes actions in a row."""
    fighter.set(task=None, strikes=0, aimed=0)


def _lapse(fighter: Combatant) -> None:
    """What was waiting for the next action goes with it."""
    fighter.set(block_dice=0, beat_dice=0, next_action_obstacle=0)


def falter(bout: Bout, fighter: Combatant) -> None:
    """Any hesitation ends a stance, a task and a lock on the foe."""
    fighter.set(stance=FightStance.NEUTRAL, task=None, aimed=0)
    bout.foe_of(fighter).set(locked=0)


def _complete(fighter: Combatant, deed: Deed) -> None:
    action, row, stands = deed.action, FIGHT_ACTIONS[deed.action], fighter.stands
    if row.stance:
        task = _INTIMIDATING if row.stance is FightStance.AGGRESSIVE else None
        fighter.set(stance=row.stance, task=task)
    elif row.row is FightLine.CHARGE:
        fighter.set(stance=FightStance.NEUTRAL)
    elif row.shoots:
        fighter.set(loaded=False, aimed=0)
        if fighter.missile and fighter.missile.kind in THROWN:
            fighter.hold(BARE_FIST)
    elif action is FightAction.DRAW:
        drawn = weapon_named(fighter.facts, deed.task.subject, deed.order.at)
        fighter.hold(drawn, loaded=deed.task.readied and drawn.is_missile)
    elif action is FightAction.LOAD:
        fighter.set(loaded=True)
    elif action is FightAction.AIM:
        most = -(-stat_of(fighter, "Perception") // 2) * AIM["dice"]
        fighter.set(aimed=min(stands.aimed + AIM["dice"], most))
    elif action is FightAction.GET_UP:
        fighter.set(footing=Footing.RISING if stands.footing is Footing.DOWN else Footing.STANDING)
