"""What every run needs: its programs, and a folder and processes that end with it."""

import signal
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.support.programs import find_or_install

HERE = Path(__file__).parent


class Failed(Exception):
    """The run cannot be trusted."""


class Workshop(ExitStack):
    """Stops what it started and removes its folder, on Ctrl-C and SIGTERM too."""

    def __enter__(self):
        before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
        self.callback(signal.signal, signal.SIGTERM, before)
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="emberwheel-")))
        return self

    def start(self, process):
        self.callback(_end, process)
        return process.start()


def _end(each):
    """Unlike `stop`, safe for a process whose start failed or was interrupted."""
    if hasattr(each, "http"):
        each.http.close()
    if each.process is not None and each.process.poll() is None:
        each.thaw()
        each.process.terminate()
        each.process.wait(timeout=60)


def program(name, package=None):
    if path := find_or_install(name):
        return path
    raise Failed(f"{name} is not installed. Get it with: apt install {package or name}")


def progress(text):
    print(text, file=sys.stderr, flush=True)
