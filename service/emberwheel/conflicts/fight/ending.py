"""When a Fight is over."""

from collections.abc import Collection

from emberwheel.base.models import Step
from emberwheel.conflicts.fight.abilities import LOCKED_STATS, stat_of
from emberwheel.conflicts.fight.bout import Bout
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.rows import FightStance
from emberwheel.conflicts.fight.state import FightEnding
from emberwheel.conflicts.state import ConflictOutcome
from emberwheel.sheets.reading import is_incapacitated, is_unconscious
from emberwheel.tables.rulebook import Rule

FIGHT_ENDING = Rule("fight.ending")

_TOLD = {
    FightEnding.INCAPACITATION: "is incapacitated",
    FightEnding.LOCK: "is helpless in the lock",
    FightEnding.SWOON: "swoons",
    FightEnding.ESCAPE: "gets away",
}


def ending_of(fighter: Combatant) -> FightEnding | None:
    facts = fighter.facts
    if facts.dead or is_incapacitated(facts) or is_unconscious(facts):
        return FightEnding.INCAPACITATION
    if fighter.stands.locked and not all(stat_of(fighter, stat) for stat in LOCKED_STATS):
        return FightEnding.LOCK
    return FightEnding.SWOON if fighter.swooned else None


def outcome_of(
    bout: Bout, working: list[Step], told: list[str], away: Collection[Combatant] = ()
) -> ConflictOutcome | None:
    """`away` are those who have got away."""
    endings = (
        (each, FightEnding.ESCAPE if each in away else ending_of(each)) for each in bout.fighters
    )
    out = {fighter: ending for fighter, ending in endings if ending}
    if not out:
        return None
    for fighter in out:
        fighter.set(stance=FightStance.NEUTRAL)
    winner = next((each for each in bout.fighters if each not in out), None)
    losers = " and ".join(f"{each.name} {_TOLD[ending]}" for each, ending in out.items())
    told.append(f"{losers}: {winner.name if winner else 'nobody'} wins")
    working.append(FIGHT_ENDING.step(told[-1], "outcome"))
    by = next(ending for ending in FightEnding if ending in out.values())
    return ConflictOutcome(winner=winner.who if winner else None, by=by)
