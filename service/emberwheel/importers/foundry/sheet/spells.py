"""Spells, and the four lines for those being sustained."""

from collections.abc import Callable, Iterator

from emberwheel.base.errors import Unreadable
from emberwheel.base.text import fold, quote, spoken
from emberwheel.importers.cells import Cell
from emberwheel.importers.foundry.sheet.items import Item, ItemReader, Json, Written
from emberwheel.importers.reading import Reading
from emberwheel.importers.sheet_lists import Names
from emberwheel.rules.advancement.difficulty import MOST_LOGGED
from emberwheel.rules.sorcery.mishaps import Facets
from emberwheel.rules.sorcery.rows import WHEEL_OF_MAGIC
from emberwheel.sheets.reading import named
from emberwheel.sheets.sheet import Sheet
from emberwheel.sheets.spells import SheetSpell, SpellDamage

SUSTAINING = tuple(f"sustainedSpell{line}" for line in (1, 2, 3, 4))
_FACETS = {ring: ring for ring in Facets.model_fields} | {"area": "areaOfEffect"}
_HIGHEST_OBSTACLE, _MOST_ACTIONS, _MOST_BONUS, _MOST_VA = 100, 100_000, 20, 10


def read_spells(items: ItemReader) -> list[SheetSpell]:
    return items.read("spell", lambda item: _read(item, items.reading), Names(items.reading))


def _read(item: Item, reading: Reading) -> SheetSpell:
    name, fields = item
    obstacle = None
    if fields["variableObstacle"].flag():
        told = quote(fields["variableObstacleDescription"].text())
        reading.note(f"Each casting of {quote(name)} must give its obstacle, which is {told}.")
    else:
        obstacle = fields["obstacle"].whole(1, _HIGHEST_OBSTACLE)
    try:
        actions = fields["actions"].whole(1, _MOST_ACTIONS)
    except Unreadable as fault:
        actions = 1
        reading.note(f"The spell {quote(name)} was given 1 action. {fault.detail}")
    if fields["upSpell"].flag():
        reading.note(f"Left behind: that extra successes add to {quote(name)}, marked ^.")
    damage = None
    if fields["isWeapon"].flag():
        damage = SpellDamage(
            bonus=fields["willDamageBonus"].whole(-_MOST_BONUS, _MOST_BONUS, 0),
            half_will=fields["halfWill"].flag(),
            va=fields["va"].whole(0, _MOST_VA, 0),
        )
    learning = fields["inPracticals"].flag()
    facets = _read_facets(item, reading)
    return SheetSpell(
        name=name,
        obstacle=obstacle,
        actions=actions,
        facets=facets,
        sustained=not facets and fields["duration"].key() == "sustained",
        damage=damage,
        practicals=fields["learningProgress"].whole(0, MOST_LOGGED, 0) if learning else None,
    )


def _read_facets(item: Item, reading: Reading) -> Facets | None:
    """They are free text in Foundry."""
    facets = {ring: item.fields[key].key() for ring, key in _FACETS.items()}
    if all(facet in WHEEL_OF_MAGIC[ring].facets for ring, facet in facets.items()):
        return Facets.model_validate(facets)
    if any(facets.values()):
        reading.note(f"Left behind: the facets of {quote(item.name)}, as the Wheel lacks some.")
    return None


def read_sustained(actor: Cell, spells: list[SheetSpell], reading: Reading) -> tuple[str, ...]:
    sustained = []
    for line in SUSTAINING:
        name = reading.name(actor[line])
        if spell := named(spells, name):
            sustained.append(spell.name)
        elif fold(name):
            reading.note(f"Left behind: sustaining {quote(name)}, which is not among the spells.")
    return tuple(sustained)


def write_sustained(sheet: Sheet) -> Json:
    fields: Json = {}
    for line, name in zip(SUSTAINING, [*sheet.sustained, *[""] * len(SUSTAINING)], strict=False):
        spell = named(sheet.spells, name)
        fields |= {line: name, f"{line}Ob": (spell and spell.obstacle) or 0}
    return fields


def write_spells(sheet: Sheet, skill_id: Callable[[str | None], str]) -> Iterator[Written]:
    for spell in sheet.spells:
        definition: Json = {
            "variableObstacle": spell.obstacle is None,
            "obstacle": spell.obstacle or 0,
            "actions": spell.actions,
            "isWeapon": spell.damage is not None,
        }
        if sorcery := skill_id("Sorcery"):
            definition["skillId"] = sorcery
        if damage := spell.damage:
            definition |= {
                "willDamageBonus": damage.bonus,
                "halfWill": damage.half_will,
                "va": damage.va,
            }
        if spell.sustained:
            definition["duration"] = "Sustained"
        for ring, facet in spell.facets or ():
            definition[_FACETS[ring]] = spoken(facet).title()
        learning = {
            "inPracticals": spell.practicals is not None,
            "learningProgress": spell.practicals or 0,
        }
        yield Written("spell", spell.name, definition, learning)
