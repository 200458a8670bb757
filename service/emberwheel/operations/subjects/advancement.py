from emberwheel.operations.operation import Heading, Operation
from emberwheel.rules.advancement.advancing import list_needed, log_advancement
from emberwheel.rules.advancement.learning import log_beginners_luck, open_skill
from emberwheel.rules.advancement.one_per_conflict import log_conflict
from emberwheel.rules.advancement.practice import practice
from emberwheel.rules.testing.working_time import time_work

_SWORD = {"ability": "B3", "logged": {"routine": 3, "difficult": 1}}
_BLOWS = [{"test": "routine"}, {"test": "difficult", "passed": False}]

HEADINGS = [
    Heading(
        "Advancement",
        "Logging tests, learning skills, practice, and the time that work takes.",
        [
            Operation(
                "advancement/log", "logTest", log_advancement, {**_SWORD, "test": "challenging"}
            ),
            Operation("advancement/needed", "testsNeeded", list_needed, _SWORD),
            Operation(
                "advancement/conflict",
                "logConflict",
                log_conflict,
                {"abilities": [{"name": "Sword", **_SWORD, "tests": _BLOWS}]},
            ),
            Operation(
                "advancement/beginners-luck",
                "logBeginnersLuck",
                log_beginners_luck,
                {"roots": ["B5"], "tests": 4, "test": "routine"},
            ),
            Operation(
                "advancement/practice",
                "practice",
                practice,
                {"category": "martial", "hours": 4, "days": 70, "will": "B4", **_SWORD},
            ),
            Operation("skills/open", "openSkill", open_skill, {"roots": ["B5", "B4"]}),
            Operation(
                "tests/time",
                "timeWork",
                time_work,
                {"time": 8, "margin": 3, "carefully": True, "quickly": 2, "patiently": 1},
            ),
        ],
    )
]
