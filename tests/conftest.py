import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.support.processes import Redis, Server
from tests.support.programs import require

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# At Python's default, the collector would keep walking the models and tests that stay loaded.
gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server with no settings, shared by every test."""
    running = Server(tmp_path_factory.mktemp("server")).start()
    yield running
    running.stop()


@pytest.fixture
def start_server(tmp_path):
    """Starts servers of a test's own: `start_server(api_keys="k")`. They share a state folder."""
    started = []

    def start(**options):
        started.append(Server(tmp_path, **options).start())
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture
def redis(tmp_path):
    running = Redis(tmp_path, require("redis-server")).start()
    yield running
    running.stop()


@pytest.fixture(scope="module")
def browser():
    """Real Chromium. Playwright holds an event loop open, so it lasts one module, no longer."""
    from playwright.sync_api import sync_playwright  # Slow to import, and few runs need it.

    program = require("chromium")
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=flags)
        yield chromium
        chromium.close()
