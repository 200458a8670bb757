"""Finds a name that may stand in any of several tables."""

from collections.abc import Sequence

from emberwheel.base.errors import Unreadable
from emberwheel.tables.table import R_co, Table


def lookup_among(tables: Sequence[Table[R_co]], name: str, pointer: str) -> R_co:
    """The first table's row of that name. Raises the first refusal that has choices to offer."""
    refusals = []
    for table in tables:
        try:
            return table.lookup(name, pointer)
        except Unreadable as refusal:
            refusals.append(refusal)
    raise max(refusals, key=lambda refusal: bool(refusal.members["suggestions"]))
