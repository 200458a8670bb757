"""Ratings such as B4, and the limits on their exponents."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Self

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

from emberwheel.base.models import Choice

LARGEST_POOL = 100
_HIGHEST = 999
_LONGEST = 16
_WRITTEN = re.compile(r" *([BGWbgw]?) *(0|[1-9][0-9]{0,2}) *")


class Shade(Choice):
    """From darkest to lightest. A lighter die succeeds more often."""

    BLACK = "black"
    GRAY = "gray"
    WHITE = "white"


_SHADES = {shade[0].upper(): shade for shade in Shade}


class Rating(str):
    """A string such as `"B4"` that knows its `shade` and `exponent`.

    >>> Rating(" g 5"), Rating("4").exponent
    ('G5', 4)
    """

    shade: Shade
    exponent: int

    def __new__(cls, written: str) -> Self:
        match = _WRITTEN.fullmatch(written) if len(written) <= _LONGEST else None
        if match is None:
            raise ValueError("A rating is a shade (B, G or W) and an exponent, such as B4.")
        letter = match[1].upper() or "B"
        rating = super().__new__(cls, letter + match[2])
        rating.shade, rating.exponent = _SHADES[letter], int(match[2])
        return rating

    @staticmethod
    @cache
    def of(shade: Shade, exponent: int) -> "Rating":
        return Rating(f"{shade[0]}{exponent}")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return Exponent(0, _HIGHEST).__get_pydantic_core_schema__(source, handler)


@dataclass(frozen=True)
class Exponent:
    """Limits a rating's exponent: `Annotated[Rating, Exponent(1, 10)]`."""

    least: int
    most: int

    def __get_pydantic_core_schema__(self, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        usual = _every_rating(self.least, min(self.most, LARGEST_POOL))

        def read(value: Any) -> Rating:
            if isinstance(value, str) and value in usual:
                return usual[value]
            return self._read(value)

        return core_schema.no_info_plain_validator_function(
            read,
            serialization=core_schema.simple_ser_schema("str"),
            metadata={"pydantic_js_functions": [self._json_schema]},
        )

    def _read(self, value: Any) -> Rating:
        exponents = range(self.least, self.most + 1)
        if type(value) in (int, float) and value in exponents:
            return Rating.of(Shade.BLACK, int(value))
        try:
            if isinstance(value, str) and (rating := Rating(value)).exponent in exponents:
                return rating
        except ValueError:
            pass
        raise PydanticCustomError(
            "rating",
            'Send a rating such as "B4": a shade (B, G or W) and an exponent '
            "from {least} to {most}.",
            {"least": self.least, "most": self.most},
        )

    def _json_schema(self, _: Any, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        if handler.mode == "serialization":
            return {"type": "string", "pattern": "^[BGW][0-9]+$", "examples": ["B4"]}
        pattern = f"^ *([BGWbgw] *)?({_numerals(self.least, self.most)}) *$"
        written = {"type": "string", "pattern": pattern, "maxLength": _LONGEST, "examples": ["B4"]}
        bare = {"type": "integer", "minimum": self.least, "maximum": self.most}
        return {"anyOf": [written, bare]}


@cache
def _every_rating(least: int, most: int) -> dict[str, Rating]:
    ratings = (Rating.of(shade, n) for shade in Shade for n in range(least, most + 1))
    return {rating: rating for rating in ratings}


def _numerals(least: int, most: int) -> str:
    """A pattern for the numbers in a range, a decade at a time."""
    decades = range(least // 10, most // 10 + 1)
    return "|".join(
        f"{tens or ''}[{max(least - tens * 10, 0)}-{min(most - tens * 10, 9)}]" for tens in decades
    )


Stat = Annotated[Rating, Exponent(1, 10)]
Skill = Stat
Attribute = Annotated[Rating, Exponent(1, 20)]
AnyAbility = Annotated[Rating, Exponent(0, 20)]
