"""The format of a case file. Format 1 must open for ever: add optional fields, change none."""

import json
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from emberwheel.base.fields import WITHOUT_NUL, Text, Whole
from emberwheel.base.models import Model
from emberwheel.dice.sources import SIDES
from emberwheel.tables.table import Standing

FORMAT = 1

_Id = Annotated[str, Text(1, 200)]
_Description = Annotated[str, Text(1, 500)]
_Faces = tuple[Annotated[int, Whole(1, SIDES)], ...]


class _Described(Model):
    model_config = ConfigDict(use_attribute_docstrings=True)


class CitedRule(_Described):
    """A rule that a case tests."""

    id: _Id
    """A key of the `rules` reference table."""
    standing: Standing


class ExpectedRefusal(_Described):
    """A part of a problem document. Other members, such as `need`, are compared too."""

    model_config = ConfigDict(extra="allow")

    code: _Id
    rule: _Id | None = None


class Case(_Described):
    """A request, its dice, and either the result or the refusal that the rules give."""

    model_config = ConfigDict(
        json_schema_extra={
            "oneOf": [
                {"required": [name], "properties": {name: {"type": "object"}}}
                for name in ("expect", "refusal")
            ]
        }
    )

    id: _Id
    description: _Description
    operation: Annotated[str, Text(1, 100)]
    """A path without `/v1/`, such as `tests/versus`."""
    request: dict[str, Any]
    faces: _Faces | None = None
    """Every face in the order drawn, for an operation that rolls."""
    expect: dict[str, Any] | None = None
    """A part of the result. Objects may have more members; lists must be as long.

    In a list's place, `{"$by": "name", "Sword": {}, "Bow": null}` expects some items by name.
    """
    refusal: ExpectedRefusal | None = None
    rules: Annotated[tuple[CitedRule, ...], Field(min_length=1)]
    """The rule that the case is about, then any others that its answer turns on."""


class Vector(_Described):
    """The first faces of one stream of a seed."""

    id: _Id
    description: _Description
    seed: Annotated[str, Text(1, 1000, WITHOUT_NUL)]
    stream: _Id
    faces: Annotated[_Faces, Field(min_length=1)]


class Suite(_Described):
    """Emberwheel conformance cases: one file of them, or the whole suite."""

    schema_uri: str | None = Field(default=None, validation_alias="$schema")
    """For editors; never read."""
    format: Annotated[int, Whole(1, FORMAT)]
    subject: _Id
    rules_version: Annotated[int, Whole(1, 1_000_000)] | None = None
    """The edition of the rules that the whole suite was published with."""
    cases: tuple[Case, ...]
    vectors: tuple[Vector, ...] = ()


def json_schema() -> str:
    """The text of `suite.schema.json`."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | Suite.model_json_schema(), indent=2) + "\n"
