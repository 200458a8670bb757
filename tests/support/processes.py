"""Real servers on loopback, each ended by its own process id."""

import json
import os
import signal
import socket
import subprocess
import sys
import time

import httpx

from tests.support.programs import check_allowed


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=60):
    """The condition's first true value. The limit is for a hang, not a measure of speed."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting until {what}")
        time.sleep(0.05)
    return value


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def clean_environment(folder, **settings):
    """The environment with only these settings, and a state folder of its own."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("EMBERWHEEL_")}
    named = {f"EMBERWHEEL_{name.upper()}": str(value) for name, value in settings.items()}
    return {**inherited, "XDG_STATE_HOME": str(folder / "state"), **named}


class Process:
    """A program that listens on a port, and can be stopped and started there again."""

    def __init__(self, folder):
        self.folder, self.port, self.process = folder, free_port(), None
        self.log = folder / f"{type(self).__name__}-{self.port}.log"

    def launch(self, command, environment=None):
        check_allowed("a server")
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                command, env=environment, cwd=self.folder, stdout=log, stderr=log
            )
        wait_until(lambda: self.process.poll() is not None or accepts(self.port), "it listens")
        assert self.process.poll() is None, self.log.read_text()
        return self

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def stop(self, how=signal.SIGTERM):
        self.thaw()
        self.process.send_signal(how)
        return self.process.wait(timeout=60)


class Redis(Process):
    def __init__(self, folder, program):
        super().__init__(folder)
        self.url, self._program = f"redis://127.0.0.1:{self.port}/0", program

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return self.launch([self._program, *options])


class Server(Process):
    """`emberwheel serve`, with `EMBERWHEEL_*` settings as lower-case keywords."""

    def __init__(self, folder, workers=1, command=(sys.executable, "-m", "emberwheel"), **settings):
        super().__init__(folder)
        self.url, self.settings = f"http://127.0.0.1:{self.port}", settings
        self._command = [*command, "serve", "--port", str(self.port), "--workers", str(workers)]

    def start(self):
        self.launch(self._command, clean_environment(self.folder, **self.settings))
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self.http.get("/healthz").raise_for_status()
        return self

    def stop(self, how=signal.SIGTERM):
        self.http.close()
        return super().stop(how)

    def get(self, path, **options):
        return self.http.get(path, **options)

    def post(self, operation, request, **options):
        # Encoded here, since httpx will not send a lone surrogate.
        return self.http.post(f"/v1/{operation}", content=json.dumps(request), **options)

    def call(self, operation, request, **options):
        """The result of an operation that must succeed."""
        response = self.post(operation, request, **options)
        assert response.status_code == 200, response.text
        return response.json()

    def graphql(self, query, variables=None, **options):
        body = json.dumps({"query": query, "variables": variables})
        return self.http.post("/graphql", content=body, **options)
