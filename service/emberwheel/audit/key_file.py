"""Key files: written whole, privately, and never over another."""

import os
import shutil
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from emberwheel.audit.keys import generate_pem


def write_key_file(path: Path, pem: str, replace: bool = False) -> None:
    """Raises `FileExistsError` if the file is there, unless `replace` is set.

    A new file is private. One that replaces another has the same readers.
    """
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "key")
        with open(draft, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(pem)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            _keep_readers(path, draft)
        # A link fails if the name is taken, and shows readers the whole file or none.
        (os.replace if replace else os.link)(draft, path)


def ensure_key_file(path: Path) -> None:
    """Makes a key if there is none. When workers race, all end up reading the winner's."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            write_key_file(path, generate_pem())


def _keep_readers(old: Path, new: Path) -> None:
    facts = old.stat()
    if sys.platform != "win32":
        try:
            os.chown(new, facts.st_uid, facts.st_gid)
        except PermissionError:  # Only root may give a file away.
            if facts.st_mode & stat.S_IRGRP and not facts.st_mode & stat.S_IROTH:
                os.chown(new, -1, facts.st_gid)
    shutil.copystat(old, new)  # The mode, and any access control list.
    new.touch()
