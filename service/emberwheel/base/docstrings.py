"""Reads the docstring under a model's field, which is its published description."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path

from pydantic import BaseModel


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
    # Not `inspect.getsource`, which would keep every file in memory.
    source = Path(inspect.getfile(sys.modules[module])).read_text(encoding="utf-8")
    for node in ast.parse(source).body:
        if isinstance(node, ast.ClassDef):
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                        found[node.name, field] = inspect.cleandoc(text)
    return found
