"""Reads JSON from callers: strictly, and within a depth limit."""

import json
from collections import Counter
from typing import Any, NoReturn

import jiter

from emberwheel.base.errors import MalformedJson, TooLarge
from emberwheel.base.text import quote

MAX_DEPTH = 64
_TOO_DEEP = f"The JSON is nested more than {MAX_DEPTH} deep: flatten it."
_CONTAINERS = frozenset({dict, list})
_USUAL_DEPTH = 10
_SQUARE_BRACKETS = bytes.maketrans(b"{}", b"[]")
_ALL_BUT_MARKS = bytes(byte for byte in range(256) if byte not in b'[]{}"\\')
MOST_COMMAS = 500_000
MOST_BRACKETS = 150_000


def read_json_body(body: bytes) -> Any:
    """A request's JSON. A tiny value takes 100 times its bytes in memory, so they are counted."""
    # Counting marks sizes the work beforehand. Those inside strings only overstate it.
    if len(body) > MOST_BRACKETS * 2 and (
        body.count(b",") > MOST_COMMAS or body.count(b"[") + body.count(b"{") > MOST_BRACKETS
    ):
        raise TooLarge(
            f"The body has more than {MOST_COMMAS:,} commas or {MOST_BRACKETS:,} opening brackets: "
            "send less at once."
        )
    return read_json(body)


def read_json(data: bytes | str) -> Any:
    """The value of a UTF-8 JSON text, which may begin with a byte order mark."""
    encoded = data if isinstance(data, bytes) else data.encode(errors="surrogatepass")
    try:
        value = jiter.from_json(
            encoded, allow_inf_nan=False, cache_mode="keys", catch_duplicate_keys=True
        )
    except ValueError:
        value = _read_slowly(data)
    if _may_be_too_deep(encoded) and is_deeper_than(MAX_DEPTH, value):
        raise MalformedJson(_TOO_DEEP)
    return value


def _may_be_too_deep(encoded: bytes) -> bool:
    """Peels the text's brackets from the inside out, which is far quicker than walking its value.

    A string that holds a bracket or an escape leaves its quotes behind, and so asks for the walk.
    """
    marks = encoded.translate(_SQUARE_BRACKETS, _ALL_BUT_MARKS).replace(b'""', b"")
    if marks.count(b"[") <= MAX_DEPTH:
        return False
    for _ in range(_USUAL_DEPTH):
        marks = marks.replace(b"[]", b"")
    return bool(marks)


def _read_slowly(data: bytes | str) -> Any:
    """Says what is wrong, or reads what jiter does not: a byte order mark, or a lone surrogate."""
    try:
        return _DECODER.decode(
            (data if isinstance(data, str) else data.decode()).removeprefix("\ufeff")
        )
    except UnicodeDecodeError as failure:
        raise MalformedJson(f"Byte {failure.start} is not UTF-8: send UTF-8 JSON.") from None
    except json.JSONDecodeError as failure:
        place = f"line {failure.lineno}, column {failure.colno}"
        raise MalformedJson(f"This is not JSON: mend it at {place} ({failure.msg}).") from None
    except RecursionError:
        raise MalformedJson(_TOO_DEEP) from None
    except ValueError:
        raise MalformedJson("A number has thousands of digits: send a smaller one.") from None


def is_deeper_than(depth: int, value: Any) -> bool:
    level = [value] if type(value) in _CONTAINERS else []
    for _ in range(depth):
        if not level:
            break
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in _CONTAINERS
        ]
    return bool(level)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        repeated, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise MalformedJson(f"The key {quote(repeated)} appears twice in one object: keep one.")
    return members


def _constant(word: str) -> NoReturn:
    raise MalformedJson(f"{word} is not JSON: send a number.")


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant)
