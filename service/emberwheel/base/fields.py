"""Field types with strict JSON reading and limits that show in the schema."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler, StrictBool
from pydantic_core import CoreSchema, core_schema

# Strict pydantic refuses 3.0 and lax pydantic takes true and "3"; JSON Schema does neither.
_NUMBER = core_schema.union_schema(
    [core_schema.int_schema(strict=True), core_schema.float_schema(strict=True)],
    mode="left_to_right",
    custom_error_type="int_type",
)


@dataclass(frozen=True)
class Whole:
    """A whole number between two limits: `Annotated[int, Whole(1, 100)]`."""

    least: int
    most: int

    def __get_pydantic_core_schema__(self, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        limited = core_schema.int_schema(ge=self.least, le=self.most)
        return core_schema.chain_schema([_NUMBER, limited])

    def __get_pydantic_json_schema__(self, _: CoreSchema, __: Any) -> dict[str, Any]:
        return {"maximum": self.most, "minimum": self.least, "type": "integer"}


@dataclass(frozen=True)
class Text:
    """A string between two lengths, in characters: `Annotated[str, Text(1, 60)]`."""

    least: int
    most: int
    pattern: str | None = None

    def __get_pydantic_core_schema__(self, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.str_schema(
            min_length=self.least, max_length=self.most, pattern=self.pattern, strict=True
        )


WITHOUT_NUL = r"^[^\x00]*$"

Flag = StrictBool
Name = Annotated[str, Text(0, 60)]
Key = Annotated[str, Text(1, 60)]
Label = Annotated[str, Text(0, 200)]
Ref = Annotated[str, Text(1, 200)]
Obstacle = Annotated[int, Whole(1, 100)]
Count = Annotated[int, Whole(0, 20)]
Shift = Annotated[int, Whole(-20, 20)]
