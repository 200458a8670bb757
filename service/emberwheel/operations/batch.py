"""Many operations in one request."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from emberwheel.base.errors import EmberwheelError, Unreadable
from emberwheel.base.models import Model
from emberwheel.operations.call import Call
from emberwheel.operations.inner import InnerRequest, InnerResult, OperationName
from emberwheel.operations.stages import Stages, finish_together

MOST_ENTRIES = 100


class BatchEntry(Model):
    operation: OperationName
    """A path without `/v1/`, such as `tests/versus`."""
    request: InnerRequest


class BatchRequest(Model):
    requests: Annotated[tuple[BatchEntry, ...], Field(max_length=MOST_ENTRIES)]


class BatchEntryResult(Model):
    status: int
    """The status that the request would get alone."""
    body: InnerResult
    """Its result, or its problem document."""


class BatchResult(Model):
    results: list[BatchEntryResult]


def batch(request: BatchRequest, call: Call) -> BatchResult:
    """Perform up to 100 operations in order, each succeeding or failing by itself."""
    pieces = [_stages(entry, call.at(index)) for index, entry in enumerate(request.requests)]
    return BatchResult(results=[_report(outcome) for outcome in finish_together(pieces)])


def count_entries(payload: Any) -> int:
    entries = payload.get("requests") if isinstance(payload, dict) else None
    return min(len(entries), MOST_ENTRIES) if isinstance(entries, list) and entries else 1


def _stages(entry: BatchEntry, call: Call) -> Stages[BaseModel]:
    operation = call.service.operations.find(entry.operation)
    if operation.function is batch:
        raise Unreadable("A batch cannot hold a batch: move its entries into this one.")
    return (yield from call.stages(operation, entry.request))


def _report(outcome: BaseModel | Exception) -> BatchEntryResult:
    if isinstance(outcome, EmberwheelError):
        return BatchEntryResult(status=outcome.status, body=outcome.problem())
    if isinstance(outcome, Exception):
        raise outcome
    return BatchEntryResult(status=200, body=outcome)
