from typing import Any

from emberwheel.operations.call import Call
from emberwheel.operations.continuation import continue_receipt
from emberwheel.operations.operation import Heading, Operation
from emberwheel.operations.tickets import issue_ticket
from emberwheel.operations.verify import verify_receipt

_TEST = {"ability": "B4", "obstacle": 3}


def _receipt(call: Call) -> str:
    """Only a server's own receipts work on it, so these examples are made where they are shown."""
    rolled: Any = call.perform(call.service.operations["tests"], {**_TEST, "seed": "emberwheel"})
    return str(rolled.audit.receipt)


HEADINGS = [
    Heading(
        "Receipts",
        "Checking a roll, spending artha on it afterwards, and committing to one beforehand.",
        [
            Operation(
                "receipts/verify",
                "verifyReceipt",
                verify_receipt,
                {"receipt": "<audit.receipt>"},
                live_example=lambda call: {"receipt": _receipt(call)},
                carries_sheets=True,
            ),
            Operation(
                "receipts/continue",
                "continueReceipt",
                continue_receipt,
                {"receipt": "<audit.receipt>", "after": ["luck"]},
                live_example=lambda call: {"receipt": _receipt(call), "after": ["luck"]},
                mutates=True,
            ),
            Operation(
                "tickets",
                "issueTicket",
                issue_ticket,
                {"operation": "tests", "request": _TEST},
                mutates=True,
                carries_sheets=True,
            ),
        ],
    )
]
