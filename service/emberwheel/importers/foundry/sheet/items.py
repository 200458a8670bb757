"""An actor's items, as they are read onto a sheet and as they are written from one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from emberwheel.base.errors import Unreadable
from emberwheel.base.text import fold, quote
from emberwheel.dice.rating import Shade
from emberwheel.importers.cells import Cell
from emberwheel.importers.foundry.items import MOST_ITEMS, fields_of
from emberwheel.importers.reading import Reading
from emberwheel.importers.sheet_lists import Names, check_room
from emberwheel.rules.weapons.rows import Quality
from emberwheel.sheets.writing import room_in

T = TypeVar("T")
Json = dict[str, Any]
ItemKey = tuple[str, str, int]
"""An item's type, its name as a key, and how many of that type and name come before it."""

_WORK_PER_ITEM_READ = 70
_QUALITIES: dict[str, Quality | None] = {"": None, "basic": None} | {each: each for each in Quality}
# A sheet does not tell property from other belongings.
_READ_AS = {"property": "possession"}
_SECTIONS = {
    "skill": "abilities",
    "trait": "traits",
    "melee weapon": "weapons",
    "ranged weapon": "weapons",
    "armor": "armor",
    "spell": "spells",
    "reputation": "reputations",
    "affiliation": "affiliations",
    "relationship": "contacts",
    "belief": "beliefs",
    "instinct": "instincts",
    "possession": "belongings",
}


class Written(NamedTuple):
    """The item that stands for part of a sheet."""

    type: str
    name: str
    definition: Json
    """Fields that a sheet may hold only roughly. Foundry's own stay until the sheet's change."""
    state: Json
    """Fields that play changes, which are always written."""


class Item(NamedTuple):
    """An item in the file."""

    name: str
    fields: Cell


class ItemReader:
    """Hands out the items by type, and remembers the id of each that reached the sheet."""

    def __init__(self, items: Cell, reading: Reading) -> None:
        self.reading, self.place = reading, items
        self.ids: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._names: dict[str, str] = {}
        self._by_type: dict[str, list[Cell]] = {kind: [] for kind in _SECTIONS}
        listed = items.items(MOST_ITEMS)
        reading.charge(len(listed))
        for item in listed:
            kind = item["type"].text().lower()
            if (read_as := _READ_AS.get(kind, kind)) in self._by_type:
                self._by_type[read_as].append(item)
            else:
                name = quote(item["name"].text())
                reading.note(f"Left behind: {name}, an item of the unknown type {quote(kind)}.")

    def of_type(self, kind: str) -> list[Cell]:
        listed = self._by_type[kind]
        self.reading.charge(len(listed) * _WORK_PER_ITEM_READ)
        return listed

    def read(self, kind: str, read: Callable[[Item], T], names: Names | None = None) -> list[T]:
        """Each item that can be read. With `names`, a name that is taken gets a number."""
        shields = room_in("shields") if kind == "armor" else 0  # They are armor in Foundry.
        check_room(_SECTIONS[kind], len(self._by_type[kind]) - shields, self.place)
        entries = []
        for cell in self.of_type(kind):
            name = self.reading.name(cell["name"])
            try:
                if not fold(name):
                    raise cell["name"].wrong("a name")
                name = names.unique(name) if names else name
                entries.append(read(Item(name, fields_of(cell))))
            except Unreadable as fault:
                self.reading.note(f"Left behind: the {kind} {quote(name)}. {fault.detail}")
            else:
                self.link(kind, name, cell)
        return entries

    def link(self, kind: str, name: str, item: Cell) -> None:
        id = item["_id"].text()
        self.ids[kind, fold(name)].append(id)
        if id and kind == "skill":
            self._names[id] = name

    def skill_of(self, item: Item) -> str | None:
        """The name of the skill that a weapon is wielded with."""
        return self._names.get(item.fields["skillId"].text())


def keyed(items: Iterable[Written]) -> Iterator[tuple[ItemKey, Written]]:
    seen: Counter[tuple[str, str]] = Counter()
    for item in items:
        name = item.type, fold(item.name)
        yield (*name, seen[name]), item
        seen[name] += 1


def read_quality(fields: Cell) -> Quality | None:
    return fields["quality"].choice(_QUALITIES)


def read_shade(shade: Cell, reading: Reading) -> Shade:
    """Older versions gave gear and tolerances no shade."""
    return reading.shade(shade) if shade.filled else Shade.BLACK


def letter(shade: Shade) -> str:
    return shade[0].upper()
