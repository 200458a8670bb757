"""Fields that hold another operation's name, request or result."""

from typing import Annotated, Any

from pydantic import BaseModel, WithJsonSchema

from emberwheel.base.budget import Budget
from emberwheel.base.errors import InvalidRequest, Unreadable
from emberwheel.base.fields import Text
from emberwheel.operations.applying import read_request
from emberwheel.operations.operation import Operation

OperationName = Annotated[str, Text(1, 100)]
# Checked by the operation that it is for, so that its faults are reported as that one's.
InnerRequest = Any
# Holds the result's model itself, which serializes without a detour through dicts.
InnerResult = Annotated[Any, WithJsonSchema({"type": "object", "additionalProperties": True})]


def read_inner(
    operation: Operation, payload: Any, budget: Budget, at: str = "/request"
) -> BaseModel:
    """An inner request. The outer one fitted its schema, so a fault is `unreadable`, not 422."""
    try:
        return read_request(operation, payload, budget)
    except InvalidRequest as refusal:
        detail = f"The {operation.name} request cannot be used. {refusal.detail}"
        raise Unreadable(detail, errors=refusal.errors).within(at) from None
