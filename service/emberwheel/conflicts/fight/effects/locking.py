"""Locks, and the escape from one."""

from emberwheel.conflicts.fight.bout import Claim
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.contest import Verdict
from emberwheel.conflicts.fight.effects.fallout import Fallout
from emberwheel.conflicts.fight.moves import Deed
from emberwheel.conflicts.fight.permitting import IN_HAND
from emberwheel.conflicts.fight.rows import FightAction
from emberwheel.conflicts.fight.state import Closing
from emberwheel.rules.armor.shields import BULK, greatest_lock
from emberwheel.sheets.arms import shield_in_hand
from emberwheel.sheets.fields import MOST_TALLIED
from emberwheel.sheets.reading import rating_of
from emberwheel.tables.rulebook import Rule

LOCK = Rule("fight.lock")
LOCK_AND_STRIKE = Rule("fight.lock_and_strike")
ESCAPE = Rule("fight.escape")


def lock(fallout: Fallout, locker: Combatant, deed: Deed, verdict: Verdict) -> None:
    victim, shield = fallout.bout.foe_of(locker), shield_in_hand(locker.facts)
    before = victim.stands.locked
    dice = min(before + verdict.margin if before else verdict.level, MOST_TALLIED)
    power = rating_of(locker.facts, "power").exponent
    most = greatest_lock(shield.row(), power) if shield else None
    if most is not None and dice > most:
        fallout.cite(BULK, f"The shield allows a lock of {most}D at most")
        dice = max(most, before)
    if not dice:
        fallout.tell(IN_HAND, f"{locker.name} cannot hold a lock with a shield in hand")
        return
    victim.set(locked=dice)
    rule = LOCK if deed.action is FightAction.LOCK else LOCK_AND_STRIKE
    fallout.tell(rule, f"{victim.name} is in a {dice}D lock")
    fallout.claims.append(Claim(locker, LOCK, Closing.LOCK))


def escape(fallout: Fallout, victim: Combatant, _: Deed, verdict: Verdict) -> None:
    victim.set(locked=(left := max(victim.stands.locked - verdict.margin, 0)))
    fallout.tell(
        ESCAPE, f"{victim.name} is in a {left}D lock" if left else f"{victim.name} is free"
    )
