"""Derived numbers that an actor stores. Foundry plays by them, so they become `adjust`."""

from emberwheel.base.errors import AgainstTheRules
from emberwheel.dice.rating import Rating
from emberwheel.importers.cells import Cell
from emberwheel.importers.foundry.sheet.items import Json, letter, read_shade
from emberwheel.importers.foundry.wounds import npc_keys
from emberwheel.importers.reading import Reading
from emberwheel.rules.characters.attributes import derive_character
from emberwheel.rules.characters.character import MOST_ADJUSTMENT, Averaged, Stock
from emberwheel.rules.characters.rows import STOCKS
from emberwheel.rules.characters.traits import known_traits
from emberwheel.rules.wounds.grayscale import Severity, step_of
from emberwheel.sheets.reading import attributes_of, character_of
from emberwheel.sheets.sheet import Sheet

_HIGHEST = 100
# What a new actor has. It says nothing of the character.
_UNSET = {"stride": STOCKS[Stock.MAN].stride, "reflexes": 1}
_UNSET_TOLERANCES = [3, 5, 7, 8, 9, 10]


def with_stored_numbers(sheet: Sheet, actor: Cell, is_npc: bool, reading: Reading) -> Sheet:
    derived = attributes_of(sheet)
    by_the_rules = {"stride": derived.stride}
    if is_npc:
        by_the_rules |= {"hesitation": derived.hesitation, "reflexes": derived.reflexes.exponent}
    for name, number in by_the_rules.items():
        stored = actor[name].whole(0, _HIGHEST, number)
        if stored != number and stored == _UNSET.get(name):
            reading.note(f"Left behind: a new actor's {name} of {stored}. The rules give {number}.")
        else:
            sheet = _adjusted(sheet, {name: stored - number}, reading)
    return _with_tolerances(sheet, actor["ptgs"], reading) if is_npc else sheet


def _with_tolerances(sheet: Sheet, track: Cell, reading: Reading) -> Sheet:
    stored = []
    for severity in Severity:
        keys = npc_keys(severity)
        if not (exponent := track[keys.threshold].whole(0, _HIGHEST, 0)):
            return sheet
        stored.append(step_of(Rating.of(read_shade(track[keys.shade], reading), exponent)))
    derived = attributes_of(sheet).ptgs.steps()
    if stored == _UNSET_TOLERANCES and stored != derived:
        reading.note("Left behind: a new NPC's tolerances. The sheet's follow the stats.")
        return sheet
    sheet = _adjusted(sheet, {"mortal_wound": stored[-1] - derived[-1]}, reading)
    derived = attributes_of(sheet).ptgs.steps()
    lesser = zip([*Severity][:-1], stored, derived, strict=False)
    return _adjusted(sheet, {wound.value: own - ours for wound, own, ours in lesser}, reading)


def _adjusted(sheet: Sheet, changes: dict[str, int], reading: Reading) -> Sheet:
    changes = {name: change for name, change in changes.items() if change}
    if not changes:
        return sheet
    listed = ", ".join(f"{name} {change:+}" for name, change in changes.items())
    adjusted = sheet.model_copy(update={"adjust": sheet.adjust.model_copy(update=changes)})
    if max(map(abs, changes.values())) <= MOST_ADJUSTMENT and _can_be_derived(adjusted):
        reading.note(f"The file differs from the rules, so `adjust` has {listed}.")
        return adjusted
    reading.note(f"Left behind: stored numbers that are too far from the rules ({listed}).")
    return sheet


def _can_be_derived(sheet: Sheet) -> bool:
    try:
        derive_character(character_of(sheet))
    except AgainstTheRules:
        return False
    return True


def write_numbers(sheet: Sheet, is_npc: bool) -> Json:
    derived = attributes_of(sheet)
    numbers: Json = {"stride": derived.stride}
    if is_npc:
        numbers["hesitation"] = derived.hesitation
        numbers["reflexes"] = derived.reflexes.exponent
        numbers["reflexesShade"] = letter(derived.reflexes.shade)
    return numbers


def write_rounding(sheet: Sheet) -> Json:
    """Foundry knows no trait by its name, and rounds up by a setting."""
    traits = {row.key for row in known_traits(each.name for each in sheet.traits)}
    is_tough = STOCKS[sheet.stock].tough or "tough" in traits
    return {
        "roundUpMortalWound": is_tough or Averaged.MORTAL_WOUND in sheet.round_up,
        "roundUpReflexes": "quickened_pulse" in traits or Averaged.REFLEXES in sheet.round_up,
    }
