"""The end of a scene and of a session: relief wears off, and untended wounds bleed."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Annotated

from pydantic import Field

from emberwheel.base.fields import Key
from emberwheel.base.models import Model
from emberwheel.play.aristeia import LASTS
from emberwheel.play.core.asking import PlayRequest
from emberwheel.play.core.gathering import Gathering, Reader
from emberwheel.play.core.moment import moment
from emberwheel.play.core.person import Person
from emberwheel.play.core.pledges import CALL_ON_ONCE
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.play.injuries import blaming, follow
from emberwheel.rules.artha.purse import SettleArthaRequest, settle_artha
from emberwheel.rules.artha.rows import ARTHA_AWARDS
from emberwheel.rules.wounds.calendar import SCENES, scenes_to_bleed
from emberwheel.rules.wounds.care import deadline
from emberwheel.rules.wounds.grayscale import Severity
from emberwheel.rules.wounds.rows import BleedingDeadline
from emberwheel.rules.wounds.wounding import BLED_TO_DEATH, worsen
from emberwheel.sheets.hurts import NO_RELIEF, Injury
from emberwheel.sheets.reading import track_of
from emberwheel.tables.rulebook import Rule

RELIEF_ENDS = Rule("wound.relief_ends")
_WORK_PER_WOUND = 100


class EndSceneRequest(PlayRequest):
    """Send everyone who was in the scene, and anyone who is bleeding elsewhere."""


class Award(Model):
    """Artha that someone has earned."""

    who: Key
    """The `id` of the sheet."""
    award: Key
    """A row of the `artha_awards` table, such as `belief` or `mvp`."""


class EndSessionRequest(PlayRequest):
    awards: Annotated[tuple[Award, ...], Field(max_length=200)] = ()
    """Each award. List one twice to give it twice."""


class BledWound(Model):
    """A wound whose time ran out."""

    who: str
    """The `id` of the sheet."""
    wound: Severity
    """How bad the wound is now."""
    dead: bool
    """Whether it was mortal already, and has killed."""


class BleedingWound(Model):
    """A wound that will worsen unless it is tended."""

    who: str
    """The `id` of the sheet."""
    injury: int
    """Its place in `injuries`, as `play/treat` takes it."""
    wound: Severity
    """How bad it is."""
    scenes_left: int | None
    """It worsens when this many more scenes have ended. Null if the session's end does it."""


class EndingResult(PlayResult):
    bled: list[BledWound]
    """The wounds that worsened or killed."""
    bleeding: list[BleedingWound]
    """The wounds of the living that still bleed."""


def gather_relief(reader: Reader) -> None:
    reader.take("relief")
    reader.pick(*(each for each in reader.sheet.abilities if each.aristeia))


def end_relief(scene: Scene, person: Person) -> None:
    """Ends all that lasts for a scene: shrugging off, gritted teeth and an Aristeia."""
    relief, gray = person.facts.relief, [each for each in person.facts.abilities if each.aristeia]
    if relief.shrugged or relief.gritted:
        scene.working.append(RELIEF_ENDS.step(f"{person.name}'s pain returns", "sheets"))
    if relief.aristeia or gray:
        scene.working.append(LASTS.step(f"{person.name}'s Aristeia ends", "sheets"))
    person.update(relief=NO_RELIEF)
    for entry in gray:
        person.change_ability(entry.name, aristeia=False)


def _gather_scene(request: EndSceneRequest, gathering: Gathering) -> None:
    _gather_everyone(gathering)


def _gather_everyone(gathering: Gathering) -> None:
    for reader in gathering.everyone():
        gather_relief(reader)
        reader.take("injuries", "dead")


@moment(_gather_scene)
def end_scene(request: EndSceneRequest, scene: Scene) -> EndingResult:
    """End a scene: relief and any Aristeia wear off, and wounds whose time has come bleed out."""
    bled = []
    for person in scene.people.values():
        end_relief(scene, person)
        for injury in _open_to_bleeding(person):
            allowed = scenes_to_bleed(injury.wound, injury.care)
            if allowed is None:
                continue
            ended = injury.scenes + 1
            text = f"{person.name}'s {injury.wound} wound has bled for {ended} of {allowed} scenes"
            scene.working.append(SCENES.step(text, "bleeding", ended))
            if ended < allowed:
                person.replace("injuries", injury, injury.model_copy(update={"scenes": ended}))
            else:
                bled.append(_bleed_out(scene, person, injury))
    return _ending(scene, "The scene ends", bled)


def _gather_session(request: EndSessionRequest, gathering: Gathering) -> None:
    _gather_everyone(gathering)
    for reader in gathering.everyone():
        reader.pick(*(trait for trait in reader.sheet.traits if trait.used))
    for index, each in enumerate(request.awards):
        ARTHA_AWARDS.lookup(each.award, f"/awards/{index}/award")
        gathering.person(each.who, f"/awards/{index}/who").take("artha")


@moment(_gather_session)
def end_session(request: EndSessionRequest, scene: Scene) -> EndingResult:
    """End a session: give awards, bring call-ons back, and let untended midi wounds bleed out."""
    for index, each in enumerate(request.awards):
        person = scene.person(each.who)
        with blaming(f"/awards/{index}"):
            settled = settle_artha(
                SettleArthaRequest(purse=person.facts.artha, awards=(each.award,))
            )
        person.update(artha=settled.purse)
        scene.working += settled.working
    bled = []
    for person in scene.people.values():
        end_relief(scene, person)
        for trait in (each for each in person.facts.traits if each.used):
            person.replace("traits", trait, trait.model_copy(update={"used": False}))
            scene.working.append(CALL_ON_ONCE.step(f"{trait.name} comes back", "sheets"))
        for injury in _open_to_bleeding(person):
            if deadline(injury.wound, injury.care) is BleedingDeadline.END_OF_SESSION:
                bled.append(_bleed_out(scene, person, injury))
    earners = dict.fromkeys(scene.person(each.who) for each in request.awards)
    names = ", ".join(person.name for person in earners)
    return _ending(scene, "The session ends" + (f", with artha for {names}" if names else ""), bled)


def _open_to_bleeding(person: Person) -> Iterator[Injury]:
    """The wounds of the dead get no worse, even if an earlier one has only just killed."""
    return takewhile(lambda _: not person.facts.dead, person.facts.injuries)


def _bleed_out(scene: Scene, person: Person, injury: Injury) -> BledWound:
    scene.budget.charge(_WORK_PER_WOUND)
    if injury.wound is Severity.MORTAL:
        person.update(dead=True)
        scene.working.append(BLED_TO_DEATH.step(f"{person.name} bleeds to death", "bled"))
        return BledWound(who=person.who, wound=injury.wound, dead=True)
    with blaming("/sheets"):
        course = worsen(injury.wound, track_of(person.facts), injury.care)
    follow(scene, person, injury, course)
    assert course.wound
    return BledWound(who=person.who, wound=course.wound, dead=False)


def _ending(scene: Scene, opening: str, bled: list[BledWound]) -> EndingResult:
    lines = [opening]
    for each in bled:
        name = scene.people[each.who].name
        lines.append(f"{name} dies" if each.dead else f"{name}'s wound turns {each.wound}")
    living = (person for person in scene.people.values() if not person.facts.dead)
    bleeding = [wound for person in living for wound in _still_bleeding(person)]
    return EndingResult.extending(scene.close("; ".join(lines)), bled=bled, bleeding=bleeding)


def _still_bleeding(person: Person) -> list[BleedingWound]:
    bleeding = []
    for place, injury in enumerate(person.facts.injuries):
        if deadline(injury.wound, injury.care):
            allowed = scenes_to_bleed(injury.wound, injury.care)
            left = None if allowed is None else max(allowed - injury.scenes, 1)
            bleeding.append(
                BleedingWound(who=person.who, injury=place, wound=injury.wound, scenes_left=left)
            )
    return bleeding
