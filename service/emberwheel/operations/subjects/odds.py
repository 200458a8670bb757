from emberwheel.operations.operation import Operation, Subject
from emberwheel.rules.testing.odds import artha_odds, pool_odds

SUBJECT = Subject(
    "Odds",
    "Exact chances, for planning.",
    [
        Operation("odds/pool", "poolOdds", pool_odds, {"pool": "B5", "open_ended": True}),
        Operation(
            "odds/artha",
            "arthaOdds",
            artha_odds,
            {"ability": "B4", "obstacle": 4, "helpers": [{"name": "Mara", "ability": "B3"}]},
        ),
    ],
)
