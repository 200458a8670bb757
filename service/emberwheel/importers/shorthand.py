"""Reads the shorthand that players type, such as `b4 ob3`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from emberwheel.base.errors import Unreadable
from emberwheel.base.text import quote
from emberwheel.dice.rating import LARGEST_POOL
from emberwheel.rules.testing.abilities import EXPONENT
from emberwheel.rules.testing.attempt import BOON

_LONGEST_LABEL = 200
_LONGEST_LIST = 20
_LONGEST_NUMBER = 9
_TOP = EXPONENT["top"]


class _Meaning(NamedTuple):
    field: str
    noun: str
    numbers: range | None = None
    """The numbers that it takes, if it takes one."""


_RATING = _Meaning("ability", "a rating", range(1, LARGEST_POOL + 1))
_OBSTACLE = _Meaning("obstacle", "an obstacle", range(1, 101))
_FORK = _Meaning("forks", "a FoRK", range(1, _TOP + 1))
_ASTROLOGY = _Meaning("forks", "Astrology", range(1, _TOP + 1))
_HELPER = _Meaning("helpers", "a helper", range(1, _TOP + 1))
_VERSUS = _Meaning("", "vs")
_MEANINGS = {
    **dict.fromkeys(("b", "g", "w", ""), _RATING),
    "ob": _OBSTACLE,
    "bl": _Meaning("beginners_luck", "Beginner's Luck"),
    "ad": _Meaning("advantage", "advantage", range(21)),
    "ds": _Meaning("disadvantage", "disadvantage", range(21)),
    "fk": _FORK,
    "he": _HELPER,
    "as": _ASTROLOGY,
    "bn": _Meaning("boon", "a Boon", range(BOON["most"] + 1)),
    "di": _Meaning("divine_inspiration", "Divine Inspiration"),
    "vs": _VERSUS,
}
_CHOICES = "b4, g5!, ob3, bl, ad1, ds1, fk7, he5, as4, bn2, di, vs or # a label"

# `ob 3` is the one word with a space in it.
_WORD = re.compile(r"[oO][bB]\s+[0-9]\S*|\S+")
_PARTS = re.compile(r"([A-Za-z]*)\s*([0-9]*)(!?)")


class _Word(NamedTuple):
    text: str
    position: int
    meaning: _Meaning
    letters: str
    number: int
    open_ended: bool

    def refusal(self, fault: str) -> Unreadable:
        return _refusal(self.text, self.position, fault)


def parse_shorthand(text: str) -> tuple[str, dict[str, Any]]:
    """The operation and the request that shorthand stands for. Raises `Unreadable`.

    >>> parse_shorthand("G5! ob 3")
    ('tests', {'ability': 'G5', 'open_ended': True, 'obstacle': 3})
    """
    spelled, _, label = text.partition("#")
    words = [*_words(spelled)]
    if not words:
        raise Unreadable(
            "There is nothing to roll: give a rating, such as b4.", "/text", position=0
        )
    splits = [index for index, word in enumerate(words) if word.meaning is _VERSUS]
    operation, request = _versus(words, splits) if splits else _single(words)
    if len(label := label.strip()) > _LONGEST_LABEL:
        fault = f"is too long for a label: keep it to {_LONGEST_LABEL} characters."
        raise _refusal(text[len(spelled) :], len(spelled), fault)
    return operation, {**request, "label": label} if label else request


def _words(text: str) -> Iterator[_Word]:
    for match in _WORD.finditer(text):
        word, position = match[0], match.start()
        parts = _PARTS.fullmatch(word)
        letters, digits, mark = parts.groups() if parts else ("?", "", "")
        meaning = _MEANINGS.get(letters := letters.lower())
        if meaning is None:
            raise _refusal(word, position, f"is not shorthand: use {_CHOICES}.")
        if mark and not (meaning is _RATING and digits):
            raise _refusal(word, position, "cannot be open-ended: put ! on the rating, as in g5!.")
        number = int(digits) if 0 < len(digits) <= _LONGEST_NUMBER else -1
        if meaning.numbers is None and digits:
            raise _refusal(word, position, f"takes no number: write {letters}.")
        if meaning.numbers and number not in meaning.numbers:
            limits = f"from {meaning.numbers[0]} to {meaning.numbers[-1]}"
            fault = f"gives {meaning.noun}, which needs a number {limits}, as in {letters}2."
            raise _refusal(word, position, fault)
        yield _Word(word, position, meaning, letters, number, bool(mark))


def _single(words: list[_Word]) -> tuple[str, dict[str, Any]]:
    if len(words) == 1 and words[0].meaning is _RATING:
        return "rolls", _rating(words[0], "pool")
    request = _test(words)
    return "tests" if "obstacle" in request else "tests/graduated", request


def _versus(words: list[_Word], splits: list[int]) -> tuple[str, dict[str, Any]]:
    if len(splits) > 1:
        raise words[splits[1]].refusal("starts a third side: a versus test has two.")
    for word in words:
        if word.meaning is _OBSTACLE:
            raise word.refusal("is an obstacle, and a versus test has none: drop it, or use ds1.")
    [split] = splits
    actor, opponent = words[:split], words[split + 1 :]
    if not (actor and opponent):
        raise words[split].refusal("needs a rating on each side, as in b4 vs b3.")
    return "tests/versus", {"actor": _test(actor), "opponent": _test(opponent)}


def _test(words: list[_Word]) -> dict[str, Any]:
    request: dict[str, Any] = {}
    earlier: dict[_Meaning, _Word] = {}
    for word in words:
        meaning = word.meaning
        if meaning in earlier and meaning not in (_FORK, _HELPER):
            first = quote(earlier[meaning].text)
            raise word.refusal(f"gives {meaning.noun} again, after {first}: keep one.")
        earlier[meaning] = word
        if meaning is _RATING:
            if word.number > _TOP:
                raise word.refusal(f"is too high to test: a stat or skill stops at {_TOP}.")
            request |= _rating(word, meaning.field)
        elif meaning in (_FORK, _ASTROLOGY, _HELPER):
            _add_aid(word, request.setdefault(meaning.field, []))
        else:
            request[meaning.field] = word.number if meaning.numbers else True
    if _RATING not in earlier:
        raise words[0].refusal("has no rating to go with it: add one, such as b4.")
    return request


def _rating(word: _Word, field: str) -> dict[str, Any]:
    rating = f"{word.letters.upper() or 'B'}{word.number}"
    return {field: rating, "open_ended": True} if word.open_ended else {field: rating}


def _add_aid(word: _Word, listed: list[dict[str, Any]]) -> None:
    if len(listed) == _LONGEST_LIST:
        raise word.refusal(f"is one too many: a test takes {_LONGEST_LIST} {word.meaning.field}.")
    aid = {"ability": f"B{word.number}"}
    listed.append({**aid, "astrology": True} if word.meaning is _ASTROLOGY else aid)


def _refusal(word: str, position: int, fault: str) -> Unreadable:
    return Unreadable(f"{quote(word)} at position {position} {fault}", "/text", position=position)
