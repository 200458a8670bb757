from emberwheel.operations.operation import Heading, Operation
from emberwheel.rules.artha.aristeia import invoke_aristeia
from emberwheel.rules.artha.purse import afford_artha, settle_artha

_PURSE = {"fate": 6, "persona": 3, "deeds": 1}

HEADINGS = [
    Heading(
        "Artha",
        "Earning and spending from a purse, and Aristeia.",
        [
            Operation("artha/afford", "affordArtha", afford_artha, {"purse": _PURSE}),
            Operation(
                "artha/settle",
                "settleArtha",
                settle_artha,
                {"purse": _PURSE, "awards": ["belief", "mvp"], "spends": ["focus"]},
            ),
            Operation(
                "artha/aristeia",
                "invokeAristeia",
                invoke_aristeia,
                {"ability": "B5", "benefit": "gray", "purse": _PURSE},
            ),
        ],
    )
]
