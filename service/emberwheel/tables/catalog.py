"""All the tables together: listing, finding and searching."""

import hashlib
from functools import cache
from importlib import import_module
from typing import Annotated

from emberwheel.base.errors import NotFound
from emberwheel.base.fields import Text
from emberwheel.base.models import Model
from emberwheel.base.text import did_you_mean, fold, nearest, quote
from emberwheel.tables.folders import files_named
from emberwheel.tables.rulebook import RULES
from emberwheel.tables.table import Row, Standing, Table
from emberwheel.version import __version__

_MOST_MATCHES = 50


def _discover() -> dict[str, Table[Row]]:
    modules = [import_module(f"{package}.rows") for package, _ in files_named("rows.py")]
    found = [RULES, *(each for module in modules for each in vars(module).values())]
    return dict(sorted({each.name: each for each in found if isinstance(each, Table)}.items()))


TABLES = _discover()


class TableEntry(Model):
    name: str
    description: str
    size: int
    """The number of rows."""


class ReferenceMatch(Model):
    table: str
    key: str
    name: str
    standing: Standing


class ReferenceQuery(Model):
    q: Annotated[str, Text(0, 200)] = ""
    """Words that must all stand in a row."""


class Reference(Model):
    """The tables, or with a search, the rows that match and the tables that hold them."""

    tables: list[TableEntry]
    matches: list[ReferenceMatch]
    """The best 50 rows; empty without a search."""
    total_matches: int


def describe(table: Table[Row]) -> str:
    return " ".join((table.row_type.__doc__ or "").split())


def find_table(name: str) -> Table[Row]:
    if (table := TABLES.get(fold(name))) is None:
        near = nearest(name, TABLES)
        detail = f"No table {quote(name)} is listed at /v1/reference.{did_you_mean(near)}"
        raise NotFound(detail, suggestions=near)
    return table


def search(query: ReferenceQuery) -> Reference:
    phrase = fold(query.q)
    words = set(phrase.split("_"))
    found = [match for text, match in _index() if phrase and all(word in text for word in words)]
    found.sort(
        key=lambda match: (phrase not in (match.key, fold(match.name)), phrase not in match.key)
    )
    names = {match.table for match in found} if phrase else TABLES
    return Reference(
        tables=[
            TableEntry(name=name, description=describe(table), size=len(table.rows))
            for name, table in TABLES.items()
            if name in names
        ],
        matches=found[:_MOST_MATCHES],
        total_matches=len(found),
    )


@cache
def fingerprint() -> str:
    """A hash of the data and the release, so that no cache outlives either."""
    rows = (row.model_dump_json() for table in TABLES.values() for row in table)
    return hashlib.sha256("\n".join([__version__, *TABLES, *rows]).encode()).hexdigest()[:16]


@cache
def _index() -> list[tuple[str, ReferenceMatch]]:
    return [
        (
            fold(" ".join([name, *map(str, filter(None, row.model_dump(mode="json").values()))])),
            ReferenceMatch(table=name, key=row.key, name=row.name, standing=row.standing),
        )
        for name, table in TABLES.items()
        for row in table
    ]
