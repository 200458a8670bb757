"""Other names for one thing, which hold in every table that lists it.

A subject keeps them in the `names.toml` of its folder: `tables` says where they hold, and each
list in `alike` names one thing. Stored sheets may use any of these names, so none is ever removed.
"""

import tomllib
from collections.abc import Sequence
from functools import cache

from emberwheel.base.text import fold
from emberwheel.tables.folders import files_named


def synonyms(table: str, names: Sequence[str]) -> list[str]:
    """What else the row of a table is called, given the names that it has."""
    own, groups = set(map(fold, names)), _groups().get(table, [])
    alike = (name for group in groups if own & set(map(fold, group)) for name in group)
    return [name for name in alike if fold(name) not in own]


@cache
def _groups() -> dict[str, list[list[str]]]:
    groups: dict[str, list[list[str]]] = {}
    for _, path in files_named("names.toml"):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        for table in data["tables"]:
            groups.setdefault(table, []).extend(data["alike"])
    return groups
