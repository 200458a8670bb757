"""Work in stages, so that many pieces can go through each stage together.

A test's code does not fit a processor's caches. Validating several tests, then rolling them, then
signing them, takes about a third less time than taking each from start to finish.
"""

from collections.abc import Generator, Sequence
from typing import TypeVar

T = TypeVar("T")
Stages = Generator[None, None, T]
"""Yields between stages, and returns the result."""


def finish(stages: Stages[T]) -> T:
    try:
        while True:
            next(stages)
    except StopIteration as done:
        result: T = done.value
        return result


def finish_together(pieces: Sequence[Stages[T]]) -> list[T | Exception]:
    """Each piece's result, or what it raised, in order."""
    outcomes: dict[int, T | Exception] = {}
    while len(outcomes) < len(pieces):
        for index, stages in enumerate(pieces):
            if index not in outcomes:
                try:
                    next(stages)
                except StopIteration as done:
                    outcomes[index] = done.value
                except Exception as failure:
                    outcomes[index] = failure
    return [outcomes[index] for index in range(len(pieces))]
