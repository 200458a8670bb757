"""Runs the application under uvicorn."""

import os
import signal
import sys
import tempfile
from contextlib import ExitStack

import uvicorn

from emberwheel.web.logs import CONFIG
from emberwheel.web.protocol import GuardedProtocol

_KEEP_ALIVE_SECONDS = 75  # Longer than a proxy's usual 60, so that the proxy closes first.
_SHUTDOWN_SECONDS = 20


def serve(host: str, port: int, workers: int) -> None:
    # uvicorn raises the signal again once requests have finished, which would read as a crash.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with ExitStack() as cleanup:
        if workers > 1:
            # prometheus_client then keeps each worker's counts in a file that all can read.
            folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="emberwheel-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        uvicorn.run(
            "emberwheel.web.app:create_app",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            http=GuardedProtocol,
            ws="none",
            lifespan="on",
            log_config=CONFIG,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
