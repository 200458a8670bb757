"""A tool that reads a question on each line of its input, and writes a line in answer."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, cast

from emberwheel.base.errors import MalformedJson, Unreadable
from emberwheel.base.json import read_json
from emberwheel.base.text import quote
from emberwheel.conformance.cases import Case, Vector
from emberwheel.conformance.runner import LONGEST_ANSWER, Answer, NoAnswer, TimedOut, vector_case

_SECONDS_TO_EXIT = 2


class CommandTarget:
    """One process answers every case. After a fault it is replaced, so answers stay in step."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._process: _Process | None = None

    def ask(self, case: Case) -> Answer | None:
        question = {"id": case.id, "operation": case.operation, "request": case.request}
        faces = {} if case.faces is None else {"faces": case.faces}
        self._process = self._process or _Process(self._command)
        try:
            return _read_answer(
                self._process.ask(json.dumps(question | faces), self._timeout), case
            )
        except NoAnswer:
            self._process.end(grace=0)
            self._process = None
            raise

    def case_for(self, vector: Vector) -> Case:
        request = {"seed": vector.seed, "stream": vector.stream, "count": len(vector.faces)}
        return vector_case(vector, "dice/faces", request, {"faces": list(vector.faces)})

    def close(self) -> None:
        if self._process:
            self._process.end(grace=_SECONDS_TO_EXIT)


class _Process:
    """A thread works the pipes, since a write can block as well as a read."""

    def __init__(self, command: Sequence[str]) -> None:
        try:
            self._child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as failure:
            raise Unreadable(f"{quote(command[0])} cannot be run: {failure.strerror}.") from None
        self._questions: SimpleQueue[str | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._thread = threading.Thread(target=self._relay, daemon=True)
        self._thread.start()

    def ask(self, question: str, timeout: float) -> bytes:
        self._questions.put(question)
        try:
            line = self._answers.get(timeout=timeout)
        except Empty:
            detail = f"No answer came in {timeout:g} s: flush each line, or raise --timeout."
            raise TimedOut(detail) from None
        if not line:
            with suppress(subprocess.TimeoutExpired):
                code = self._child.wait(_SECONDS_TO_EXIT)
                raise NoAnswer(f"The command exited with code {code} before it answered.")
            raise NoAnswer("The command closed its output before it answered.")
        return line

    def end(self, grace: float) -> None:
        self._questions.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(grace)
        if sys.platform == "win32":
            self._child.kill()
        else:
            # The whole group: a wrapper such as a shell script has children of its own.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        self._thread.join(_SECONDS_TO_EXIT)

    def _relay(self) -> None:
        stdin, stdout = cast(IO[bytes], self._child.stdin), cast(IO[bytes], self._child.stdout)
        with suppress(OSError), stdout, stdin:
            for question in iter(self._questions.get, None):
                with suppress(OSError):  # If it has exited, its output tells the rest.
                    stdin.write(question.encode() + b"\n")
                    stdin.flush()
                while (line := stdout.readline(LONGEST_ANSWER)).isspace():
                    pass
                self._answers.put(line)


def _read_answer(line: bytes, case: Case) -> Answer | None:
    try:
        reply = read_json(line)
    except MalformedJson:
        reply = None
    if isinstance(reply, dict) and reply.get("id", case.id) != case.id:
        raise NoAnswer("The answer has another case's id: write one line for each question.")
    match reply:
        case {"not_implemented": True}:
            return None
        case {"refusal": dict(problem)}:
            return Answer(problem, refused=True)
        case {"result": result}:
            return Answer(result)
        case _:
            raise NoAnswer(
                f"The command wrote {quote(line.decode(errors='replace').strip())}: answer with "
                "a line of JSON that has result, refusal or not_implemented, and log to stderr."
            )
