"""Casting a spell from the sheet, and landing it on a target."""

from emberwheel.dice.rating import Rating
from emberwheel.play.blows import NOTHING_LANDS, land_blow
from emberwheel.play.casting import Casting, cast, gather_casting
from emberwheel.play.core.asking import Part, RollingRequest
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.rules.sorcery.damage import LANDING
from emberwheel.rules.sorcery.mishaps import Mishap
from emberwheel.rules.weapons.damage import HitDegree
from emberwheel.rules.wounds.grayscale import Damage, Severity
from emberwheel.sheets.reading import is_unconscious


class PlayCastRequest(Casting, RollingRequest):
    pass


class PlayCastResult(PlayResult):
    passed: bool
    """Whether the spell is cast."""
    actions: int
    """The actions that the casting takes, after haste and care."""
    mishap: Mishap | None
    """What comes of a failed casting. Null if it passed."""
    tax_lost: int
    """The dice of Forte that this casting costs."""
    unconscious: bool
    """Whether tax and wounds together have reached the caster's Forte."""
    overtax: Rating | None
    """The damage that the caster takes from tax beyond Forte."""
    overtax_wound: Severity | None
    """The wound that overtax deals the caster."""
    sustained: bool
    """Whether the caster is now sustaining this casting."""
    hit: HitDegree | None
    """How well a damaging spell lands. Null for any other, and for a failed casting."""
    damage: Damage | None
    """What that hit deals, whether or not armor stops it."""
    armor_held: bool | None
    """Whether the target's armor stopped the hit. Null if none was tested."""
    wound: Severity | None
    """The wound that the target takes."""
    actions_hesitating: int
    """The actions that the target loses to a failed Steel test."""


def _gather(request: PlayCastRequest, gathering: Gathering) -> None:
    gather_casting(gathering, request)


@moment(_gather, Part.ACTION, Part.TAX, Part.ARMOR, Part.STEEL)
def play_cast(request: PlayCastRequest, scene: Scene) -> PlayCastResult:
    """Cast a spell from the sheet, with its mishap, its tax, and any damage to a target."""
    caster = scene.person(request.who)
    done, landing = cast(scene, request), NOTHING_LANDS
    held = caster.facts.sustained
    if done.hit and request.target:
        target = scene.person(request.target)
        scene.working.append(LANDING.step(f"The spell strikes {target.name}", "wound"))
        landing = land_blow(scene, target, done.hit.damage, done.va, request)
    # The target may be the caster, whose wound ends the latest spells first.
    sustained = done.sustained and caster.facts.sustained == held
    return PlayCastResult.extending(
        scene.close(". ".join(filter(None, [done.summary, landing.summary]))),
        passed=done.passed,
        actions=done.actions,
        mishap=done.mishap,
        tax_lost=done.taxed.toll.lost,
        unconscious=is_unconscious(caster.facts),
        overtax=done.taxed.toll.overtax,
        overtax_wound=done.taxed.wound,
        sustained=sustained,
        hit=done.hit.degree if done.hit else None,
        damage=done.hit.damage if done.hit else None,
        armor_held=landing.armor_held,
        wound=landing.wound,
        actions_hesitating=landing.actions_hesitating,
    )
