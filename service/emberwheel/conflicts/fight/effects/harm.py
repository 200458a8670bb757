"""What follows a pair of actions: both sides' armor, their wounds, and then their Steel."""

from collections.abc import Sequence

from emberwheel.base.models import Model
from emberwheel.base.text import plural, spoken
from emberwheel.conflicts.fight.asking import BodyPart
from emberwheel.conflicts.fight.bonuses import as_modifiers, on_any_test, tested
from emberwheel.conflicts.fight.combatant import Combatant
from emberwheel.conflicts.fight.effects.fallout import Fallout, Hit
from emberwheel.conflicts.fight.ending import ending_of
from emberwheel.conflicts.fight.progress import falter
from emberwheel.conflicts.fight.state import Footing, Hesitation
from emberwheel.play.blows import Placing, armor_holds
from emberwheel.play.core.asking import Roll
from emberwheel.play.hurt import wound
from emberwheel.play.steel import force_steel
from emberwheel.rules.armor.pieces import ArmorLocation
from emberwheel.rules.weapons.damage import HitDegree, Va
from emberwheel.rules.wounds.grayscale import Damage, Severity
from emberwheel.sheets.fields import MOST_TALLIED
from emberwheel.sheets.gear import Limb
from emberwheel.tables.rulebook import Rule

HESITATION_MANNER = Rule("fight.hesitation")
HESITATION_ACTIONS = Rule("fight.hesitation_actions")


class FightHit(Model):
    """A blow, a shot or a spell that hit."""

    who: str
    """The `id` of the attacker's sheet."""
    target: str
    """The `id` of the victim's sheet."""
    hit: HitDegree
    """How well it landed."""
    damage: Damage
    """What it deals, whether or not armor stops it."""
    va: Va
    """Versus armor: what it added to the obstacle of the armor test."""
    location: BodyPart
    """Where it landed."""
    armor_held: bool | None
    """Whether armor stopped it. Null if none was tested."""
    wound: Severity | None
    """The wound that the victim took."""
    barb: Damage | None
    """If a barbed head made the wound, what to send as `barb` to `play/remove-barb`."""


def suffer(fallout: Fallout, fighters: Sequence[Combatant]) -> list[FightHit]:
    """`fighters` are in the order that they roll."""
    shaken = [each for each in fallout.frightened if not ending_of(each)]
    hits = sorted(fallout.hits, key=lambda hit: fighters.index(hit.victim))
    landed = [_land(fallout, hit, shaken) for hit in hits]
    for fighter in fighters:
        if fighter in shaken:
            _test_steel(fallout, fighter)
    return landed


def _land(fallout: Fallout, hit: Hit, shaken: list[Combatant]) -> FightHit:
    scene, victim = fallout.scene, fallout.scene.person(hit.victim.who)
    held = armor_holds(scene, victim, hit.va, _placing(hit.place))
    taken = None if held else wound(scene, victim, hit.damage)
    blow = f"{hit.attacker.name}'s hit on the {spoken(hit.place)} is {_called(hit.degree)}"
    fallout.told.append(f"{blow}: {taken.summary if taken else 'the armor holds'}")
    if taken and taken.shaken:
        shaken.append(hit.victim)
    elif hit.victim in shaken and ending_of(hit.victim):
        shaken.remove(hit.victim)
    severity = taken.wound if taken else None
    return FightHit(
        who=hit.attacker.who,
        target=hit.victim.who,
        hit=hit.degree,
        damage=hit.damage,
        va=hit.va,
        location=hit.place,
        armor_held=held,
        wound=severity,
        barb=hit.barb if severity else None,
    )


def _test_steel(fallout: Fallout, fighter: Combatant) -> None:
    chosen = fallout.preferences(fighter)
    roll = Roll(who=fighter.who, modifiers=as_modifiers(on_any_test(fallout.bout, fighter)))
    actions = force_steel(fallout.scene, roll, chosen.conditions).actions_hesitating
    tested(fighter)
    if not actions:
        fallout.told.append(f"{fighter.name} does not hesitate")
        return
    manner = chosen.hesitation
    text = f"{fighter.name} hesitates for {plural(actions, 'action')}: {spoken(manner)}"
    fallout.tell(HESITATION_MANNER, text)
    fallout.cite(HESITATION_ACTIONS, f"They overwrite {fighter.name}'s next actions")
    actions = min(max(actions, fighter.stands.hesitating), MOST_TALLIED)
    fighter.set(hesitating=actions, running=manner is Hesitation.RUN_SCREAMING)
    falter(fallout.bout, fighter)
    if manner is Hesitation.FALL_PRONE:
        fighter.set(footing=Footing.DOWN)
    elif manner is Hesitation.RUN_SCREAMING:
        fighter.set(weapon=None, off_hand=None, loaded=False)
    fighter.swooned = manner is Hesitation.SWOON


def _placing(place: BodyPart) -> Placing:
    side, _, location = place.rpartition("_")
    return Placing(location=ArmorLocation(location), side=Limb(side) if side else None)


def _called(degree: HitDegree) -> str:
    return "a mark" if degree is HitDegree.MARK else degree
