"""What each fighter may do next, so that a client needs no rules."""

from collections.abc import Iterator, Sequence

from emberwheel.conflicts.course import ConflictResult
from emberwheel.conflicts.fight.abilities import dice_left, is_opened, usable
from emberwheel.conflicts.fight.bonuses import on_the_action
from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.exchange import can_position, is_rooted, must_position, open_volley
from emberwheel.conflicts.fight.following import later_actions
from emberwheel.conflicts.fight.moves import must_roll, weapon_for
from emberwheel.conflicts.fight.permitting import objections
from emberwheel.conflicts.fight.rows import FIGHT_ACTIONS, FightAction
from emberwheel.conflicts.fight.scripting import Script
from emberwheel.conflicts.fight.state import FightIntent
from emberwheel.conflicts.fight.tasks import choices_for, plain_cost
from emberwheel.conflicts.state import AllowedAction, SideOptions
from emberwheel.rules.testing.abilities import Kind
from emberwheel.sheets.arms import melee_numbers
from emberwheel.sheets.fields import MOST_TALLIED
from emberwheel.sheets.gear import SheetWeapon
from emberwheel.sheets.hindrances import Purpose, hindrances
from emberwheel.sheets.sheet import Sheet


class FightResult(ConflictResult):
    """What every call in a Fight answers."""

    lead: int
    """1 if the first side holds the advantage, -1 if the second does, and otherwise 0."""

    def options(self, sheets: Sequence[Sheet]) -> Sequence[SideOptions]:
        bout = Bout.on_sheets(self.state, sheets)
        open_volley(bout)
        return [_options_of(bout, fighter) for fighter in bout.fighters]


def intents_of(fighter: Combatant) -> list[FightIntent]:
    """The default comes first. Someone who stands and drools can only let the foe have it."""
    if fighter.stands.running:
        return [FightIntent.DISENGAGE]
    return [FightIntent.VIE] if is_rooted(fighter) else [*FightIntent]


def _options_of(bout: Bout, fighter: Combatant) -> SideOptions:
    script, waits = Script(bout, fighter), must_position(bout)
    due = min(script.room.most, script.left)
    opening = tuple(_allowed(bout, fighter)) if due and not waits else ()
    return SideOptions(
        who=fighter.who,
        due=due,
        due_in_exchange=script.left,
        actions=opening,
        later=tuple(later_actions(bout, fighter, opening)) if opening and due > 1 else (),
        intents=tuple(intents_of(fighter)) if can_position(bout) else (),
        must_position=waits,
    )


def _allowed(bout: Bout, fighter: Combatant) -> Iterator[AllowedAction]:
    task = fighter.stands.task
    for action in FightAction:
        weapon = weapon_for(fighter, action)
        if any(objections(bout, fighter, action, weapon, first=True)):
            continue
        abilities = usable(fighter, action, weapon)
        if must_roll(action) and not abilities:
            continue
        choices, cost = choices_for(fighter, action), plain_cost(fighter, action)
        if task and task.action is action:
            choices.sort(key=lambda name: name != task.subject)
            cost = task.cost - task.done
        splits = FIGHT_ACTIONS[action].splits
        yield AllowedAction(
            action=action.value,
            abilities=tuple(abilities),
            beginners_luck=bool(abilities) and not is_opened(fighter.facts, abilities[0]),
            dice=_to_divide(bout, fighter, action, weapon, abilities[0]) if splits else None,
            cost=min(cost, MOST_TALLIED),
            choices=tuple(choices),
        )


def _to_divide(
    bout: Bout, fighter: Combatant, action: FightAction, weapon: SheetWeapon, ability: str
) -> int:
    extras = on_the_action(bout, fighter, action, weapon)
    balance = melee_numbers(fighter.facts, weapon).balance
    by_traits = hindrances(fighter.facts, Purpose(ability, ability, Kind.SKILL))
    dice = dice_left(fighter, ability, action) + sum(each.modifier.dice for each in by_traits)
    return max(dice + sum(each.dice for each in extras) + (balance.dice if balance else 0), 0)
