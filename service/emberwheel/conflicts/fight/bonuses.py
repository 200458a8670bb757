"""The dice and the obstacle that a Fight adds to a test."""

from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import HANDS, Combatant, hands_for
from emberwheel.conflicts.fight.lengths import stride_dice
from emberwheel.conflicts.fight.rows import FIGHT_ACTIONS, FIGHT_STANCES, FightAction, FightLine
from emberwheel.conflicts.fight.state import Footing
from emberwheel.rules.testing.attempt import RuledModifier
from emberwheel.rules.testing.building import Adjustment
from emberwheel.sheets.gear import SheetWeapon
from emberwheel.tables.rulebook import Rule

KNOCKED_DOWN = Rule("fight.knocked_down")
CARRY_OVERS = Rule("fight.carry_overs")
STANCE = Rule("fight.stance")
BLOCK_MARGIN = Rule("fight.block")
BEAT = Rule("fight.beat")
CHARGE = Rule("fight.charge")


def on_any_test(bout: Bout, fighter: Combatant) -> list[Adjustment]:
    """For being down or staggered. Call `tested` once the test is made."""
    staggered = Adjustment(CARRY_OVERS, "Staggered", obstacle=fighter.stands.next_test_obstacle)
    return [*for_footing(bout, fighter), staggered]


def tested(fighter: Combatant) -> None:
    fighter.set(next_test_obstacle=0)


def for_footing(bout: Bout, fighter: Combatant) -> list[Adjustment]:
    footing = fighter.stands.footing
    if footing is Footing.STANDING:
        return []
    obstacle = bout.ruled(KNOCKED_DOWN, f"{footing}_obstacle")
    return [Adjustment(KNOCKED_DOWN, "Knocked down", obstacle=obstacle)]


def on_the_action(
    bout: Bout, fighter: Combatant, action: FightAction, weapon: SheetWeapon
) -> list[Adjustment]:
    """What falls on an action's pool before any split, apart from a lock."""
    stands = fighter.stands
    found = [
        *on_any_test(bout, fighter),
        Adjustment(BLOCK_MARGIN, "From a Block", stands.block_dice),
        Adjustment(BEAT, "From a Beat", stands.beat_dice),
        Adjustment(CARRY_OVERS, "From the foe's last action", 0, stands.next_action_obstacle),
    ]
    if action is FightAction.BEAT and hands_for(weapon) == HANDS:
        found.append(Adjustment(BEAT, "Two hands", BEAT["two_handed"]))
    if action is FightAction.COUNTERSTRIKE:
        found += for_stance(fighter, action, FightLine.COUNTERSTRIKE)
    if FIGHT_ACTIONS[action].row is FightLine.CHARGE:
        found.append(Adjustment(CHARGE, "Charging", CHARGE["dice"]))
        found += stride_dice(fighter, bout.foe_of(fighter))
    return found


def for_stance(fighter: Combatant, action: FightAction, row: FightLine) -> list[Adjustment]:
    if FIGHT_ACTIONS[action].stance:
        return []
    stance = FIGHT_STANCES[fighter.stands.stance]
    dice = stance.dice if row in stance.helps and not fighter.stands.stance_vied else 0
    obstacle = stance.obstacle if row in stance.hinders else 0
    return [Adjustment(STANCE, f"{stance.name} stance", dice, obstacle)]


def as_modifiers(adjustments: list[Adjustment]) -> tuple[RuledModifier, ...]:
    """For a test that another subject builds."""
    return tuple(
        RuledModifier(rule=each.rule.id, label=each.text, dice=each.dice, obstacle=each.obstacle)
        for each in adjustments
        if each.dice or each.obstacle
    )
