"""Fits what a file lists into a sheet's lists, which have limits and unique names."""

from collections.abc import Sequence
from typing import TypeVar

from emberwheel.base.errors import EmberwheelError, Unreadable
from emberwheel.base.text import fold, quote
from emberwheel.importers.cells import Cell
from emberwheel.importers.reading import LONGEST_NAME, Reading
from emberwheel.rules.characters.skills import SkillList
from emberwheel.sheets.opening import open_sheet
from emberwheel.sheets.sheet import Sheet
from emberwheel.sheets.writing import room_in

T = TypeVar("T")

_NAMELESS = "Nameless"


def check_room(section: str, count: int, place: Cell) -> None:
    if count > (most := room_in(section)):
        raise place.refusal(f"makes {count:,} {section}, and a sheet holds {most}: remove some.")


def fitted(section: str, entries: Sequence[T], place: Cell) -> tuple[T, ...]:
    check_room(section, len(entries), place)
    return tuple(entries)


class Names:
    """The names that one list has used."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._taken: set[str] = set()
        self._last: dict[str, int] = {}

    def unique(self, name: str) -> str:
        numbered, count = name, self._last.get(fold(name), 1)
        while fold(numbered) in self._taken:
            count += 1
            numbered = f"{name[: LONGEST_NAME - len(f' {count}')].rstrip()} {count}"
        if count > 1:
            self._reading.note(f"{quote(name)} is listed again, and is named {quote(numbered)}.")
        self._taken.add(fold(numbered))
        self._last[fold(name)] = count
        return numbered


def sheet_name(name: Cell, reading: Reading) -> str:
    if fold(given := reading.name(name)):
        return given
    reading.note(f"The file has no name, so the character is called {_NAMELESS}.")
    return _NAMELESS


def opened(sheet: Sheet, skills: SkillList) -> Sheet:
    """The caller sent a file, so a refusal cannot point into the sheet."""
    try:
        return open_sheet(sheet, skills)
    except EmberwheelError as fault:
        raise Unreadable(f"The file does not make a sound sheet. {fault.detail}") from None
