from emberwheel.operations.operation import ONE_POOL, Heading, Operation
from emberwheel.rules.society.circles import circles_test
from emberwheel.rules.society.resources import buy_item, resources_test
from emberwheel.rules.society.steel import steel_test

_PAID = ("passed", "successes", "tax_lost", "depleted")

HEADINGS = [
    Heading(
        "Steel, Circles and Resources",
        "Keeping one's nerve, finding people and paying for things.",
        [
            Operation(
                "steel/test",
                "testSteel",
                steel_test,
                {"steel": "B5", "hesitation": 6, "conditions": ["among_allies", "shot_at"]},
                outcome=("passed", "successes", "actions_hesitating"),
                pools=ONE_POOL,
            ),
            Operation(
                "circles/test",
                "testCircles",
                circles_test,
                {"circles": "B3", "station": "lower", "named_contact": True},
                outcome=("passed", "successes", "named_contact"),
                pools=ONE_POOL,
            ),
            Operation(
                "resources/test",
                "testResources",
                resources_test,
                {"ability": "B3", "obstacle": 3, "cash": 1, "funds": 2},
                outcome=_PAID,
                pools=ONE_POOL,
            ),
            Operation(
                "resources/buy",
                "buyItem",
                buy_item,
                {"ability": "B4", "item": "riding_horse", "cash": 1},
                outcome=_PAID,
                pools=ONE_POOL,
            ),
        ],
    )
]
