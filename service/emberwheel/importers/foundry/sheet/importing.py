"""A whole Foundry actor, as a sheet."""

from emberwheel.base.text import fold, quote
from emberwheel.importers.cells import Cell
from emberwheel.importers.foundry.character import is_npc_actor, read_rounding
from emberwheel.importers.foundry.items import fields_of
from emberwheel.importers.foundry.sheet import society
from emberwheel.importers.foundry.sheet.abilities import read_abilities, read_artha, slot_names
from emberwheel.importers.foundry.sheet.armor import read_armor
from emberwheel.importers.foundry.sheet.items import ItemReader
from emberwheel.importers.foundry.sheet.links import digest_of, heading_of, link_items
from emberwheel.importers.foundry.sheet.numbers import with_stored_numbers
from emberwheel.importers.foundry.sheet.spells import read_spells, read_sustained
from emberwheel.importers.foundry.sheet.traits import read_traits
from emberwheel.importers.foundry.sheet.weapons import read_weapons
from emberwheel.importers.foundry.sheet.wounds import injuries_from
from emberwheel.importers.foundry.wounds import read_npc_track, read_track
from emberwheel.importers.reading import Reading
from emberwheel.importers.sheet_lists import fitted, opened, sheet_name
from emberwheel.rules.characters.skills import SkillList
from emberwheel.sheets.fields import MOST_TALLIED
from emberwheel.sheets.hurts import Relief
from emberwheel.sheets.origin import FoundryOrigin
from emberwheel.sheets.reading import attributes_of
from emberwheel.sheets.sheet import Sheet

_MOST_FUNDS = 20
_ONLY_SUCCESSES_COUNT = {"faith", "resources", "perception"}
_FREE_TEXT = (
    *("alias", "age", "homeland", "features", "lifepathString", "bio", "mountedStride"),
    *("property", "loans", "debt", "practiceLog", "miscNotes1", "miscNotes2", "miscNotes3"),
)


class Actor:
    """What an actor's own fields and items say, without regard to its flags."""

    def __init__(self, actor: Cell, skills: SkillList, reading: Reading) -> None:
        self._is_npc, self._reading = is_npc_actor(actor), reading
        self._fields = fields_of(actor)
        self._items = ItemReader(actor["items"], reading)
        sheet = self._read(sheet_name(actor["name"], reading), skills)
        sheet = with_stored_numbers(sheet, self._fields, self._is_npc, reading)
        self.sheet = self.linked(opened(self._with_wounds(sheet), skills))
        self._note_the_rest()

    def linked(self, sheet: Sheet) -> Sheet:
        """The sheet, tied to this actor's items as they stand."""
        attributes = slot_names(self._fields, self._reading)
        origin = FoundryOrigin(
            npc=self._is_npc, attributes=attributes, heading=digest_of(heading_of(sheet))
        )
        items = link_items(sheet.model_copy(update={"foundry": origin}), self._items.ids)
        return sheet.model_copy(update={"foundry": origin.model_copy(update={"items": items})})

    def _read(self, name: str, skills: SkillList) -> Sheet:
        fields, items, reading, place = self._fields, self._items, self._reading, self._items.place
        abilities = read_abilities(fields, items, skills)  # First, since weapons name their skills.
        armor, shields = read_armor(items)
        spells = read_spells(items)
        return Sheet(
            name=name,
            stock=reading.stock(fields["stock"]),
            abilities=fitted("abilities", abilities, place),
            artha=read_artha(fields),
            traits=tuple(read_traits(items)),
            weapons=fitted("weapons", read_weapons(items), place),
            armor=fitted("armor", armor, place),
            shields=fitted("shields", shields, place),
            spells=tuple(spells),
            sustained=read_sustained(fields, spells, reading),
            cash=fields["cash"].whole(0, MOST_TALLIED, 0),
            funds=fields["funds"].whole(0, _MOST_FUNDS, 0),
            reputations=tuple(society.read_reputations(items)),
            affiliations=tuple(society.read_affiliations(items)),
            contacts=tuple(society.read_contacts(items)),
            round_up=read_rounding(fields),
            beliefs=society.read_prose("belief", items),
            instincts=society.read_prose("instinct", items),
            belongings=tuple(society.read_belongings(items)),
        )

    def _with_wounds(self, sheet: Sheet) -> Sheet:
        reading, track, ptgs = self._reading, self._fields["ptgs"], attributes_of(sheet).ptgs
        if self._is_npc:
            read_npc_track(track, ptgs, reading)
        else:
            read_track(track, Cell(None), ptgs, reading)
        if reading.differences and not self._is_npc:
            reading.note("Left behind: the stored tolerances. The sheet's follow the rules.")
        wounds = reading.wounds
        hurts = {
            "injuries": fitted("injuries", injuries_from(wounds, reading), track),
            "relief": Relief(shrugged=wounds.shrugged, gritted=wounds.gritted),
        }
        return sheet.model_copy(update=hurts)

    def _note_the_rest(self) -> None:
        fields, reading = self._fields, self._reading
        if filled := [key for key in _FREE_TEXT if fields[key].value not in (None, "0", "0.0")]:
            reading.note(f"Left behind, since no rule reads them: {', '.join(filled)}.")
        if fields["settings"]["ignoreSuperficialWounds"].flag():
            reading.note("Left behind: the setting that ignores superficial wounds.")
        strict = fields["settings"]["onlySuccessesCount"]
        if strict.filled and {*map(fold, strict.text().split(","))} != _ONLY_SUCCESSES_COUNT:
            reading.note(f"Left behind: that only passed tests count for {quote(strict.text())}.")
        if any(self._items.ids.values()):
            reading.note("Left behind: items' descriptions, pictures and point costs.")
        if any("" in ids for ids in self._items.ids.values()):
            reading.note("Some items have no _id, so an export would add them a second time.")
