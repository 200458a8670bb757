"""Every operation. To add one, declare it in a module under `subjects`."""

import pkgutil
from importlib import import_module

from emberwheel.operations import subjects
from emberwheel.operations.operation import Registry, Subject

SUBJECTS: list[Subject] = [
    import_module(f"{subjects.__name__}.{module.name}").SUBJECT
    for module in pkgutil.iter_modules(subjects.__path__)
]
OPERATIONS = Registry({each.name: each for subject in SUBJECTS for each in subject.operations})
