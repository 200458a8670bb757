"""Shrugging off and gritting teeth, which a sheet then keeps until the scene ends."""

from collections.abc import Callable

from emberwheel.base.errors import ConflictingFields
from emberwheel.base.fields import Flag
from emberwheel.play.core.asking import Part, Roll, RollingRequest
from emberwheel.play.core.choosing import UNCONSCIOUS, check_alive
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.play.injuries import blaming
from emberwheel.rules.artha.spends import cost
from emberwheel.rules.wounds.pain import Relief, gritting_teeth, shrugging_off
from emberwheel.rules.wounds.track import Wounds
from emberwheel.sheets.reading import is_unconscious, name_of, track_of

HEALTH = "Health"


class PlayReliefRequest(Roll, RollingRequest):
    """`who` is in pain. The options of a roll are for the Health test."""

    artha: Flag = False
    """Pays a point instead of testing: fate to shrug off, persona to grit teeth."""


class PlayReliefResult(PlayResult):
    passed: bool
    """Whether the pain eased. It always does if artha paid for it."""
    actions: int
    """The actions that it takes in a Fight: none if artha paid for it."""


def _gather(request: PlayReliefRequest, gathering: Gathering) -> None:
    request.check_is_of(HEALTH)
    reader = gathering.person(request.who)
    check_alive(reader.sheet, "/who")
    if is_unconscious(reader.sheet):
        detail = f"{name_of(reader.sheet)} is unconscious from tax: rest first."
        raise UNCONSCIOUS.refusal(detail, "/who")
    if not request.artha:
        gathering.roll(request, HEALTH)
        return
    for name in (*Roll.model_fields, "spends"):
        if name != "who" and getattr(request, name) != PlayReliefRequest.model_fields[name].default:
            detail = f"{name} belongs to the Health test: drop it, or drop artha."
            raise ConflictingFields(detail, f"/{name}")
    reader.wounds()
    reader.take("artha")


@moment(_gather, Part.ACTION)
def play_shrug_off(request: PlayReliefRequest, scene: Scene) -> PlayReliefResult:
    """Shrug off the superficial wounds' +1 Ob, until `play/end-scene`."""
    return _relieve(request, scene, shrugging_off)


@moment(_gather, Part.ACTION)
def play_grit_teeth(request: PlayReliefRequest, scene: Scene) -> PlayReliefResult:
    """Win back a die lost to wounds, until `play/end-scene`."""
    return _relieve(request, scene, lambda wounds: gritting_teeth(wounds, request.artha))


def _relieve(
    request: PlayReliefRequest, scene: Scene, means: Callable[[Wounds], Relief]
) -> PlayReliefResult:
    person = scene.person(request.who)
    with blaming("/who"):
        rule, row, eased = means(track_of(person.facts))
    if request.artha:
        person.pay(cost(row.key), row.name, pointer="/artha")
        passed, actions, deed = True, 0, f"{person.name} pays with artha"
    else:
        passed = scene.test(scene.begin(request, ability=HEALTH), row.obstacle).passed
        actions, deed = row.actions, scene.rolls[0].summary
    if passed:
        held = {
            "shrugged": eased.shrugged,
            "gritted": eased.gritted,
            "gritted_by_artha": eased.gritted_by_artha,
        }
        person.update(relief=person.facts.relief.model_copy(update=held))
    summary = f"{row.name}: {deed}; the pain {'eases' if passed else 'stays'}"
    scene.working.append(rule.step(summary, "sheets"))
    return PlayReliefResult.extending(scene.close(summary), passed=passed, actions=actions)
