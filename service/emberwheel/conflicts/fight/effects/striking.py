"""A melee hit: where it lands, and what it deals."""

from emberwheel.base.text import spoken
from emberwheel.conflicts.fight.asking import BodyPart, GreatStrikeBonus
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.contest import Verdict
from emberwheel.conflicts.fight.effects.fallout import Fallout, Hit
from emberwheel.conflicts.fight.moves import Deed
from emberwheel.conflicts.fight.rows import FightAction
from emberwheel.rules.weapons.strikes import add_of, grade
from emberwheel.rules.wounds.grayscale import at_step, step_of
from emberwheel.sheets.arms import melee_numbers
from emberwheel.tables.rulebook import Rule

STRIKE_HITS = Rule("fight.strike")
GREAT_STRIKE = Rule("fight.great_strike")
LOCATION = Rule("fight.location")
WOUNDED_POWER = Rule("weapon.wounded_power")


def strike(fallout: Fallout, attacker: Combatant, deed: Deed, verdict: Verdict) -> None:
    victim = fallout.bout.foe_of(attacker)
    fallout.cite(STRIKE_HITS, f"{attacker.name} hits, with a margin of {verdict.margin}", "hits")
    place, extra = _placed(fallout, victim, deed.asked.location, verdict.margin)
    weapon = melee_numbers(attacker.facts, deed.weapon)
    blow = grade(weapon, add_of(weapon), extra)
    fallout.scene.working += blow.working
    if attacker.facts.injuries or attacker.stands.locked:
        fallout.cite(WOUNDED_POWER, "Damage comes from Power as it is rated", "hits")
    assert blow.hit and blow.damage
    damage, va = blow.damage, blow.va
    if deed.action is FightAction.GREAT_STRIKE:
        if deed.asked.great_strike is GreatStrikeBonus.VA:
            va += GREAT_STRIKE["va"]
        else:
            damage = at_step(step_of(damage) + GREAT_STRIKE["damage"])
        fallout.cite(GREAT_STRIKE, f"A Great Strike: {damage} at VA {va}", "hits")
    fallout.hits.append(Hit(attacker, victim, blow.hit, damage, va, place))


def exposed_by(fallout: Fallout, victim: Combatant) -> BodyPart:
    place = fallout.preferences(victim).exposes
    fallout.cite(LOCATION, f"{victim.name} exposes the {spoken(place)}", "hits")
    return place


def _placed(
    fallout: Fallout, victim: Combatant, wanted: BodyPart | None, extra: int
) -> tuple[BodyPart, int]:
    """Where the hit lands, and the extra successes that are left for damage."""
    exposed = exposed_by(fallout, victim)
    if wanted is None or wanted is exposed:
        return exposed, extra
    near = BodyPart.TORSO in (wanted, exposed)
    cost = fallout.bout.ruled(LOCATION, "move_cost" if near else "far_move_cost")
    if cost > extra:
        fallout.cite(LOCATION, f"Moving it would take {cost}, which is too much", "hits")
        return exposed, extra
    fallout.cite(LOCATION, f"Moving it to the {spoken(wanted)} takes {cost}", "hits")
    return wanted, extra - cost
