"""A reference table: typed rows, loaded from a TOML file and found by key or by name."""

import tomllib
from collections.abc import Iterator
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Generic, TypeVar

from emberwheel.base.errors import EmberwheelError, NotFound, Unreadable
from emberwheel.base.models import Choice, Model
from emberwheel.base.text import did_you_mean, fold, nearest, quote, spoken


class Standing(Choice):
    """How sure a row or a rule is.

    `printed`: on the GM screen. `rebuilt`: on the screen, but pieced together from a scrambled
    scan. `known`: not on the screen; as the game's community applies it. `ruling`: ours.
    """

    PRINTED = "printed"
    REBUILT = "rebuilt"
    KNOWN = "known"
    RULING = "ruling"


class Row(Model):
    """What every row has."""

    key: str
    name: str
    standing: Standing
    confirmed: bool = True
    """False where no second source bears out a rebuilt row."""
    note: str | None = None


R_co = TypeVar("R_co", bound=Row, covariant=True)


class Table(Generic[R_co]):
    """Loads `tables/<name>.toml` beside its row type, or every file of `tables/<name>/`.

    A file has `[rows]` by key, and may have `[defaults]` for them. A row's name defaults to its
    key in words. The table is described by its row type's docstring.
    """

    def __init__(self, name: str, row_type: type[R_co]) -> None:
        self.name, self.row_type = name, row_type

    def sources(self) -> list[Traversable]:
        data = files(self.row_type.__module__.rpartition(".")[0]) / "tables"
        folder = data / self.name
        paths = folder.iterdir() if folder.is_dir() else [data / f"{self.name}.toml"]
        return sorted(paths, key=lambda path: path.name)

    @cached_property
    def rows(self) -> dict[str, R_co]:
        rows = {}
        for path in self.sources():
            data = tomllib.loads(path.read_text(encoding="utf-8"))
            for key, cells in data["rows"].items():
                given = {"name": spoken(key).capitalize(), **data.get("defaults", {}), **cells}
                rows[key] = self.row_type.model_validate({"key": key, **given})
        return rows

    def __getitem__(self, key: str) -> R_co:
        return self.rows[key]

    def __iter__(self) -> Iterator[R_co]:
        return iter(self.rows.values())

    def find(self, name: str) -> R_co:
        """The row with this key or name. Raises `NotFound`, with near names."""
        return self._find(name, NotFound, None)

    def lookup(self, name: str, pointer: str) -> R_co:
        """The row that a request's field names. Raises `Unreadable`, with the choices."""
        return self._find(name, Unreadable, pointer)

    def _find(self, name: str, error: type[EmberwheelError], pointer: str | None) -> R_co:
        key = fold(name)
        if key in self.rows:
            return self.rows[key]
        named = self._keys_by_name.get(key, [])
        if len(named) == 1:
            return self.rows[named[0]]
        if named:
            detail = f"{quote(name)} is ambiguous: use one of {', '.join(named)}."
            raise error(detail, pointer, suggestions=named)
        spellings = {**self._keys_by_name, **{key: [key] for key in self.rows}}
        near = [*dict.fromkeys(key for each in nearest(name, spellings) for key in spellings[each])]
        detail = f"No {quote(name)} is listed at /v1/reference/{self.name}.{did_you_mean(near)}"
        raise error(detail, pointer, suggestions=near)

    @cached_property
    def _keys_by_name(self) -> dict[str, list[str]]:
        keys: dict[str, list[str]] = {}
        for row in self:
            keys.setdefault(fold(row.name), []).append(row.key)
        return keys
