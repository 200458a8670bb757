"""Reads the values of another tool's JSON however it spells them, and says where one is wrong."""

import re
from typing import Any, TypeVar

from emberwheel.base.errors import Unreadable
from emberwheel.base.text import fold, quote
from emberwheel.base.validation import pointer_to

T = TypeVar("T")

_LONGEST_WORD = 200
_WHOLE = re.compile(r"([+-]?\d{1,9})(?:\.0*)?")
_FLAGS = dict.fromkeys(("true", "yes", "1", 1), True) | dict.fromkeys(
    ("false", "no", "0", 0), False
)


class Cell:
    """A value and its place in the file. Missing, null and blank are alike: not filled in."""

    __slots__ = ("path", "value")

    def __init__(self, value: Any, path: tuple[str | int, ...] = ()) -> None:
        self.value = (value.strip() or None) if isinstance(value, str) else value
        self.path = path

    @property
    def filled(self) -> bool:
        return self.value is not None

    @property
    def pointer(self) -> str:
        return pointer_to(self.path)

    def __getitem__(self, key: str) -> "Cell":
        if isinstance(self.value, dict):
            return Cell(self.value.get(key), (*self.path, key))
        if self.value is None:
            return Cell(None, (*self.path, key))
        raise self.wrong("an object")

    def items(self, most: int) -> list["Cell"]:
        """The entries of a list, without its nulls."""
        if self.value is None:
            return []
        if not isinstance(self.value, list):
            raise self.wrong("a list")
        if len(self.value) > most:
            raise self.refusal(f"has {len(self.value):,} entries: keep it to {most:,}.")
        entries = enumerate(self.value)
        return [Cell(value, (*self.path, index)) for index, value in entries if value is not None]

    def at(self, index: int) -> "Cell":
        if not isinstance(self.value, list):
            raise self.wrong("a list")
        return Cell(self.value[index] if index < len(self.value) else None, (*self.path, index))

    def text(self) -> str:
        if isinstance(self.value, dict | list | bool):
            raise self.wrong("text")
        return "" if self.value is None else str(self.value)

    def key(self) -> str:
        """The text, to compare without regard to case or separators."""
        return fold(self.text()[:_LONGEST_WORD])

    def choice(self, choices: dict[str, T]) -> T:
        if (key := self.key()) not in choices:
            raise self.wrong(f"one of {', '.join(choices)}")
        return choices[key]

    def whole(self, least: int, most: int, blank: int | None = None) -> int:
        """A whole number in a range. It is required unless `blank` stands in for it."""
        number: Any = blank if self.value is None else self.value
        if isinstance(number, str) and (match := _WHOLE.fullmatch(number)):
            number = int(match[1])
        if type(number) not in (int, float) or not least <= number <= most or number % 1:
            raise self.wrong(f"a whole number from {least} to {most}")
        return int(number)

    def flag(self) -> bool:
        if self.value is None or isinstance(self.value, bool):
            return bool(self.value)
        spelled = self.value.lower() if isinstance(self.value, str) else self.value
        if isinstance(spelled, dict | list) or spelled not in _FLAGS:
            raise self.wrong("true or false")
        return _FLAGS[spelled]

    def wrong(self, wanted: str) -> Unreadable:
        return self.refusal(f"is {self._shown()}: make it {wanted}.")

    def refusal(self, fault: str) -> Unreadable:
        return Unreadable(f"In the file, {self.pointer} {fault}", self.pointer)

    def _shown(self) -> str:
        if self.value is None:
            return "not filled in"
        if isinstance(self.value, dict | list):
            return "an object" if isinstance(self.value, dict) else "a list"
        return quote(str(self.value))
