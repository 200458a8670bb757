"""First aid and treatment, by one character on another's wound or their own."""

from typing import Annotated

from emberwheel.base.errors import NotOnSheet
from emberwheel.base.fields import Flag, Key, Whole
from emberwheel.base.text import key_of, plural, quote
from emberwheel.play.core.asking import Part, Roll, RollingRequest
from emberwheel.play.core.choosing import check_alive
from emberwheel.play.core.gathering import Gathering
from emberwheel.play.core.moment import moment
from emberwheel.play.core.results import PlayResult
from emberwheel.play.core.scene import Scene
from emberwheel.play.injuries import OwedLoss, follow, gather_patient, owed_by
from emberwheel.rules.testing.attempt import Workmanship
from emberwheel.rules.wounds.care import deadline
from emberwheel.rules.wounds.grayscale import Severity
from emberwheel.rules.wounds.rows import TREATMENT as OBSTACLES
from emberwheel.rules.wounds.rows import TreatmentRow
from emberwheel.rules.wounds.treatment import (
    FIRST_AID,
    TENDED,
    TREATMENT,
    after_first_aid,
    after_treatment,
    obstacle_to_tend,
)
from emberwheel.sheets.hurts import Injury
from emberwheel.sheets.reading import name_of, track_of
from emberwheel.sheets.sheet import Facts
from emberwheel.sheets.writing import room_in


class PlayTreatRequest(Workmanship, Roll, RollingRequest):
    """`who` is the healer."""

    ability: Key
    """The name of the healer's medical skill, such as Surgery or Herbalism."""
    patient: Key
    """The `id` of the wounded character's sheet, which may be the healer's own."""
    injury: Annotated[int, Whole(0, room_in("injuries") - 1)] | None = None
    """The wound's place in `injuries`, from 0. Defaults to the worst that needs this care."""
    first_aid: Flag = False
    """Only stops the bleeding, which is easier than treatment."""


class PlayTreatResult(PlayResult):
    passed: bool
    """Whether the wound was treated, or with first aid, stopped bleeding."""
    injury: int
    """The wound's place in the patient's `injuries`."""
    wound: Severity
    """How bad that wound is."""
    bleeding: bool
    """Whether it still bleeds."""
    owed: list[OwedLoss]
    """The patient's lasting losses for which no stat has been named."""


def _gather(request: PlayTreatRequest, gathering: Gathering) -> None:
    gathering.roll(request)
    _medical_skill(request.ability)
    patient = gathering.person(request.patient, "/patient")
    check_alive(patient.sheet, "/patient")
    _place_of_injury(request, patient.sheet)
    gather_patient(patient)


@moment(_gather, Part.ACTION)
def play_treat(request: PlayTreatRequest, scene: Scene) -> PlayTreatResult:
    """Test a medical skill to treat a wound on a sheet, or to stop its bleeding."""
    rule = FIRST_AID if request.first_aid else TREATMENT
    after = after_first_aid if request.first_aid else after_treatment
    patient, skill = scene.person(request.patient), _medical_skill(request.ability)
    place = _place_of_injury(request, patient.facts)
    injury = patient.facts.injuries[place]
    obstacle = obstacle_to_tend(skill, injury.wound, request.first_aid)
    text = f"{skill.name} on a {injury.wound} wound: Ob {obstacle}"
    scene.working.append(rule.step(text, "rolls", obstacle))

    test = scene.test(scene.begin(request), obstacle)
    course = after(injury.wound, track_of(patient.facts), injury.care, test.margin)
    follow(scene, patient, injury, course)
    summary = f"{scene.rolls[0].summary}. {patient.name}'s {injury.wound} wound: {course.text}"
    return PlayTreatResult.extending(
        scene.close(summary),
        passed=test.passed,
        injury=place,
        wound=injury.wound,
        bleeding=deadline(injury.wound, course.care) is not None,
        owed=owed_by(patient),
    )


def _medical_skill(name: str) -> TreatmentRow:
    if (skill := OBSTACLES.rows.get(key_of(name))) is None:
        choices = ", ".join(row.name for row in OBSTACLES)
        raise TREATMENT.refusal(f"{quote(name)} tends no wound: use one of {choices}.", "/ability")
    return skill


def _place_of_injury(request: PlayTreatRequest, patient: Facts) -> int:
    injuries, name = patient.injuries, name_of(patient)
    need = "is bleeding" if request.first_aid else "awaits treatment"
    needy = [at for at, each in enumerate(injuries) if _needs_care(each, request.first_aid)]
    if request.injury is None:
        if not needy:
            raise TENDED.refusal(f"{name} has no wound that {need}: tend someone else.", "/patient")
        return max(needy, key=lambda at: list(Severity).index(injuries[at].wound))
    if request.injury >= len(injuries):
        held = plural(len(injuries), "injury", "injuries")
        detail = f"{name} has {held}, counted from 0: name one, or drop injury."
        raise NotOnSheet(detail, "/injury")
    if request.injury not in needy:
        raise TENDED.refusal(f"This is no wound that {need}: name another.", "/injury")
    return request.injury


def _needs_care(injury: Injury, first_aid: bool) -> bool:
    if first_aid:
        return deadline(injury.wound, injury.care) is not None
    return not (injury.care.treated or injury.care.mending)
