"""Finds the subjects' folders, so that a new subject needs no entry anywhere else."""

from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable


def files_named(name: str) -> list[tuple[str, Traversable]]:
    """Every file of that name in Emberwheel, with its package, in the order of the subjects."""
    folders = sorted(_packages("emberwheel"), key=lambda each: each[1].name)
    found = ((package, folder / name) for package, folder in folders)
    return [(package, path) for package, path in found if path.is_file()]


def _packages(package: str, folder: Traversable | None = None) -> Iterator[tuple[str, Traversable]]:
    folder = folder or files(package)
    yield package, folder
    for child in folder.iterdir():
        if child.is_dir() and (child / "__init__.py").is_file():
            yield from _packages(f"{package}.{child.name}", child)
