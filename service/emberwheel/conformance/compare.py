"""Holds a part of a JSON value against the whole of another."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

Path = tuple[str | int, ...]

ABSENT: Any = object()
"""Stands for a member that the whole lacks, which is not the same as null."""

BY = "$by"

_TOLERANCE = 1e-9  # Languages round odds differently in the last places.
_LONGEST_ECHO = 2000
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Mismatch(NamedTuple):
    path: Path
    part: Any
    whole: Any


def mismatches(part: Any, whole: Any) -> Iterator[Mismatch]:
    """Where `whole` departs from `part`. Objects may have more members; lists must be as long."""
    return (Mismatch(*pair) for pair in pairs(part, whole) if not _same(*pair[1:]))


def pairs(part: Any, whole: Any, path: Path = ()) -> Iterator[tuple[Path, Any, Any]]:
    """Each value of `part` that is compared as one, beside what `whole` has in its place."""
    if isinstance(part, dict) and isinstance(whole, dict) and not picks_items(part):
        for key, value in part.items():
            yield from pairs(value, whole.get(key, ABSENT), (*path, key))
    elif isinstance(whole, list) and picks_items(part):
        yield from _picked(part, whole, path)
    elif isinstance(part, list) and isinstance(whole, list) and 0 < len(part) == len(whole):
        for index, (value, other) in enumerate(zip(part, whole, strict=True)):
            yield from pairs(value, other, (*path, index))
    else:
        yield path, part, whole


def picks_items(part: Any) -> bool:
    """`{"$by": "name", "Sword": {...}, "Bow": null}`: a list with a Sword like this, and no Bow."""
    return isinstance(part, dict) and isinstance(part.get(BY), str)


def _picked(part: dict[str, Any], items: list[Any], path: Path) -> Iterator[tuple[Path, Any, Any]]:
    by = part[BY]
    names = [item.get(by) if isinstance(item, dict) else None for item in items]
    for name, value in part.items():
        if name == BY:
            continue
        if name in names:
            index = names.index(name)
            yield from pairs(value, items[index], (*path, index))
        elif value is None:
            yield path, None, None
        else:
            yield path, {by: name}, names


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def echo(value: Any) -> Any:
    """Another tool's value, fit to be written as JSON. One that is too long becomes an excerpt."""
    if value is ABSENT:
        return None
    text = _LONE_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False))
    if len(text) > _LONGEST_ECHO:
        return text[:_LONGEST_ECHO] + "..."
    return json.loads(text, parse_constant=str)  # 1e999 was read as infinity, which JSON lacks.


def _same(one: Any, other: Any) -> bool:
    if not (is_number(one) and is_number(other)):
        return type(one) is type(other) and one == other
    try:
        return bool(abs(one - other) <= _TOLERANCE)
    except OverflowError:
        return False
