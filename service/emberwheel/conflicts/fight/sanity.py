"""Refuses a Fight's state that contradicts itself or the sheets."""

from emberwheel.base.errors import ConflictingFields
from emberwheel.base.text import quote
from emberwheel.conflicts.fight.asking import ASSESS
from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import HANDS, Combatant, hands_for
from emberwheel.conflicts.fight.permitting import IN_HAND
from emberwheel.conflicts.fight.rows import FightAction
from emberwheel.conflicts.fight.spreading import room
from emberwheel.conflicts.fight.state import Fighter
from emberwheel.sheets.arms import BARE_FIST, skill_for


def check_fight(bout: Bout) -> None:
    """Needs no sheet."""
    for side, fighter in zip(bout.state.sides, bout.fighters, strict=True):
        if side.fighter is None:
            raise _nonsense("A side of a Fight needs its fighter", fighter.at)
        if fault := _fault(bout, fighter, side.fighter):
            raise _nonsense(fault[1], f"{fighter.at}/{fault[0]}")


def check_hands(fighter: Combatant) -> None:
    weapon, second = fighter.weapon, fighter.off_hand
    skill_for(weapon, f"{fighter.at}/weapon")
    if second is None:
        return
    at = f"{fighter.at}/off_hand"
    skill_for(second, at)
    if second.is_missile or second in (weapon, BARE_FIST) or hands_for(second) == HANDS:
        detail = f"{quote(second.name)} is no second, one-handed melee weapon: name another."
        raise IN_HAND.refusal(detail, at)


def _fault(bout: Bout, fighter: Combatant, stands: Fighter) -> tuple[str, str] | None:
    played, task = stands.played, stands.task
    if len(played) != bout.state.volley - 1:
        return "played", "This needs a count for each volley that the exchange has had"
    if any(count > room(stands.due, played[:index]).most for index, count in enumerate(played)):
        return "played", "A volley holds more actions than were due"
    if task and task.done >= task.cost:
        return "task", "A task under way must have actions to go"
    if task and task.action is FightAction.ASSESS and task.cost > 1 + ASSESS["most"]:
        return "task", "No Assess takes so many actions"
    if stands.closed and not bout.holds(fighter):
        return "closed", "Only the holder of the advantage has closed in"
    if stands.running and not stands.hesitating:
        return "running", "Only someone who hesitates runs"
    if stands.apart and (bout.in_a_lock or bout.state.exchange == 1):
        return "apart", "Nobody has disengaged in a lock, or in the first exchange"
    return None


def _nonsense(fault: str, pointer: str) -> ConflictingFields:
    return ConflictingFields(f"{fault}: send the state as it was returned.", pointer)
