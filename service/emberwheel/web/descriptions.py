"""The names and descriptions that OpenAPI and GraphQL both publish."""

import ast
import inspect
import json
import sys
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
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


def field_description(model: type[BaseModel], field: str) -> str | None:
    """The docstring under a field.

    pydantic can read these itself, but does so at import, parsing a file once for each class.
    """
    for owner in model.__mro__:
        if text := _docstrings(owner.__module__).get((owner.__name__, field)):
            return text
    return model.model_fields[field].description


@cache
def _docstrings(module: str) -> dict[tuple[str, str], str]:
    if not module.startswith("emberwheel."):
        return {}
    found = {}
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(node, ast.ClassDef):
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                        found[node.name, field] = inspect.cleandoc(text)
    return found
