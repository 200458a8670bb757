"""Every operation. To add one, declare it in a module under `subjects`."""

import pkgutil
from importlib import import_module

from emberwheel.operations import subjects
from emberwheel.operations.operation import Registry, Subject

# What a newcomer wants first heads the API page; the rest follow by name.
_FIRST = ("tests", "rolls", "characters", "spells", "receipts")
_FOUND = (module.name for module in pkgutil.iter_modules(subjects.__path__))

SUBJECTS: list[Subject] = [
    import_module(f"{subjects.__name__}.{name}").SUBJECT
    for name in dict.fromkeys([*_FIRST, *_FOUND])
]
OPERATIONS = Registry({each.name: each for subject in SUBJECTS for each in subject.operations})
