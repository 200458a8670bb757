"""Strawberry types derived from the pydantic models, each as an input or as an output."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import strawberry
from pydantic import BaseModel, JsonValue, RootModel
from strawberry.scalars import JSON
from strawberry.types import get_object_definition
from strawberry.utils.str_converters import to_camel_case

from emberwheel.base.docstrings import field_description
from emberwheel.base.models import Result
from emberwheel.web.descriptions import (
    input_name,
    is_stored,
    own_doc,
    with_default,
)

# Strawberry's classes only describe: the values are models. Without these stand-ins, each class
# would keep the methods of a dataclass, which come to megabytes.
_NEVER_MADE = {
    "__doc__": "A GraphQL type.",
    **{name: getattr(object, name) for name in ("__init__", "__repr__", "__eq__")},
}


def graphql_type(annotation: Any, as_input: bool) -> Any:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return graphql_type(arguments[0], as_input)
    if origin in (Union, UnionType):
        [only] = (each for each in arguments if each is not NoneType)
        return graphql_type(only, as_input) | None
    if origin in (list, tuple):
        return list[graphql_type(arguments[0], as_input)]  # type: ignore[misc]
    if _is_json(annotation):
        return JSON
    if issubclass(annotation, Enum):
        return _enum(annotation)
    if issubclass(annotation, RootModel):
        return graphql_type(annotation.model_fields["root"].annotation, as_input)
    if issubclass(annotation, BaseModel):
        return _input(annotation) if as_input else _output(annotation)
    return str if issubclass(annotation, str) else annotation


def innermost(annotation: Any) -> Any:
    """The model, enum or scalar that a type holds, inside any lists and options."""
    if _is_json(annotation):
        return JSON
    if arguments := get_args(annotation):
        return innermost(next(each for each in arguments if each is not NoneType))
    if issubclass(annotation, RootModel):
        return innermost(annotation.model_fields["root"].annotation)
    return annotation


@cache
def plain_fields(source: type) -> dict[str, Callable[[Any], Any]]:
    """How to read each field of a result that holds no objects, by its GraphQL name."""
    readers: dict[str, Callable[[Any], Any]] = {}
    for name, field in source.model_fields.items() if issubclass(source, BaseModel) else ():
        published = field.serialization_alias or to_camel_case(name)
        kind = innermost(field.annotation)
        if kind is JSON or not issubclass(kind, Enum | BaseModel):
            readers[published] = attrgetter(name)
        elif issubclass(kind, Enum) and kind is field.annotation:
            readers[published] = attrgetter(f"{name}.name")
    return readers


def _is_json(annotation: Any) -> bool:
    is_untyped = get_origin(annotation) is dict or annotation in (Any, JsonValue, Result)
    return is_untyped or is_stored(annotation)


def declare(name: str, fields: dict[str, tuple[Any, Any]]) -> type:
    """A class for Strawberry to decorate, from each field's type and its `strawberry.field`."""
    annotations = {key: annotation for key, (annotation, _) in fields.items()}
    members = {key: member for key, (_, member) in fields.items()}
    return type(name, (), {"__annotations__": annotations, **_NEVER_MADE, **members})


@cache
def _enum(choices: type[Enum]) -> Any:
    return strawberry.enum(choices, description=own_doc(choices))


@cache
def _output(model: type[BaseModel]) -> type:
    fields = {}
    for name, field in model.model_fields.items():
        annotation = graphql_type(field.annotation, as_input=False)
        if field.annotation in (Any, JsonValue) and not field.metadata:
            annotation |= None  # A bare `Any` holds any JSON, null included.
        text = field_description(model, name)
        fields[name] = (
            annotation,
            strawberry.field(name=field.serialization_alias, description=text),
        )
    return strawberry.type(declare(model.__name__, fields), description=own_doc(model))


@cache
def _input(model: type[BaseModel]) -> type:
    fields = {}
    for name, field in model.model_fields.items():
        annotation, text = graphql_type(field.annotation, True), field_description(model, name)
        if field.is_required():
            fields[name] = annotation, strawberry.field(description=text)
            continue
        # The model fills in its own defaults, so here an optional field is only nullable.
        text = with_default(text, field.default)
        member = strawberry.field(description=text, default=strawberry.UNSET)
        fields[name] = annotation | None, member
    declared = declare(input_name(model.__name__), fields)
    given: type = strawberry.input(declared, description=own_doc(model))
    # The resolver gets the plain value, since the model is what validates it.
    get_object_definition(given, strict=True).from_input = lambda _, value, __: value
    return given
