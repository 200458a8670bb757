"""Programs that tests need: found, installed where that takes no password, or skipped."""

import os
import shutil
import subprocess
from functools import cache

import pytest

# Program: other names that it goes by, its Debian package, its Homebrew formula.
_KNOWN = {
    "redis-server": (["valkey-server"], "redis-server", "redis"),
    "chromium": (["chromium-browser", "google-chrome"], "chromium", None),
    "node": ([], "nodejs", "node"),
    "npm": ([], "npm", "node"),
    "nginx": ([], "nginx-light", "nginx"),
}


def require(name):
    """The program's path. Without it the test is skipped, or in CI, fails."""
    if path := find_or_install(name):
        return path
    _, debian, brew = _known(name)
    how = f"apt install {debian}" + (f", or brew install {brew}" if brew else "")
    return unavailable(f"{name} is not installed. Get it with: {how}")


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@cache
def find_or_install(name):
    aliases, debian, brew = _known(name)

    def find():
        search = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
        return next(filter(None, (shutil.which(n, path=search) for n in [name, *aliases])), None)

    if not find():
        if shutil.which("apt-get"):
            root = [] if os.geteuid() == 0 else ["sudo", "-n"]
            apt = [*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
            _run([*apt, "update"])
            _run([*apt, "install", "-y", "--no-install-recommends", debian])
        elif brew:
            _run(["brew", "install", brew])
    return find()


def _known(name):
    return _KNOWN.get(name, ([], name, name))


def _run(command):
    if shutil.which(command[0]):
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
