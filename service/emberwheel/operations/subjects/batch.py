from emberwheel.operations.batch import batch, count_entries
from emberwheel.operations.operation import Heading, Operation

HEADINGS = [
    Heading(
        "Batch",
        "Many operations in one request.",
        [
            Operation(
                "batch",
                "batch",
                batch,
                {
                    "requests": [
                        {"operation": "tests", "request": {"ability": "B4", "obstacle": 2}},
                        {"operation": "rolls/die-of-fate", "request": {}},
                    ]
                },
                mutates=True,
                weight=count_entries,
                carries_sheets=True,
            ),
        ],
    )
]
