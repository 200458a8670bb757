"""Charge, Tackle, Push and Throw: the actions that stagger a foe or knock them down."""

from emberwheel.base.text import key_of
from emberwheel.conflicts.fight.asking import ThrowSpend
from emberwheel.conflicts.fight.bout import Claim
from emberwheel.conflicts.fight.combatant import Combatant, length_of
from emberwheel.conflicts.fight.contest import Verdict
from emberwheel.conflicts.fight.effects.fallout import Fallout, Hit
from emberwheel.conflicts.fight.effects.striking import exposed_by
from emberwheel.conflicts.fight.moves import Deed
from emberwheel.conflicts.fight.rows import FightAction
from emberwheel.conflicts.fight.state import Closing, Footing
from emberwheel.rules.weapons.damage import HitDegree
from emberwheel.sheets.arms import BARE_FIST, melee_numbers, skill_for
from emberwheel.sheets.gear import SheetWeapon
from emberwheel.tables.rulebook import Rule

CHARGE = Rule("fight.charge")
PUSH = Rule("fight.push")
SHOVES = Rule("fight.shoves")
THROW = Rule("fight.throw")

_SPEAR = "spear"
_FIST_HITS = {
    ThrowSpend.INCIDENTAL: HitDegree.INCIDENTAL,
    ThrowSpend.INCIDENTAL_AND_STEEL: HitDegree.INCIDENTAL,
    ThrowSpend.MARK: HitDegree.MARK,
    ThrowSpend.SUPERB: HitDegree.SUPERB,
}


def charge(fallout: Fallout, charger: Combatant, deed: Deed, verdict: Verdict) -> None:
    foe, tackles = fallout.bout.foe_of(charger), deed.action is FightAction.TACKLE
    if verdict.level < CHARGE["knocks_down"]:
        _stagger(fallout, foe, CHARGE)
    else:
        for fallen in (foe, charger) if tackles else (foe,):
            _knock_down(fallout, fallen, CHARGE)
    if tackles:
        fallout.claims.append(Claim(charger, SHOVES, Closing.TACKLE))
    elif not (deed.weapon.is_missile or _is_spear(deed.weapon)):
        fallout.claims.append(Claim(charger, CHARGE))


def failed_charge(fallout: Fallout, charger: Combatant) -> None:
    charger.set(stunned=True)
    fallout.tell(SHOVES, f"{charger.name} fails, and loses the next action")
    fallout.claims.append(Claim(fallout.bout.foe_of(charger), CHARGE))


def push(fallout: Fallout, pusher: Combatant, deed: Deed, verdict: Verdict) -> None:
    foe, rule = fallout.bout.foe_of(pusher), PUSH
    if verdict.level < PUSH["knocks_down"]:
        _stagger(fallout, foe, PUSH)
    else:
        _knock_down(fallout, foe, PUSH)
        rule = SHOVES
    if verdict.level >= PUSH["takes_advantage"] and length_of(deed.weapon) <= PUSH["longest"]:
        fallout.claims.append(Claim(pusher, rule))


def throw(fallout: Fallout, thrower: Combatant, deed: Deed, verdict: Verdict) -> None:
    foe = fallout.bout.foe_of(thrower)
    _knock_down(fallout, foe, THROW)
    affordable = (each for each in deed.asked.throw or ThrowSpend if THROW[each] < verdict.level)
    spend = next(affordable, None)
    if spend in (ThrowSpend.STEEL, ThrowSpend.INCIDENTAL_AND_STEEL):
        fallout.cite(THROW, f"{foe.name} must test Steel")
        fallout.frightened.append(foe)
    if spend and (degree := _FIST_HITS.get(spend)):
        fist = melee_numbers(thrower.facts, BARE_FIST)
        fallout.scene.working += fist.working
        place = exposed_by(fallout, foe)
        fallout.hits.append(Hit(thrower, foe, degree, fist.damages.of(degree), fist.va, place))


def _stagger(fallout: Fallout, fighter: Combatant, rule: Rule) -> None:
    fighter.owe("next_test_obstacle", rule["obstacle"])
    fallout.tell(rule, f"{fighter.name} is staggered")


def _knock_down(fallout: Fallout, fighter: Combatant, rule: Rule) -> None:
    fighter.set(footing=Footing.DOWN)
    fallout.tell(rule, f"{fighter.name} is knocked down")


def _is_spear(weapon: SheetWeapon) -> bool:
    row = weapon.row()
    return _SPEAR in (row.key if row else key_of(skill_for(weapon, "/sheets")))
