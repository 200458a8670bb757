"""Reads a null field as one left out, for generated clients that send every field."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel

from emberwheel.base.models import models_in
from emberwheel.operations.operation import Operation
from emberwheel.operations.registry import OPERATIONS

NULLS_ABSENT = "nulls=absent"
"""The `Content-Type` parameter by which a request asks for this."""


def as_meant(payload: Any, operation: Operation, headers: Mapping[bytes, bytes]) -> Any:
    is_asked = NULLS_ABSENT.encode() in headers.get(b"content-type", b"")
    return _without_nulls(payload, operation.request) if is_asked else payload


def _without_nulls(payload: Any, model: type[BaseModel]) -> Any:
    """The request less its null fields. Callers' own JSON, such as `extra`, keeps its nulls."""
    if isinstance(payload, list):
        return [_without_nulls(each, model) for each in payload]
    if not isinstance(payload, dict):
        return payload
    inner = _inner_models(model)
    name = payload.get("operation")
    if "request" in model.model_fields and isinstance(name, str) and name in OPERATIONS:
        inner = inner | {"request": OPERATIONS[name].request}
    return {
        key: _without_nulls(each, inner[key]) if key in inner else each
        for key, each in payload.items()
        if each is not None or key not in model.model_fields
    }


@cache
def _inner_models(model: type[BaseModel]) -> dict[str, type[BaseModel]]:
    found = ((name, models_in(field.annotation)) for name, field in model.model_fields.items())
    return {name: inner[0] for name, inner in found if inner}
