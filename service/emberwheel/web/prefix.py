"""The path under which callers find the service: in a host's app, or behind a proxy."""

from collections.abc import Callable
from urllib.parse import quote, urlsplit

from starlette.types import Scope


class Prefix:
    def __init__(self, public_url: str | None, has_route: Callable[[str], object]) -> None:
        self._public = None if public_url is None else urlsplit(public_url).path
        self._has_route = has_route

    def strip(self, scope: Scope) -> tuple[Scope, str]:
        """The request as it would be at the root, and the prefix as it stands in a URL."""
        mount = scope.get("root_path", "")
        if not mount and not self._public:
            return scope, ""
        path = _below(mount.rstrip("/"), scope["path"])
        if self._public and not self._has_route(path):  # A proxy may leave the prefix on.
            path = _below(self._public, path)
        prefix = quote(mount.rstrip("/")) if self._public is None else self._public
        return {**scope, "path": path, "root_path": ""}, prefix


def _below(prefix: str, path: str) -> str:
    return path.removeprefix(prefix) if f"{path}/".startswith(f"{prefix}/") else path
