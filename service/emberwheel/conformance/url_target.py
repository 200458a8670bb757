"""A tool that answers as Emberwheel's REST API does."""

import json
import time
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import quote as escape
from urllib.parse import urlsplit

from emberwheel.base.errors import MalformedJson, Unreadable
from emberwheel.base.json import read_json
from emberwheel.base.text import one_line, quote
from emberwheel.conformance.cases import Case, Vector
from emberwheel.conformance.runner import LONGEST_ANSWER, Answer, NoAnswer, TimedOut, vector_case
from emberwheel.dice.rating import LARGEST_POOL

_NOT_IMPLEMENTED = HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED, HTTPStatus.NOT_IMPLEMENTED
_RATE_LIMIT_WAITS = 5
_LONGEST_WAIT = 60


class UrlTarget:
    """Posts each case to `<url>/v1/<operation>`. No redirect is followed: a key stays put."""

    def __init__(self, url: str, timeout: float, api_key: str | None = None) -> None:
        self._url, self._timeout = url, timeout
        try:
            parts = urlsplit(url)
            connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
            if not parts.hostname or parts.query or parts.username is not None:
                raise ValueError(url)
            self._connection = connect(parts.netloc, timeout=timeout)
            self._connection.port = parts.port or self._connection.default_port
        except (ValueError, HTTPException):
            raise Unreadable("Give a plain URL, such as http://127.0.0.1:8000.") from None
        self._root = parts.path.rstrip("/").removesuffix("/v1")
        self._headers = {"Content-Type": "application/json"}
        if api_key:
            if not (api_key.isascii() and api_key.isprintable()):
                raise Unreadable("An API key is printable ASCII: copy it again.")
            self._headers["Authorization"] = f"Bearer {api_key}"

    def ask(self, case: Case) -> Answer | None:
        for _ in range(_RATE_LIMIT_WAITS):
            response, body = self._post(case)
            if response.status != HTTPStatus.TOO_MANY_REQUESTS:
                return self._read_answer(response, body)
            wait = response.getheader("Retry-After", "")
            if (seconds := int(wait) if wait.isdecimal() else 1) > _LONGEST_WAIT:
                break
            time.sleep(seconds)
        raise Unreadable(f"{self._url} keeps to a rate limit: raise it, or run fewer cases.")

    def case_for(self, vector: Vector) -> Case | None:
        """A bare roll shows the `pool` stream. No route draws from any other by itself."""
        if vector.stream != "pool" or len(vector.faces) > LARGEST_POOL:
            return None
        request = {"pool": f"B{len(vector.faces)}", "seed": vector.seed}
        expect = {"dice": [{"face": face} for face in vector.faces]}
        return vector_case(vector, "rolls", request, expect)

    def close(self) -> None:
        self._connection.close()

    def _post(self, case: Case) -> tuple[HTTPResponse, bytes]:
        path = escape(f"{self._root}/v1/{case.operation}", safe="/%")
        faces = {} if case.faces is None else {"faces": case.faces}
        reused = self._connection.sock is not None
        if not reused:
            self._connect()
        try:
            self._connection.request(
                "POST", path, json.dumps(case.request | faces).encode(), self._headers
            )
            response = self._connection.getresponse()
            body = response.read(LONGEST_ANSWER)
        except TimeoutError:
            self.close()
            raise TimedOut(f"No answer came in {self._timeout:g} s: raise --timeout.") from None
        except (OSError, HTTPException) as failure:
            self.close()
            if reused:  # A server may close an idle connection at any time.
                return self._post(case)
            raise NoAnswer(one_line(f"The connection failed: {failure}.")) from None
        if not response.isclosed():
            response.close()
            self.close()
        return response, body

    def _connect(self) -> None:
        try:
            self._connection.connect()
        except (OSError, UnicodeError) as failure:
            self.close()
            raise Unreadable(f"{self._url} cannot be reached: {failure}.") from None

    def _read_answer(self, response: HTTPResponse, body: bytes) -> Answer | None:
        status = response.status
        if status in _NOT_IMPLEMENTED:
            return None
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise Unreadable(f"{self._url} answered {status}: give a valid --api-key.")
        if 300 <= status < 400:
            place = quote(response.getheader("Location", ""))
            raise Unreadable(f"{self._url} redirects to {place}: give the final address.")
        if status < HTTPStatus.INTERNAL_SERVER_ERROR:
            try:
                return Answer(read_json(body), refused=not 200 <= status < 300)
            except MalformedJson:
                pass
        text = quote(body.decode(errors="replace"))
        raise NoAnswer(f"The server answered {status} with {text}.")
