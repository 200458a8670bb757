"""What weapon length and stride are worth."""

from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import BARE_HANDS, Combatant, length_of
from emberwheel.conflicts.fight.rows import FIGHT_ACTIONS, FIGHT_LENGTHS, FightAction, FightReach
from emberwheel.rules.testing.building import Adjustment
from emberwheel.sheets.arms import shield_in_hand
from emberwheel.sheets.gear import SheetWeapon
from emberwheel.sheets.reading import attributes_of
from emberwheel.tables.rulebook import Rule

LENGTH_DICE = Rule("fight.length_dice")
LENGTH_PENALTY = Rule("fight.length_penalty")
LONGER_STRIDE = Rule("fight.stride")
MUCH_LONGER_STRIDE = Rule("fight.long_stride")

_PENALTIES = {row.step: row.penalties for row in FIGHT_LENGTHS}


def length_penalty(
    bout: Bout, fighter: Combatant, action: FightAction, weapon: SheetWeapon
) -> list[Adjustment]:
    """For an action against the holder of the advantage."""
    holder, reach = bout.foe_of(fighter), FIGHT_ACTIONS[action].length
    if reach is None or not bout.holds(holder):
        return []
    length = length_of(weapon) if reach is FightReach.WEAPON else BARE_HANDS
    if reach is FightReach.HANDS_OR_SHIELD and shield_in_hand(fighter.facts):
        length = LENGTH_PENALTY["shield"]
    text = f"Length {length} against the advantage at length {holder.length}"
    return [Adjustment(LENGTH_PENALTY, text, obstacle=_PENALTIES[holder.length][length])]


def length_dice(bout: Bout, fighter: Combatant, engaging: bool) -> list[Adjustment]:
    """For a test of position."""
    gap = fighter.length - bout.foe_of(fighter).length
    favored = gap > 0 if engaging else bout.holds(fighter)
    if not (favored and gap):
        return []
    dice = bout.ruled(LENGTH_DICE, "length_dice" if abs(gap) == 1 else "wide_length_dice")
    return [Adjustment(LENGTH_DICE, f"A gap of {abs(gap)} in length", dice)]


def stride_dice(fighter: Combatant, foe: Combatant) -> list[Adjustment]:
    gap = attributes_of(fighter.facts).stride - attributes_of(foe.facts).stride
    if gap <= 0:
        return []
    rule = MUCH_LONGER_STRIDE if gap >= MUCH_LONGER_STRIDE["gap"] else LONGER_STRIDE
    return [Adjustment(rule, f"A stride longer by {gap}", rule["dice"])]
