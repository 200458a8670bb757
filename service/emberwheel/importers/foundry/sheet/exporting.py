"""A sheet, as the changes that Foundry's update calls take."""

from typing import Any

from emberwheel.base.budget import Budget
from emberwheel.base.models import Choice, Model, Result
from emberwheel.base.text import key_of, one_line, plural
from emberwheel.importers.foundry.sheet.abilities import slots_of, write_abilities
from emberwheel.importers.foundry.sheet.items import Json
from emberwheel.importers.foundry.sheet.links import (
    Links,
    definition_digest,
    digest_of,
    heading_of,
    items_of,
)
from emberwheel.importers.foundry.sheet.numbers import write_numbers, write_rounding
from emberwheel.importers.foundry.sheet.society import PROSE, is_blank
from emberwheel.importers.foundry.sheet.spells import SUSTAINING, write_sustained
from emberwheel.importers.foundry.sheet.wounds import write_npc_track, write_track
from emberwheel.importers.reading import TESTED
from emberwheel.rules.characters.skills import SkillList
from emberwheel.rules.characters.traits import known_traits
from emberwheel.rules.testing.abilities import SKILLS
from emberwheel.sheets.hindrances import ARMOR_TRAINING
from emberwheel.sheets.opening import open_sheet
from emberwheel.sheets.origin import FoundryOrigin
from emberwheel.sheets.reading import name_of, named
from emberwheel.sheets.sheet import Sheet

FLAG_SCOPE = "emberwheel"
_WORK_PER_ITEM = 40


class ExportFormat(Choice):
    """The tool to export to."""

    FOUNDRY = "foundry"


class ExportSheetRequest(Model):
    sheet: Sheet
    """The sheet as it stands. It need not have come from Foundry."""
    format: ExportFormat = ExportFormat.FOUNDRY
    """The tool to export to."""


class FoundryChanges(Result):
    """What to write to a Foundry actor. Writing it twice does no harm."""

    actor: dict[str, Any]
    """For `actor.update`. `flags.emberwheel` holds what Foundry has no field for."""
    update_items: list[dict[str, Any]]
    """For `updateEmbeddedDocuments`: the items that the sheet was imported from."""
    create_items: list[dict[str, Any]]
    """For `createEmbeddedDocuments` with `keepId`. Update any that an earlier export made."""
    delete_items: list[str]
    """For `deleteEmbeddedDocuments`: the ids of imported items that have left the sheet."""
    notes: list[str]
    """Where Foundry will show or play the character differently."""


def export_sheet(request: ExportSheetRequest, budget: Budget, skills: SkillList) -> FoundryChanges:
    """Turn a sheet into the changes to write to a Foundry VTT actor."""
    changes = changes_for(open_sheet(request.sheet, skills, "/sheet"))
    budget.settle(_WORK_PER_ITEM * (len(changes.update_items) + len(changes.create_items)))
    return changes


def changes_for(sheet: Sheet) -> FoundryChanges:
    origin, notes = sheet.foundry or FoundryOrigin(), _shortfalls(sheet)
    links = Links(origin.items)
    updated: list[Json] = []
    created: list[Json] = []
    for key, item in items_of(sheet, links, notes):
        whole = {"_id": links.id_for(key), "system": item.definition | item.state}
        if (link := links.find(key)) is None:
            if not is_blank(item):
                created.append(whole | {"name": item.name, "type": item.type})
        elif link.digest == definition_digest(item):
            updated.append({"_id": link.id, "system": item.state})
        else:
            updated.append(whole if item.type in PROSE else whole | {"name": item.name})
    deleted = sorted(links.ids - {item["_id"] for item in updated})

    # As text, since Foundry would merge an object into the last one, and split its dotted keys.
    flags = {FLAG_SCOPE: {"sheet": sheet.model_dump_json(exclude={"derived"})}}
    actor: Json = {"system": _own_fields(sheet, origin.npc, notes), "flags": flags}
    if digest_of(heading := heading_of(sheet)) != origin.heading:
        actor["name"], actor["system"]["stock"] = heading["name"], heading["stock"]
    return FoundryChanges(
        summary=f"{name_of(sheet)}, for Foundry: {plural(len(updated), 'item')} to update, "
        f"{len(created)} to create, {len(deleted)} to delete",
        actor=actor,
        update_items=updated,
        create_items=created,
        delete_items=deleted,
        notes=notes,
    )


def as_new_actor(sheet: Sheet) -> Json:
    """The file of an actor that holds this sheet and nothing else, without its flags."""
    origin = sheet.foundry or FoundryOrigin()
    links, heading = Links(origin.items), heading_of(sheet)
    items = [
        {
            "_id": links.id_for(key),
            "name": item.name,
            "type": item.type,
            "system": item.definition | item.state,
        }
        for key, item in items_of(sheet, links, [])
        if not is_blank(item)
    ]
    fields = _own_fields(sheet, origin.npc, []) | {"stock": heading["stock"]}
    kind = "npc" if origin.npc else "character"
    return {"name": sheet.name, "type": kind, "system": fields, "items": items}


def _own_fields(sheet: Sheet, is_npc: bool, notes: list[str]) -> Json:
    fields = write_abilities(sheet) | write_numbers(sheet, is_npc) | dict(sheet.artha)
    fields |= {"cash": sheet.cash, "funds": sheet.funds}
    if is_npc:
        return fields | {"ptgs": write_npc_track(sheet, notes)}
    training = named(sheet.abilities, ARMOR_TRAINING)
    settings = write_rounding(sheet) | {"armorTrained": bool(training and training.trained)}
    return (
        fields | write_sustained(sheet) | {"ptgs": write_track(sheet, notes), "settings": settings}
    )


def _shortfalls(sheet: Sheet) -> list[str]:
    shown = {*TESTED, *map(key_of, slots_of(sheet).values())}
    notes = []
    for each in sheet.abilities:
        if each.kind not in SKILLS and key_of(each.name) not in shown:
            notes.append(f"Foundry has no room to show the attribute {one_line(each.name)}.")
        elif each.kind in SKILLS and not (each.roots and shown.issuperset(map(key_of, each.roots))):
            notes.append(f"Foundry needs a root for {one_line(each.name)}: check the one it shows.")
    if len(sheet.sustained) > len(SUSTAINING):
        notes.append(f"Foundry shows only {len(SUSTAINING)} sustained spells.")
    traits = known_traits(each.name for each in sheet.traits)
    hesitation = sheet.adjust.hesitation + sum(trait.hesitation for trait in traits)
    is_npc = sheet.foundry and sheet.foundry.npc
    if not is_npc and (hesitation or sheet.adjust.reflexes or sheet.adjust.mortal_wound):
        notes.append("Foundry shows hesitation, Reflexes and Mortal Wound without adjustments.")
    return notes
