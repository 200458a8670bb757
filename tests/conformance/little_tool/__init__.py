"""A small Burning Wheel tool that shares no code with Emberwheel, for planting mistakes in.

Everything that it believes about the rules is in a `Book`. It gives no odds and no working.
"""

from tests.conformance.little_tool import characters, spells, tests
from tests.conformance.little_tool.dice import Faces, Refused, Unknown

OPERATIONS = tests.OPERATIONS | characters.OPERATIONS | spells.OPERATIONS


def answer(book, operation, request, faces):
    """An answer in the form that a command gives it."""
    try:
        return {"result": OPERATIONS[operation](book, Faces(faces), **request)}
    except Refused as refusal:
        return {"refusal": refusal.problem}
    except Unknown:
        return {"not_implemented": True}
