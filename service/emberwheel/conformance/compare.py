"""Holds a part of a JSON value against the whole of another."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

Path = tuple[str | int, ...]

ABSENT: Any = object()
"""Stands for a member that the whole lacks, which is not the same as null."""

_TOLERANCE = 1e-9  # Languages round odds differently in the last places.
_LONGEST_ECHO = 2000
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Mismatch(NamedTuple):
    path: Path
    part: Any
    whole: Any


def mismatches(part: Any, whole: Any, path: Path = ()) -> Iterator[Mismatch]:
    """Where `whole` departs from `part`. Objects may have more members; lists must be as long."""
    if isinstance(part, dict) and isinstance(whole, dict):
        for key, value in part.items():
            yield from mismatches(value, whole.get(key, ABSENT), (*path, key))
    elif isinstance(part, list) and isinstance(whole, list) and len(part) == len(whole):
        for index, (value, other) in enumerate(zip(part, whole, strict=True)):
            yield from mismatches(value, other, (*path, index))
    elif not _same(part, whole):
        yield Mismatch(path, part, whole)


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
