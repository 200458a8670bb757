"""The sickness in downtime: taxed Forte comes back, a die every few hours."""

from emberwheel.base.text import plural
from emberwheel.play.core.asking import Part
from emberwheel.play.core.gathering import Reader
from emberwheel.play.downtime.timeline import Diary, Happening
from emberwheel.play.pain import HEALTH
from emberwheel.rules.sorcery.sickness import THE_SICKNESS, hours_per_die
from emberwheel.rules.wounds.calendar import HOURS_A_DAY
from emberwheel.sheets.hurts import NO_SICKNESS, Sickness
from emberwheel.sheets.reading import named
from emberwheel.sheets.sheet import Facts


def tax_on_forte(facts: Facts) -> int:
    forte = named(facts.abilities, "forte")
    return forte.tax if forte else 0


def gather_sickness(reader: Reader) -> None:
    reader.take("sickness")
    if tax_on_forte(reader.sheet):
        reader.pick(named(reader.sheet.abilities, "forte"))
        reader.may_roll(HEALTH, armored=False)


def sleep_off_tax(diary: Diary) -> None:
    """One day's rest from the tax on Forte, after a Health test unless one stands for this tax."""
    person = diary.person
    tax, sickness = tax_on_forte(person.facts), person.facts.sickness
    if sickness.tax != tax or not sickness.hours_per_die:
        _, margin = diary.test_health(Part.SICKNESS, tax)
        sickness = Sickness(tax=tax, hours_per_die=hours_per_die(margin))
        text = f"{plural(sickness.hours_per_die, 'hour')} for each of {tax}D"
        diary.scene.working.append(THE_SICKNESS.step(f"The sickness lasts {text}", "sheets"))
        diary.note(Happening.HEALTH_TEST, f" tests Health against the sickness: {text}")
    returned, spare = divmod(sickness.hours_rested + HOURS_A_DAY, sickness.hours_per_die)
    left = max(tax - returned, 0)
    person.change_ability("forte", tax=left)
    unfinished = Sickness(tax=left, hours_per_die=sickness.hours_per_die, hours_rested=spare)
    person.update(sickness=unfinished if left else NO_SICKNESS)
    diary.note(Happening.TAX_LIFTED, f" has {tax - left}D of Forte back", diary.day + 1)
