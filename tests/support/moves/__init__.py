"""Random moments of play. Each module has `MOVES`: by operation, a maker of its requests.

A maker takes a `random.Random` and the party's sheets, and gives the request without them. It may
ask for what the rules refuse, but not always.
"""

import pkgutil
from importlib import import_module


def every_move():
    modules = (import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    return {name: move for module in modules for name, move in getattr(module, "MOVES", {}).items()}
