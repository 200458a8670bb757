"""Emberwheel's rules as a command that speaks JSON lines, with a mistake planted if one is named.

Real tools have made each of these mistakes.
"""

import json
import sys

from emberwheel.base.errors import EmberwheelError
from emberwheel.dice.sources import stream_faces
from emberwheel.operations.library import resolve
from emberwheel.rules import characters, setup
from emberwheel.rules.testing.abilities import Kind
from emberwheel.rules.wounds.track import UNHURT, penalty


def wrap(owner, name):
    """Replaces a function with one that takes the original as its first argument."""
    original = getattr(owner, name)
    return lambda wrapper: setattr(owner, name, lambda *a, **k: wrapper(original, *a, **k))


def double_the_wound_penalty():
    @wrap(setup.Setup, "against")
    def _(against, self, base):
        obstacle, working = against(self, base)
        again = penalty(self.attempt.wounds).obstacle if self.attempt.beginners_luck else 0
        return obstacle.model_copy(update={"final": obstacle.final + again}), working


def count_artha_dice():
    @wrap(setup.Setup, "__init__")
    def _(set_up, self, *args, **options):
        set_up(self, *args, **options)
        self.size = self.size.model_copy(update={"counted": self.size.rolled})


def size_help_before_wounds():
    @wrap(setup, "help_from")
    def _(help_from, helper, *args):
        unhurt = help_from(helper.model_copy(update={"wounds": UNHURT}), *args)
        return help_from(helper, *args)._replace(dice=unhurt.dice)


def round_mixed_reflexes_up():
    @wrap(characters, "average")
    def _(average, ratings, affects, round_up):
        mixed = affects == "reflexes" and len({rating.shade for rating in ratings}) > 1
        return average(ratings, affects, round_up or mixed)


def ignore_tough():
    @wrap(characters, "fold")
    def _(fold, trait):
        return fold(trait).replace("tough", "")


def wound_resources():
    @wrap(setup, "penalty_on")
    def _(penalty_on, kind, *args):
        return penalty_on(Kind.SKILL if kind is Kind.RESOURCES else kind, *args)


def answer(question):
    if question["operation"] == "dice/faces":
        return {"result": {"faces": stream_faces(**question["request"])}}
    try:
        result = resolve(question["operation"], question["request"], faces=question.get("faces"))
    except EmberwheelError as refusal:
        return {"refusal": refusal.problem()}
    return {"result": result}


if __name__ == "__main__":
    for mistake in sys.argv[1:]:
        globals()[mistake]()
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
