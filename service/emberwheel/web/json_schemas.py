"""JSON Schemas for the models, under the names that are published."""

import json
import re
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema
from pydantic_core import core_schema

from emberwheel.web.descriptions import field_description, input_name, with_default

COMPONENTS = "#/components/schemas/"


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> dict[str, Any]:
        described, model = super().model_schema(schema), schema["cls"]
        for name, field in model.model_fields.items():
            member = described.get("properties", {}).get(field.serialization_alias or name)
            text = field_description(model, name)
            if self.mode == "validation":
                text = with_default(text, field.default)
            if member is not None and text:
                member["description"] = text
        if self.mode == "serialization":
            # Later releases add fields to results, so clients must allow for them.
            described.pop("additionalProperties", None)
        return described

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> dict[str, Any]:
        # Not `default`, which makes openapi-typescript treat an optional field as required.
        inner, default = self.generate_inner(schema["schema"]), schema.get("default")
        shown = self.mode == "validation" and isinstance(default, int | str)
        return {**inner, "x-default": default} if shown else inner


def definitions(
    inputs: Iterable[type[BaseModel]], outputs: Iterable[type[BaseModel]], at: str = COMPONENTS
) -> dict[str, Any]:
    """Every schema that the models need, by name. `at` is where references point."""
    asked = _generate(inputs, "validation", at)
    names = {name: name if "enum" in each else input_name(name) for name, each in asked.items()}
    assert len({*names.values()}) == len(names), "two models share a published name"
    text = json.dumps({names[name]: schema for name, schema in asked.items()})
    renamed = json.loads(re.sub(rf"{re.escape(at)}([\w-]+)", lambda m: at + names[m[1]], text))
    schemas = {**renamed, **_generate(outputs, "serialization", at)}
    return {name: {**schemas[name], "title": name} for name in sorted(schemas)}


def _generate(models: Iterable[type[BaseModel]], mode: JsonSchemaMode, at: str) -> dict[str, Any]:
    _, schema = models_json_schema(
        [(model, mode) for model in models],
        ref_template=at + "{model}",
        schema_generator=_Generator,
    )
    found: dict[str, Any] = schema.get("$defs", {})
    return found
