"""Restores the sheet that an export left in an actor's flags, with Foundry's later edits.

Three sheets are compared: the one that was `kept` in the flags, the part of it that Foundry
was `shown`, and what Foundry has `now`. Whatever differs between the last two was edited there.
"""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from emberwheel.base.errors import EmberwheelError, TooMuchWork
from emberwheel.base.json import read_json
from emberwheel.base.models import Model
from emberwheel.base.text import fold
from emberwheel.base.validation import validate
from emberwheel.importers.cells import Cell
from emberwheel.importers.files import read_document
from emberwheel.importers.foundry.sheet.armor import place_of
from emberwheel.importers.foundry.sheet.exporting import FLAG_SCOPE, as_new_actor
from emberwheel.importers.foundry.sheet.importing import Actor
from emberwheel.importers.foundry.sheet.links import OUR_PREFIX, Links
from emberwheel.importers.foundry.sheet.wounds import dice_won_back
from emberwheel.importers.reading import Reading
from emberwheel.rules.characters.skills import SkillList
from emberwheel.sheets.gear import SheetArmor, SheetShield, SheetWeapon
from emberwheel.sheets.hurts import Injury, Relief
from emberwheel.sheets.opening import open_sheet
from emberwheel.sheets.sheet import REVISIONS, Sheet

T = TypeVar("T")

_NOT_FOUNDRYS = "id", "derived", "foundry"
_UNORDERED = "beliefs", "instincts", "belongings", "sustained"
_LISTS = (
    *("abilities", "traits", "weapons", "armor", "shields", "spells"),
    *("reputations", "affiliations", "contacts"),
)


def read_actor(file: Cell, skills: SkillList, reading: Reading) -> Sheet:
    actor = Actor(file, skills, reading)
    flag = file["flags"][FLAG_SCOPE]["sheet"]
    if not flag.filled:
        return actor.sheet
    own = {}
    try:
        kept = open_sheet(validate(Sheet, read_json(flag.text())), skills)
        own = {"id": kept.id, "revision": _next_revision(kept), "extra": kept.extra}
        return _with_edits(kept, actor, skills, reading)
    except TooMuchWork:
        raise
    except EmberwheelError as fault:
        reading.note(
            f"Left behind: the sheet in {flag.pointer}, which cannot be used. {fault.detail}"
        )
        return actor.sheet.model_copy(update=own)


def _next_revision(kept: Sheet) -> int:
    """So that no spend reaches back past Foundry's edits."""
    return (kept.revision + 1) % REVISIONS


def _with_edits(kept: Sheet, actor: Actor, skills: SkillList, reading: Reading) -> Sheet:
    file = Cell(read_document(json.dumps(as_new_actor(kept)), reading.budget))
    shown, now = Actor(file, skills, Reading(reading.budget)).sheet, actor.sheet
    edited = {}
    for name in Sheet.model_fields:
        sides = getattr(kept, name), getattr(shown, name), getattr(now, name)
        if name not in _NOT_FOUNDRYS and (merged := _merger(name)(*sides)) != sides[0]:
            edited[name] = merged
    reading.note("What Foundry has no field for was restored from the last export.")
    if not edited:
        return kept if _knows_every_item(kept, now) else actor.linked(kept)
    reading.note(f"These were edited in Foundry since that export: {', '.join(edited)}.")
    merged = kept.model_copy(update={**edited, "revision": _next_revision(kept)})
    return actor.linked(open_sheet(validate(Sheet, merged.model_dump(mode="json")), skills))


def _knows_every_item(kept: Sheet, now: Sheet) -> bool:
    known, present = (Links(each.foundry.items if each.foundry else ()).ids for each in (kept, now))
    return all(id.startswith(OUR_PREFIX) for id in present - known)


def _merger(name: str) -> Callable[[Any, Any, Any], Any]:
    if name in _LISTS:
        return _merged_entries
    if name in _UNORDERED:
        return _merged_texts
    return _merged_injuries if name == "injuries" else _merged


def _merged(kept: T, shown: T, now: T) -> T:
    """Field by field, as far down as all three go."""
    if shown == now:
        return kept
    if not (isinstance(kept, Model) and isinstance(shown, Model) and isinstance(now, Model)):
        return now
    fields = {name: _merged(own, getattr(shown, name), getattr(now, name)) for name, own in kept}
    if isinstance(shown, SheetWeapon) and isinstance(now, SheetWeapon):
        # A weapon is a table's row or its own numbers, and never some of each.
        sides = [(each.weapon, each.melee, each.missile, each.quality) for each in (shown, now)]
        if sides[0] != sides[1]:
            fields |= now.model_dump(include={"weapon", "quality", "make"})
            fields |= {"melee": now.melee, "missile": now.missile}
    if isinstance(kept, Relief):
        fields["gritted_by_artha"] = min(kept.gritted_by_artha, fields["gritted"])
    return kept.model_copy(update=fields)


def _merged_entries(kept: Sequence[T], shown: Sequence[T], now: Sequence[T]) -> tuple[T, ...]:
    ours, before, after = _by_name(kept), _by_name(shown), _by_name(now)
    entries = []
    for key, entry in ours.items():
        if key in before and key in after:
            entries.append(_merged(entry, before[key], after[key]))
        elif key not in before:
            entries.append(after.get(key, entry))
    added = [entry for key, entry in after.items() if key not in ours and entry != before.get(key)]
    return (*entries, *added)


def _by_name(entries: Sequence[Any]) -> dict[tuple[str, int], Any]:
    found = {}
    seen: Counter[str] = Counter()
    for each in entries:
        name = place_of(each) if isinstance(each, SheetArmor | SheetShield) else fold(each.name)
        found[name, seen[name]] = each
        seen[name] += 1
    return found


def _merged_texts(kept: Sequence[str], shown: Sequence[str], now: Sequence[str]) -> Sequence[str]:
    """The order of an actor's items is Foundry's own."""
    return kept if sorted(shown) == sorted(now) else now


def _merged_injuries(
    kept: Sequence[Injury], shown: Sequence[Injury], now: Sequence[Injury]
) -> Sequence[Injury]:
    """Wounds keep their care, unless Foundry's count of dice won back disagrees with it."""
    before, after = Counter(each.wound for each in shown), Counter(each.wound for each in now)
    injuries = list(kept)
    for wound in (before - after).elements():
        alike = [each for each in injuries if each.wound is wound]
        injuries.remove(max(alike, key=lambda each: dice_won_back([each])))
    injuries += [Injury(wound=wound) for wound in (after - before).elements()]
    won_here = dice_won_back(injuries) - dice_won_back(kept)
    won_there = dice_won_back(now) - dice_won_back(shown)
    return tuple(injuries) if won_here == won_there else now
