"""The little tool as a command: give the operation to answer, and the index of any mistake."""

import json
import sys

from tests.conformance.little_tool import answer
from tests.conformance.little_tool.book import book
from tests.conformance.mistakes import MISTAKES

operation, *planted = sys.argv[1:]
beliefs = book(**MISTAKES[int(planted[0])].changes) if planted else book()
for line in sys.stdin:
    question, reply = json.loads(line), {"not_implemented": True}
    if question["operation"] == operation:
        reply = answer(beliefs, operation, question["request"], question.get("faces"))
    print(json.dumps(reply), flush=True)
