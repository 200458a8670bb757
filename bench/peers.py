"""The servers that Emberwheel is measured beside."""

import os
import shutil
import subprocess
import sys

from tests.support.processes import Process

from bench.harness import HERE, Failed, program


class Echo(Process):
    def start(self):
        return self.launch([sys.executable, HERE / "echo.py", str(self.port)])


class PlainExpress(Process):
    script = "plain.js"

    def start(self):
        home = self.folder / "express"
        if not home.exists():
            _install(home)
        command = [program("node", "nodejs"), home / self.script, str(self.port)]
        return self.launch(command, {**os.environ, "NODE_ENV": "production"})


class SigningExpress(PlainExpress):
    script = "signing.js"


def _install(home):
    shutil.copytree(HERE / "express", home, ignore=shutil.ignore_patterns("node_modules"))
    install = [program("npm"), "ci", "--ignore-scripts", "--prefer-offline", "--no-audit"]
    done = subprocess.run(install, cwd=home, capture_output=True, text=True, check=False)
    if done.returncode:
        raise Failed(f"npm could not install Express:\n{done.stderr}")
