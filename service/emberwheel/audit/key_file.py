"""Key files: written whole, privately, and never over another."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from emberwheel.audit.keys import generate_pem


def write_key_file(path: Path, pem: str, replace: bool = False) -> None:
    """Raises `FileExistsError` if the file is there, unless `replace` is set."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "key")
        with open(draft, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(pem)
            file.flush()
            os.fsync(file.fileno())
        # A link fails if the name is taken, and shows readers the whole file or none.
        (os.replace if replace else os.link)(draft, path)


def ensure_key_file(path: Path) -> None:
    """Makes a key if there is none. When workers race, all end up reading the winner's."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            write_key_file(path, generate_pem())
