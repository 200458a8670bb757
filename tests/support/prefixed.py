"""The service under a path prefix: mounted in a host's app, or behind nginx."""

import sys

from bench.proxy import Proxy
from starlette.applications import Starlette
from starlette.routing import Mount

from emberwheel.asgi import Settings, create_app
from emberwheel.audit.keys import generate_pem
from tests.support.checkout import ROOT
from tests.support.processes import Process, Server, clean_environment
from tests.support.programs import require


def host_app():
    """A host with two services: an open one, and one with a key, a limit and an origin."""
    guarded = Settings.from_environment(
        {
            "EMBERWHEEL_SIGNING_KEY_FILE": "guarded.pem",
            "EMBERWHEEL_API_KEYS": "k",
            "EMBERWHEEL_RATE_LIMIT": "2/hour",
            "EMBERWHEEL_CORS_ORIGINS": "https://vtt.example",
        }
    )
    return Starlette(
        routes=[
            Mount("/games/dice", create_app()),
            Mount("/guarded", create_app(guarded)),
        ]
    )


class Host(Process):
    def start(self, **settings):
        (self.folder / "guarded.pem").write_text(generate_pem())
        options = ["--factory", "--app-dir", ROOT, "--port", str(self.port)]
        command = [sys.executable, "-m", "uvicorn", f"{__name__}:host_app", *options]
        return self.launch(command, clean_environment(self.folder, **settings))


def start_prefixed(how, workshop):
    """The URL of a service at /games/dice. `how` is mounted, stripped or kept."""
    if how == "mounted":
        return f"http://127.0.0.1:{workshop.start(Host(workshop.folder)).port}/games/dice"
    require("nginx")
    server, changes = Server(workshop.folder), {"location / {": "location /games/dice/ {"}
    if how == "stripped":
        changes["http://replicas;"] = "http://replicas/;"
    proxy = Proxy(workshop.folder, [server] * 2, changes)
    url = server.settings["public_url"] = f"http://127.0.0.1:{proxy.port}/games/dice"
    workshop.start(server)
    workshop.start(proxy)
    return url
