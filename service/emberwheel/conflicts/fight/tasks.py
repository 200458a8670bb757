"""What an action costs, and how far a task of several actions has come."""

from emberwheel.base.errors import AgainstTheRules
from emberwheel.base.text import key_of, quote
from emberwheel.conflicts.fight.asking import ASSESS, FightActionRequest, Order
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.rows import FIGHT_ACTIONS, FightAction
from emberwheel.conflicts.fight.state import FightTask
from emberwheel.play.casting import Casting, plan_casting
from emberwheel.play.core.asking import Roll
from emberwheel.sheets.arms import BARE_FIST, skill_for, weapon_named
from emberwheel.sheets.gear import SheetWeapon
from emberwheel.tables.rulebook import Rule

TASKS = Rule("fight.tasks")
DRAW = Rule("fight.draw")

_CHOOSING = FightAction.DRAW, FightAction.CAST, FightAction.DROP_SPELL


def choices_for(fighter: Combatant, action: FightAction) -> list[str]:
    """The weapons that could be drawn, or the spells that could be cast or dropped."""
    facts = fighter.facts
    if action is FightAction.CAST:
        return [spell.name for spell in facts.spells]
    if action is FightAction.DROP_SPELL:
        return [*dict.fromkeys(facts.sustained)]
    if action is not FightAction.DRAW:
        return []
    in_hand = fighter.weapon
    weapons = (each for each in (*facts.weapons, BARE_FIST) if each is not in_hand)
    return [each.name for each in weapons if _can_be_wielded(each)]


def task_for(fighter: Combatant, action: FightAction, order: Order) -> FightTask:
    """The task as this action leaves it: the one under way, a step further, or else a new one."""
    asked, under_way = order.asked, fighter.stands.task
    named = asked.spell
    if action is FightAction.DRAW and asked.weapon:
        named = weapon_named(fighter.facts, asked.weapon, f"{order.at}/weapon").name
    if under_way and under_way.action is action and _carries_on(under_way, asked, named):
        subject = _subject(fighter, action, under_way.subject, order.at)
        return under_way.model_copy(update={"done": under_way.done + 1, "subject": subject})
    task = FightTask(
        action=action,
        cost=1,
        subject=_subject(fighter, action, named, order.at),
        readied=asked.readied,
        carefully=asked.carefully,
        hastily=asked.hastily,
    )
    return task.model_copy(update={"cost": _cost(fighter, task, order)})


def plain_cost(fighter: Combatant, action: FightAction) -> int:
    """What an action costs with no choice made."""
    if action is FightAction.LOAD and fighter.missile:
        return fighter.missile.load_actions or 1
    if action is FightAction.CAST:
        return fighter.facts.spells[0].actions
    return FIGHT_ACTIONS[action].cost


def casting_of(roll: Roll, task: FightTask) -> Casting:
    """The casting that ends a task, with the care and the haste that it was begun with."""
    shared = {name: value for name, value in roll if name in Casting.model_fields}
    own = {"spell": task.subject, "carefully": task.carefully, "hastily": task.hastily}
    shared.pop("location")
    return Casting.model_validate(shared | own)


def _can_be_wielded(weapon: SheetWeapon) -> bool:
    try:
        skill_for(weapon, "")
    except AgainstTheRules:
        return False
    return not weapon.broken


def _carries_on(task: FightTask, asked: FightActionRequest, named: str | None) -> bool:
    """A choice that is left out stands. Another choice begins another task."""
    return (
        key_of(named or task.subject or "") == key_of(task.subject or "")
        and asked.readied in (False, task.readied)
        and asked.carefully in (0, task.carefully)
        and asked.hastily in (0, task.hastily)
        and asked.extra_actions in (0, task.cost - 1)
    )


def _subject(fighter: Combatant, action: FightAction, named: str | None, at: str) -> str | None:
    if action not in _CHOOSING:
        return None
    choices = choices_for(fighter, action)
    for choice in choices:
        if named is None or key_of(named) == key_of(choice):
            return choice
    field = "weapon" if action is FightAction.DRAW else "spell"
    detail = f"{quote(named or '')} is no choice for this action: name one of {', '.join(choices)}."
    raise TASKS.refusal(detail, f"{at}/{field}")


def _cost(fighter: Combatant, task: FightTask, order: Order) -> int:
    if task.action is FightAction.CAST:
        return plan_casting(fighter.facts, casting_of(order.asked, task), order.at).actions
    if task.action is FightAction.GET_UP:
        return 1  # Its two actions may be split, so each has its effect at once.
    if task.readied:
        return DRAW["readied"]
    if task.action is FightAction.ASSESS:
        return 1 + (order.asked.extra_actions or min(order.repeats, ASSESS["most"]))
    return plain_cost(fighter, task.action)
