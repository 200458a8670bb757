"""Logs as JSON, a line each. Headers, query strings and bodies are never logged."""

import json
import logging
import sys
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from starlette.types import Scope

_LONGEST_PATH = 200


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        facts = {"message": record.getMessage()}
        if request_id := getattr(record, "request_id", None):
            facts["request_id"] = request_id
        if record.exc_info:
            facts["exception"] = self.formatException(record.exc_info)
        return _line(record.levelname.lower(), facts)


CONFIG: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": f"{__name__}.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "INFO"},
}


def log_access(scope: Scope, request_id: str, status: int, seconds: float) -> None:
    facts = {
        "message": "request",
        "request_id": request_id,
        "method": scope["method"],
        "path": scope["path"][:_LONGEST_PATH],
        "status": status,
        "ms": round(seconds * 1000, 2),
        "client": (scope.get("client") or (None,))[0],
    }
    # Written directly: a `LogRecord` for each request would cost a tenth of a test.
    with suppress(OSError):
        sys.stdout.write(_line("info", facts) + "\n")
        sys.stdout.flush()


def _line(level: str, facts: dict[str, Any]) -> str:
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    return json.dumps({"time": now, "level": level, **facts})
