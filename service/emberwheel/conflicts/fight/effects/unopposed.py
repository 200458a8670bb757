"""The actions that have no row in the matrix, and so roll against nobody."""

from emberwheel.base.text import one_line
from emberwheel.conflicts.fight.bonuses import as_modifiers, for_footing, on_the_action, tested
from emberwheel.conflicts.fight.bout import Claim
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.effects.fallout import Fallout, Hit
from emberwheel.conflicts.fight.effects.striking import exposed_by
from emberwheel.conflicts.fight.lengths import length_penalty
from emberwheel.conflicts.fight.moves import Deed
from emberwheel.conflicts.fight.pools import for_lock, roll_of, unless_empty
from emberwheel.conflicts.fight.rows import FIGHT_ACTIONS, FightAction
from emberwheel.conflicts.fight.tasks import casting_of
from emberwheel.conflicts.splitting import placed
from emberwheel.play.casting import cast
from emberwheel.play.core.asking import Part
from emberwheel.play.sustaining import drop_spell
from emberwheel.play.wielding import hindrance_of, loose, shield_cover
from emberwheel.rules.testing.building import Adjustment
from emberwheel.rules.testing.rolling import graduate, resolve
from emberwheel.rules.weapons.shots import usual_obstacle
from emberwheel.sheets.arms import missile_numbers
from emberwheel.tables.rulebook import Rule

ASSESS = Rule("fight.assess")
INTIMIDATE = Rule("fight.intimidate")
FOES_EXPONENT = Rule("fight.foes_exponent")
AIM = Rule("fight.aim")
SHOT = Rule("fight.shot")
CAST = Rule("fight.cast")


def act_alone(fallout: Fallout, fighter: Combatant, deed: Deed, foes_will: int) -> bool | None:
    """Plays a task's last action. Says whether it passed, or None if it had no obstacle."""
    scene, action = fallout.scene, deed.action
    if action is FightAction.DROP_SPELL:
        person = scene.person(fighter.who)
        fallout.told.append(drop_spell(scene, person, deed.task.subject or "", deed.order.at))
    if deed.ability is None:
        return None
    extras = [
        *on_the_action(fallout.bout, fighter, action, deed.weapon),
        *length_penalty(fallout.bout, fighter, action, deed.weapon),
    ]
    if action is FightAction.CAST:
        return _cast(fallout, fighter, deed, extras)
    if FIGHT_ACTIONS[action].shoots:
        return _shoot(fallout, fighter, deed, extras)
    if action is FightAction.INTIMIDATE:
        return _intimidate(fallout, fighter, deed, extras, foes_will)
    if action is FightAction.ASSESS:
        extras.append(Adjustment(ASSESS, "A longer look", (deed.task.cost - 1) * ASSESS["dice"]))
    return _test(fallout, fighter, deed, extras, deed.asked.obstacle)


def _test(
    fallout: Fallout, fighter: Combatant, deed: Deed, extras: list[Adjustment], obstacle: int | None
) -> bool | None:
    scene = fallout.scene
    turn = scene.draft(roll_of(scene, fighter, deed), at=deed.order.at)
    whole = unless_empty(lambda: turn.setup([for_lock(fighter, turn, deed.action), *extras]))
    if whole is None:
        return False
    slot, setup = placed(scene, turn, whole, Part.ACTION)
    test = graduate(setup, slot.dice) if obstacle is None else resolve(setup, obstacle, slot.dice)
    scene.record(slot, test)
    tested(fighter)
    return scene.rolls[-1].passed


def _intimidate(
    fallout: Fallout, fighter: Combatant, deed: Deed, extras: list[Adjustment], will: int
) -> bool | None:
    foe = fallout.bout.foe_of(fighter)
    fallout.cite(FOES_EXPONENT, f"{foe.name}'s Will stands at {will}", "rolls")
    if passed := _test(fallout, fighter, deed, extras, will):
        fallout.tell(INTIMIDATE, f"{foe.name} is intimidated")
        fallout.frightened.append(foe)
    return passed


def _shoot(fallout: Fallout, shooter: Combatant, deed: Deed, extras: list[Adjustment]) -> bool:
    scene, target = fallout.scene, fallout.bout.foe_of(shooter)
    missile = missile_numbers(shooter.facts, deed.weapon, deed.asked)
    roll = roll_of(scene, shooter, deed)
    turn = scene.begin(roll, at=deed.order.at, hindered=hindrance_of(missile))
    extras += [for_lock(shooter, turn, deed.action), *shield_cover(target.facts, missile.va)]
    if deed.action is FightAction.SNAPSHOT:
        obstacle = SHOT["snapshot"]
    else:
        obstacle = usual_obstacle(missile, scene.working)
        extras.append(Adjustment(AIM, "Aimed", shooter.stands.aimed))
    misfired, blow = loose(scene, turn, missile, obstacle, *extras)
    if misfired:
        fallout.told.append(one_line(blow.summary))
    else:
        tested(shooter)
    if blow.hit and blow.damage:
        place = exposed_by(fallout, target)
        fallout.hits.append(Hit(shooter, target, blow.hit, blow.damage, blow.va, place, blow.barb))
    fallout.claims.append(Claim(target, SHOT))
    return blow.hit is not None


def _cast(fallout: Fallout, caster: Combatant, deed: Deed, extras: list[Adjustment]) -> bool:
    scene, target = fallout.scene, fallout.bout.foe_of(caster)
    casting = casting_of(roll_of(scene, caster, deed), deed.task)
    footing = as_modifiers(for_footing(fallout.bout, caster))
    tax = casting.tax_test.model_copy(update={"modifiers": (*casting.tax_test.modifiers, *footing)})
    fallout.cite(CAST, f"{caster.name} casts {casting.spell}", "rolls")
    done = cast(
        scene, casting.model_copy(update={"tax_test": tax}), deed.order.at, as_modifiers(extras)
    )
    tested(caster)
    fallout.told.append(done.summary)
    fallout.mishaps[caster] = done.mishap
    if done.hit:
        place = exposed_by(fallout, target)
        fallout.hits.append(Hit(caster, target, done.hit.degree, done.hit.damage, done.va, place))
    return done.passed
