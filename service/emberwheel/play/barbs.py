"""Drawing a barbed arrow from someone's wound."""

from emberwheel.base.fields import Key
from emberwheel.base.text import key_of
from emberwheel.play.core.asking import Part, Roll, RollingRequest
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.play.hurt import check_can_be_wounded, gather_victim, hurt
from emberwheel.rules.testing.attempt import Workmanship
from emberwheel.rules.weapons.barbs import BARBED, BarbSkill
from emberwheel.rules.wounds.grayscale import Damage, Severity


class PlayRemoveBarbRequest(Workmanship, Roll, RollingRequest):
    """`who` is the healer."""

    ability: Key
    """Field Dressing or Surgery."""
    patient: Key
    """The `id` of the sheet of whoever was shot."""
    barb: Damage
    """What the barb deals if it is drawn badly: the `barb` that `play/attack` gave."""


class PlayRemoveBarbResult(PlayResult):
    passed: bool
    """Whether the barb comes out cleanly."""
    wound: Severity | None
    """The further wound that a failure deals."""


def _gather(request: PlayRemoveBarbRequest, gathering: Gathering) -> None:
    if key_of(request.ability) not in set(BarbSkill):
        raise BARBED.refusal("A barb is drawn by Field Dressing or Surgery: name one.", "/ability")
    gathering.roll(request)
    patient = gathering.person(request.patient, "/patient")
    gather_victim(patient, "/patient")
    check_can_be_wounded(patient.sheet, "/patient")


@moment(_gather, Part.ACTION, Part.STEEL)
def play_remove_barb(request: PlayRemoveBarbRequest, scene: Scene) -> PlayRemoveBarbResult:
    """Draw a barbed arrow, which wounds the patient again if it is done badly."""
    turn, obstacle = scene.begin(request), BARBED[key_of(request.ability)]
    scene.working.append(BARBED.step(f"By {turn.name}: Ob {obstacle}", "passed"))
    passed = scene.test(turn, obstacle).passed
    told, wound = "The barb comes out cleanly", None
    if not passed:
        taken = hurt(scene, scene.person(request.patient), request.barb)
        told, wound = f"The barb tears. {taken.summary}", taken.wound
    return PlayRemoveBarbResult.extending(
        scene.close(f"{scene.rolls[0].summary}. {told}"), passed=passed, wound=wound
    )
