"""Emberwheel's rules as a command that speaks JSON lines."""

import json
import sys

from emberwheel.base.errors import EmberwheelError
from emberwheel.dice.sources import stream_faces
from emberwheel.operations.library import resolve


def answer(question):
    if question["operation"] == "dice/faces":
        return {"result": {"faces": stream_faces(**question["request"])}}
    try:
        result = resolve(question["operation"], question["request"], faces=question.get("faces"))
    except EmberwheelError as refusal:
        return {"refusal": refusal.problem()}
    return {"result": result}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
