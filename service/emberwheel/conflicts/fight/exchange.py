"""What passes between volleys and between exchanges."""

from collections.abc import Sequence

from emberwheel.base.models import Step
from emberwheel.conflicts.fight.bout import Bout, Claim
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.moves import HESITATE
from emberwheel.conflicts.fight.scripting import Script
from emberwheel.conflicts.state import VOLLEYS
from emberwheel.tables.rulebook import Rule

HESITATION_POSITION = Rule("fight.hesitation_position")


def open_volley(bout: Bout) -> None:
    """A Block's die that was left over from the last exchange was for vying alone."""
    if bout.state.volley == 1:
        for fighter in bout.fighters:
            fighter.set(block_dice=0)


def close_volley(
    bout: Bout, scripts: Sequence[Script], played: dict[Combatant, set[str]], working: list[Step]
) -> None:
    """`played` has what each fighter did in the volley."""
    idlers = [each for each, own in played.items() if own == {HESITATE} and bout.holds(each)]
    bout.award([Claim(bout.foe_of(each), HESITATION_POSITION) for each in idlers], working)
    for script in scripts:
        script.close()
    if bout.state.volley == VOLLEYS:
        for fighter in bout.fighters:
            fighter.set(due=0, played=(), positioned=False, stance_vied=False)
        concede_to_hesitation(bout, working)


def concede_to_hesitation(bout: Bout, working: list[Step]) -> None:
    if not bout.apart:
        still = filter(is_rooted, bout.fighters)
        bout.award([Claim(bout.foe_of(each), HESITATION_POSITION) for each in still], working)


def is_rooted(fighter: Combatant) -> bool:
    """Whether the fighter hesitates in a way that allows no test of position."""
    return fighter.stands.hesitating > 0 and not fighter.stands.running


def can_position(bout: Bout) -> bool:
    settled = any(each.stands.positioned for each in bout.fighters)
    between = bout.state.volley == 1 and bout.state.exchange > 1
    return between and not settled and not bout.in_a_lock


def must_position(bout: Bout) -> bool:
    return can_position(bout) and (bout.apart or any(e.stands.running for e in bout.fighters))
