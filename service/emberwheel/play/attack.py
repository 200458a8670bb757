"""One attack outside a Fight, from the roll to hit to the target's Steel test."""

from contextlib import AbstractContextManager
from typing import Annotated

from pydantic import Field

from emberwheel.base.errors import ConflictingFields, refusals_repointed
from emberwheel.base.fields import Flag, Key, Obstacle
from emberwheel.base.models import Choice
from emberwheel.base.text import one_line, quote
from emberwheel.play.blows import NOTHING_LANDS, Placing, gather_target, land_blow
from emberwheel.play.core.asking import Part, Roll, RollingRequest
from emberwheel.play.core.gathering import Gathering, Reader
from emberwheel.play.core.moment import moment
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.play.core.turns import Turn
from emberwheel.play.versus import oppose
from emberwheel.play.wielding import (
    Shot,
    gather_skill,
    gather_weapon,
    hindrance_of,
    loose,
    shield_cover,
    shield_dice,
    with_weapon,
)
from emberwheel.rules.society.steel import Conditions, adjustments_for
from emberwheel.rules.testing.attempt import Edge
from emberwheel.rules.testing.building import Setup
from emberwheel.rules.testing.rolling import resolve
from emberwheel.rules.testing.versus import Side
from emberwheel.rules.weapons.damage import Blow, HitDegree, Va
from emberwheel.rules.weapons.melee import WeaponGear
from emberwheel.rules.weapons.missile_hits import DamageDie
from emberwheel.rules.weapons.missiles import Aiming
from emberwheel.rules.weapons.shots import usual_obstacle
from emberwheel.rules.weapons.strikes import STRIKE, add_of, grade
from emberwheel.rules.wounds.grayscale import Damage, Severity
from emberwheel.sheets.arms import (
    WEAPON_SKILL,
    melee_numbers,
    missile_numbers,
    shield_in_hand,
    skill_for,
    weapon_named,
)
from emberwheel.sheets.gear import SheetWeapon
from emberwheel.sheets.reading import is_incapacitated
from emberwheel.sheets.sheet import Facts
from emberwheel.tables.rulebook import Rule

AVOID = Rule("weapon.avoid")
BLOCK = Rule("weapon.block")
NO_DEFENSE = Rule("missile.no_defense")
ANY_SHOT = Rule("shield.any_shot")
WOUNDED_POWER = Rule("weapon.wounded_power")

_AVOIDS_WITH = "Speed"
_DEFENDER = "/defense_options"


class Defense(Choice):
    """How the target of a melee attack defends."""

    NONE = "none"
    AVOID = "avoid"
    BLOCK = "block"


class DefenseOptions(Edge):
    """What the target brings to an Avoid or a Block."""

    ability: Key | None = None
    """For a Block, the skill to roll, if not the weapon's."""
    forks: Annotated[tuple[Key, ...], Field(max_length=20)] = ()
    """For a Block, the names of the target's related skills."""


class PlayAttackRequest(Aiming, Placing, Roll, RollingRequest):
    """`who` attacks. The options of a roll are for the attack, and `ability` is the weapon's skill
    unless it is given."""

    weapon: Key | None = None
    """The name of a weapon on the sheet, or `fist`. Defaults to the first melee weapon."""
    target: Key
    """The `id` of the target's sheet."""
    obstacle: Obstacle | None = None
    """The obstacle to hit a target who does not defend. Defaults to 1 for a melee weapon or a bow,
    and to 2 for any other missile."""
    gear: WeaponGear | None = None
    """The part of a melee weapon that strikes, if not its edge or head."""
    thrown: Flag = False
    """Throws a melee weapon. It stays on the sheet."""
    shield_raised: Flag = True
    """Whether the target's shield hinders a missile. Send false for a target who is unaware."""
    defense: Defense | None = None
    """What the target rolls against a melee attack. By default they roll nothing."""
    defense_weapon: Key | None = None
    """The target's weapon for a Block. Defaults to their first melee weapon."""
    defense_options: DefenseOptions | None = None
    """Advantage, artha and the like for the target's defense."""
    conditions: Conditions = ()
    """Rows of the `steel_conditions` table, for any Steel test that the target must make."""

    @property
    def defends(self) -> bool:
        return self.defense in (Defense.AVOID, Defense.BLOCK)

    @property
    def defenders_roll(self) -> Roll:
        return Roll.extending(self.defense_options or DefenseOptions(), who=self.target)


class PlayAttackResult(PlayResult):
    hit: HitDegree | None
    """How well the attack lands. Null for a miss."""
    damage: Damage | None
    """What the hit deals, whether or not armor stops it. Null for a miss."""
    va: Va
    """Versus armor: what the weapon adds to the obstacle of the armor test."""
    misfired: bool
    """Whether the gunpowder die stopped the shot. Nothing is then rolled, logged or spent."""
    die_of_fate: DamageDie | None
    """The die that graded a missile's hit."""
    armor_held: bool | None
    """Whether armor stopped the hit. Null if none was tested."""
    wound: Severity | None
    """The wound that the target takes."""
    barb: Damage | None
    """If a barbed head made the wound, what to send as `barb` to `play/remove-barb`."""
    actions_hesitating: int
    """The actions that the target loses to a failed Steel test."""
    incapacitated: bool
    """Whether the target is now out of action."""


def _gather(request: PlayAttackRequest, gathering: Gathering) -> None:
    attacker, target = gathering.person(request.who), gathering.person(request.target, "/target")
    if attacker is target:
        raise ConflictingFields("Name two different characters.", "/target")
    weapon = weapon_named(attacker.sheet, request.weapon, "/weapon")
    gather_weapon(attacker, weapon)
    _check_fields(request, weapon)
    adjustments_for(request.conditions)  # Refuses an unknown one, even if no Steel is rolled.
    hindered = None
    if _is_shot(request, weapon):
        hindered = hindrance_of(missile_numbers(attacker.sheet, weapon, request))
        if request.shield_raised:
            target.pick(shield_in_hand(target.sheet))
    gather_skill(gathering, request, _skill(request, weapon), hindered=hindered)
    gather_target(target, request, "/target")
    if request.defends:
        with _as_target():
            _gather_defense(request, gathering, target)


def _gather_defense(request: PlayAttackRequest, gathering: Gathering, target: Reader) -> None:
    roll = request.defenders_roll
    if request.defense is Defense.AVOID:
        if roll.ability:
            raise AVOID.refusal("An Avoid tests Speed: drop ability.", f"{_DEFENDER}/ability")
        gathering.roll(roll, _AVOIDS_WITH, _DEFENDER)
        return
    weapon, skill = _blocks_with(request, target.sheet)
    gather_weapon(target, weapon)
    target.pick(shield_in_hand(target.sheet))
    gather_skill(gathering, roll, skill, _DEFENDER)


def _check_fields(request: PlayAttackRequest, weapon: SheetWeapon) -> None:
    """Refuses whatever this sort of attack would have to ignore."""
    useless: dict[str, str] = {}
    if _is_shot(request, weapon):
        if request.defends:
            raise NO_DEFENSE.refusal("Nobody avoids or blocks a missile: drop defense.", "/defense")
        useless["gear"] = "Only a melee attack takes gear"
    else:
        for field in (*Aiming.model_fields, "shield_raised"):
            useless[field] = "This is a melee attack, unless thrown is true"
    if request.defends:
        useless["obstacle"] = "The defense takes the place of an obstacle"
    else:
        useless["defense_options"] = "The target does not defend"
    if request.defense is not Defense.BLOCK:
        useless["defense_weapon"] = "Only a Block uses a weapon"
    for field, reason in useless.items():
        if getattr(request, field) != PlayAttackRequest.model_fields[field].default:
            raise ConflictingFields(f"{reason}: drop {field}.", f"/{field}")


@moment(_gather, Part.ATTACK, Part.DEFENSE, Part.ARMOR, Part.STEEL)
def play_attack(request: PlayAttackRequest, scene: Scene) -> PlayAttackResult:
    """Strike, shoot or throw at someone: the attack, any defense, armor, the wound and Steel."""
    attacker, target = scene.person(request.who), scene.person(request.target)
    weapon = weapon_named(attacker.facts, request.weapon, "/weapon")
    skill = _skill(request, weapon)
    if not (request.ability or weapon.skill):
        scene.working.append(WEAPON_SKILL.step(f"{weapon.name} is used with {skill}", "rolls"))
    shot = _shoot(request, scene, weapon, skill) if _is_shot(request, weapon) else None
    blow = shot.blow if shot else _strike(request, scene, weapon, skill)
    rolled = ", versus ".join(roll.summary for roll in scene.rolls) or f"{attacker.name} fires"

    landing = NOTHING_LANDS
    if blow.damage:
        landing = land_blow(scene, target, blow.damage, blow.va, request, request.conditions)
    told = filter(None, [rolled, one_line(blow.summary), landing.summary])
    return PlayAttackResult.extending(
        scene.close(". ".join(told)),
        hit=blow.hit,
        damage=blow.damage,
        va=blow.va,
        misfired=shot.misfired if shot else False,
        die_of_fate=shot.blow.die_of_fate if shot else None,
        armor_held=landing.armor_held,
        wound=landing.wound,
        barb=shot.blow.barb if shot and landing.wound else None,
        actions_hesitating=landing.actions_hesitating,
        incapacitated=is_incapacitated(target.facts),
    )


def _shoot(request: PlayAttackRequest, scene: Scene, weapon: SheetWeapon, skill: str) -> Shot:
    missile = missile_numbers(scene.person(request.who).facts, weapon, request)
    turn = scene.begin(request, Part.ATTACK, skill, hindered=hindrance_of(missile))
    obstacle = request.obstacle or usual_obstacle(missile, scene.working)
    target = scene.person(request.target)
    cover = shield_cover(target.facts, missile.va) if request.shield_raised else []
    if cover:
        scene.working.append(ANY_SHOT.step(f"{target.name}'s shield is raised", "rolls"))
    return loose(scene, turn, missile, obstacle, *cover)


def _strike(request: PlayAttackRequest, scene: Scene, held: SheetWeapon, skill: str) -> Blow:
    attacker = scene.person(request.who)
    weapon = melee_numbers(attacker.facts, held, request.gear)
    turn = scene.begin(request, Part.ATTACK, skill)
    setup = with_weapon(turn, weapon)
    if request.defends:
        with _as_target():
            defense, defense_setup = _defend(request, scene, weapon.va)
        evades = request.defense is Defense.AVOID
        contest = oppose(scene, turn, setup, defense, defense_setup, Side.OPPONENT, evades)
        extra_successes = contest.lead if contest.lead > 0 else None
    else:
        test = resolve(setup, request.obstacle or STRIKE["obstacle"], turn.dice)
        scene.record(turn, test)
        extra_successes = test.margin if test.passed else None
    blow = grade(weapon, add_of(weapon), extra_successes)
    scene.working += blow.working
    if blow.hit and attacker.facts.injuries:
        scene.working.append(WOUNDED_POWER.step("Wounds leave Power as it is rated", "damage"))
    return blow


def _defend(request: PlayAttackRequest, scene: Scene, va: int) -> tuple[Turn, Setup]:
    target, roll = scene.person(request.target), request.defenders_roll
    if request.defense is Defense.AVOID:
        scene.working.append(AVOID.step(f"{target.name} avoids, and takes a tie", "hit"))
        turn = scene.begin(roll, Part.DEFENSE, _AVOIDS_WITH, _DEFENDER)
        return turn, turn.setup()
    held, skill = _blocks_with(request, target.facts)
    text = f"{target.name} blocks with {held.name}, and takes a tie"
    scene.working.append(BLOCK.step(text, "hit"))
    turn = scene.begin(roll, Part.DEFENSE, skill, _DEFENDER)
    weapon = melee_numbers(target.facts, held)
    return turn, with_weapon(turn, weapon, *shield_dice(target.facts, va))


def _is_shot(request: PlayAttackRequest, weapon: SheetWeapon) -> bool:
    return weapon.is_missile or request.thrown


def _skill(request: PlayAttackRequest, weapon: SheetWeapon) -> str:
    return request.ability or skill_for(weapon, "/weapon", request.thrown)


def _blocks_with(request: PlayAttackRequest, target: Facts) -> tuple[SheetWeapon, str]:
    weapon = weapon_named(target, request.defense_weapon, "/defense_weapon")
    if weapon.is_missile:
        detail = f"{quote(weapon.name)} is a missile weapon: block with a melee weapon."
        raise BLOCK.refusal(detail, "/defense_weapon")
    return weapon, request.defenders_roll.ability or skill_for(weapon, "/defense_weapon")


def _as_target() -> AbstractContextManager[None]:
    """The request names the defender as `target`, so a refusal of them must point there."""
    return refusals_repointed(lambda at: "/target" if at == f"{_DEFENDER}/who" else at)
