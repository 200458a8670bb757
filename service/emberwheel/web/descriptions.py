"""The names and descriptions that OpenAPI and GraphQL both publish."""

import inspect
import json
from collections.abc import Callable, Iterable
from typing import Any, get_args

from pydantic import BaseModel


def input_name(name: str) -> str:
    """A model's name as an input, which differs from its name as an output."""
    return name if name.endswith(("Input", "Query")) else f"{name}Input"


def is_stored(annotation: Any) -> bool:
    """Whether this is a document that callers keep and send back, such as a character sheet."""
    return isinstance(annotation, type) and getattr(annotation, "stored_format", False)


def models_within(annotations: Iterable[Any]) -> list[type[BaseModel]]:
    """The models that some types are or hold, at any depth."""
    found: list[type[BaseModel]] = []
    pending = list(annotations)
    while pending:
        each = pending.pop()
        pending += get_args(each)
        if isinstance(each, type) and issubclass(each, BaseModel) and each not in found:
            found.append(each)
            pending += (field.annotation for field in each.model_fields.values())
    return found


def with_default(description: str | None, default: Any) -> str | None:
    """Mentions a default, unless it is the expected one: 0, false or empty."""
    if not (isinstance(default, int | str) and default):
        return description
    return f"{description or ''} Default: {json.dumps(default)}.".strip()


def own_doc(thing: type | Callable[..., Any]) -> str | None:
    return inspect.cleandoc(thing.__doc__) if thing.__doc__ else None
