from emberwheel.operations.conformance import check_conformance
from emberwheel.operations.operation import Heading, Operation

HEADINGS = [
    Heading(
        "Conformance",
        "Checking another tool's results against the rules.",
        [
            Operation(
                "conformance/check",
                "checkConformance",
                check_conformance,
                {
                    "operation": "tests",
                    "request": {
                        "ability": "B4",
                        "obstacle": 2,
                        "beginners_luck": True,
                        "wounds": {"superficial": 1},
                    },
                    "faces": [4, 5, 6, 1],
                    "claimed": {"passed": False, "obstacle": {"final": 6}},
                },
                carries_sheets=True,
            ),
        ],
    )
]
