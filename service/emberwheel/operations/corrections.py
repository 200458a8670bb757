"""Where a corrected rule changes a part of a result that older receipts did not sign."""

from collections.abc import Iterator

from pydantic import BaseModel

from emberwheel.audit.receipts import Receipt
from emberwheel.rules.society.resources import ResourcesResult
from emberwheel.rules.wounds.care import WoundTestResult

_FIRST_EDITION = 1


def unsigned_differences(receipt: Receipt, today: BaseModel) -> Iterator[str]:
    """The dotted paths at which today's result has a consequence that the receipt's had not."""
    if receipt.rules > _FIRST_EDITION:
        return
    if isinstance(today, WoundTestResult):
        if today.loss.incurred:
            yield "loss.incurred"
        if receipt.operation == "wounds/treat" and today.care.extra_successes:
            yield "care.extra_successes"
    if isinstance(today, ResourcesResult) and not today.passed and today.helpers:
        yield "effects"
