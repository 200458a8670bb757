"""What a fighter might do after the first action of a volley."""

from collections.abc import Iterator, Sequence

from emberwheel.conflicts.fight.abilities import usable
from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.moves import must_roll, weapon_for
from emberwheel.conflicts.fight.permitting import must_come_first, objections
from emberwheel.conflicts.fight.rows import FightAction
from emberwheel.conflicts.fight.tasks import choices_for
from emberwheel.conflicts.state import AllowedAction


def later_actions(bout: Bout, fighter: Combatant, opening: Sequence[AllowedAction]) -> list[str]:
    at_once, ways = {each.action for each in opening}, [*_ways_to_stand(bout, fighter)]
    return [
        action.value
        for action in FightAction
        if not must_come_first(action)
        and (action in at_once or any(_could_play(*way, action) for way in ways))
    ]


def _ways_to_stand(bout: Bout, fighter: Combatant) -> Iterator[tuple[Bout, Combatant]]:
    """Earlier actions can end a run of Strikes, change what is in hand, and load it or loose it."""
    for weapon in (fighter.stands.weapon, *choices_for(fighter, FightAction.DRAW)):
        for loaded in (False, True):
            trial = bout.rehearsal()
            changed = trial.fighter(fighter.who)
            changed.set(weapon=weapon, off_hand=None, loaded=loaded, strikes=0)
            yield trial, changed
            if not changed.weapon.is_missile:
                break


def _could_play(bout: Bout, fighter: Combatant, action: FightAction) -> bool:
    weapon = weapon_for(fighter, action)
    if any(not each.may_pass for each in objections(bout, fighter, action, weapon, first=False)):
        return False
    return not must_roll(action) or bool(usable(fighter, action, weapon))
