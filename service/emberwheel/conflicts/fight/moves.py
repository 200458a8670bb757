"""What a fighter really does with one action, which is not always what was scripted."""

from typing import NamedTuple

from emberwheel.base.errors import EmberwheelError
from emberwheel.base.text import quote
from emberwheel.conflicts.fight.abilities import ability_for, permitted
from emberwheel.conflicts.fight.asking import FightActionRequest, Order
from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.meeting import Bearing
from emberwheel.conflicts.fight.permitting import Objection, objections
from emberwheel.conflicts.fight.rows import FIGHT_ACTIONS, FightAction, FightLine, FightStance
from emberwheel.conflicts.fight.state import FightTask
from emberwheel.conflicts.fight.tasks import casting_of, task_for
from emberwheel.play.casting import plan_casting
from emberwheel.sheets.arms import missile_numbers, weapon_named
from emberwheel.sheets.gear import SheetWeapon
from emberwheel.tables.rulebook import Rule

ABILITIES = Rule("fight.abilities")
HESITATION_ACTIONS = Rule("fight.hesitation_actions")
CARRY_OVERS = Rule("fight.carry_overs")
STANCE = Rule("fight.stance")
SEALED = Rule("conflict.sealed")

HESITATE, STUNNED = "hesitate", "stunned"
_IDLE = Bearing(FightLine.IDLE)


class Deed(NamedTuple):
    """An action that is played as it was scripted."""

    order: Order
    task: FightTask
    weapon: SheetWeapon
    ability: str | None
    """None if it has nothing to roll."""

    @property
    def action(self) -> FightAction:
        return self.task.action

    @property
    def asked(self) -> FightActionRequest:
        return self.order.asked

    @property
    def completes(self) -> bool:
        return self.task.done >= self.task.cost


class Move(NamedTuple):
    fighter: Combatant
    order: Order | None
    played: str | None = None
    """An action's key, `hesitate` or `stunned`. None if the fighter has no action here."""
    bearing: Bearing = _IDLE
    deed: Deed | None = None
    replaced: Objection | None = None
    """Why the script was not followed."""


def move_for(bout: Bout, fighter: Combatant, order: Order | None, first: bool) -> Move:
    """Changes nothing. Raises if one of the order's own choices cannot be honored."""
    stands, name = fighter.stands, fighter.name
    if stands.hesitating:
        line = FightLine.RUNNING if stands.running else FightLine.STUNNED
        why = Objection(HESITATION_ACTIONS, f"{name} hesitates")
        return Move(fighter, order, HESITATE, Bearing(line), replaced=why)
    if stands.stunned:
        why = Objection(CARRY_OVERS, f"{name} has lost this action")
        return Move(fighter, order, STUNNED, Bearing(FightLine.STUNNED), replaced=why)
    if order is None:
        return Move(fighter, None)
    deed = deed_for(bout, fighter, order, first)
    if isinstance(deed, Objection):
        return idle(fighter, order, deed)
    if deed.action is FightAction.AVOID and stands.stance is FightStance.AGGRESSIVE:
        why = Objection(STANCE, f"{name} hesitates, for an Avoid in the aggressive stance")
        return Move(fighter, order, HESITATE, Bearing(FightLine.STUNNED), replaced=why)
    return Move(fighter, order, deed.action, _bearing(bout, deed), deed)


def idle(fighter: Combatant, order: Order | None, why: Objection) -> Move:
    return Move(fighter, order, FightAction.IDLE, replaced=why)


def deed_for(bout: Bout, fighter: Combatant, order: Order, first: bool) -> Deed | Objection:
    action = order.action
    if action is None:
        return Objection(SEALED, f"{quote(order.asked.action)} is no action of a Fight")
    weapon = weapon_for(fighter, action, order.asked.weapon)
    if objection := next(objections(bout, fighter, action, weapon, first), None):
        return objection
    ability = ability_for(fighter, action, weapon, order.asked.ability)
    if ability is None and must_roll(action):
        return Objection(ABILITIES, lack_of_ability(fighter, action, weapon))
    deed = Deed(order, task_for(fighter, action, order), weapon, ability)
    if action is FightAction.CAST and deed.completes:
        plan_casting(fighter.facts, casting_of(order.asked, deed.task), order.at)
    if FIGHT_ACTIONS[action].shoots and deed.completes:
        _check_aim(fighter, weapon, order)
    return deed


def _check_aim(fighter: Combatant, weapon: SheetWeapon, order: Order) -> None:
    try:
        missile_numbers(fighter.facts, weapon, order.asked)
    except EmberwheelError as refusal:
        raise refusal.within(order.at) from None


def must_roll(action: FightAction) -> bool:
    """A stance can be entered by someone who cannot roll the action that it counts as."""
    row = FIGHT_ACTIONS[action]
    return bool(row.abilities or row.with_weapon) and not row.stance


def lack_of_ability(fighter: Combatant, action: FightAction, weapon: SheetWeapon) -> str:
    names = " or ".join(permitted(action, weapon, fighter.stands.locked > 0)) or "nothing"
    return f"{fighter.name}'s {FIGHT_ACTIONS[action].name} rolls {names}, which must have dice"


def weapon_for(fighter: Combatant, action: FightAction, named: str | None = None) -> SheetWeapon:
    """The weapon that an action is made with. One that has left the hand is passed over."""
    row, held = FIGHT_ACTIONS[action], fighter.melee_weapons
    if not (row.uses_speed or (row.with_weapon and not row.shoots)):
        return fighter.weapon
    asked = weapon_named(fighter.facts, named, "") if named else None
    return next((each for each in held if each is asked), held[0])


def _bearing(bout: Bout, deed: Deed) -> Bearing:
    action, row = deed.action, FIGHT_ACTIONS[deed.action].row
    if action is FightAction.GREAT_STRIKE and not deed.completes:
        return Bearing(FightLine.STUNNED)
    if action is FightAction.ASSESS:
        return Bearing(FightLine.ASSESS)
    if row is None or bout.apart:
        return _IDLE
    return Bearing(row, also_blocks=action is FightAction.BLOCK_AND_STRIKE)
