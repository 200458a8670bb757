"""What the moments that tend, worsen or heal a wound share."""

from contextlib import AbstractContextManager

from emberwheel.base.errors import refusals_repointed
from emberwheel.base.models import Model
from emberwheel.play.core.choosing import rating
from emberwheel.play.core.gathering import Reader
from emberwheel.play.core.person import Person
from emberwheel.play.core.scene import Scene
from emberwheel.rules.wounds.care import Course
from emberwheel.rules.wounds.losses import lowered
from emberwheel.sheets.fields import MOST_TALLIED
from emberwheel.sheets.hurts import Injury, LostStat
from emberwheel.sheets.reading import named
from emberwheel.sheets.sheet import Facts


class OwedLoss(Model):
    """Dice that someone must lose for good, from a stat that nobody has named yet."""

    who: str
    """The `id` of the sheet."""
    dice: int
    """How many. Name the stat with `play/name-loss`."""


def gather_patient(reader: Reader) -> None:
    """For someone whose wounds may give dice back, and so take them from a stat."""
    sheet = reader.sheet
    reader.wounds()
    reader.take("losses_due")
    reader.pick(*(named(sheet.abilities, stat) for each in sheet.injuries for stat in each.loses))


def follow(scene: Scene, patient: Person, injury: Injury, course: Course, **more: object) -> None:
    """Writes where a step of care has left an injury, with any `more` of its fields."""
    scene.working += course.working
    falling, later = injury.loses[: course.loss_due], injury.loses[course.loss_due :]
    for stat in falling:
        lose_dice(patient, stat, 1)
    if unnamed := course.loss_due - len(falling):
        patient.update(losses_due=min(patient.facts.losses_due + unnamed, MOST_TALLIED))
    if course.wound is None:
        injuries = patient.facts.injuries
        place = next(index for index, each in enumerate(injuries) if each is injury)
        patient.update(injuries=injuries[:place] + injuries[place + 1 :])
        return
    start = injury if course.wound is injury.wound else Injury(wound=course.wound)
    fields = {"care": course.care, "loses": later[: course.care.loss_owed], **more}
    patient.replace("injuries", injury, start.model_copy(update=fields))


def lose_dice(person: Person, stat: LostStat, dice: int) -> None:
    entry = person.ability(stat)
    left = lowered(rating(entry), dice)
    person.change_ability(stat, ability=left, tax=min(entry.tax, left.exponent))


def unnamed_losses(facts: Facts) -> int:
    return facts.losses_due + sum(injury.unnamed_losses for injury in facts.injuries)


def owed_by(*people: Person) -> list[OwedLoss]:
    debts = ((person.who, unnamed_losses(person.facts)) for person in people)
    return [OwedLoss(who=who, dice=dice) for who, dice in debts if dice]


def blaming(pointer: str) -> AbstractContextManager[None]:
    """Points a rule's refusal of a wound track, which no caller sent, at what they did send."""
    return refusals_repointed(lambda at: at if at in ("/faces", "/artha") else pointer)
