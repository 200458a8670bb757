"""A pytest plugin that tells the quick tests from the rest, and shares them among workers.

A test is marked `programs` if it, a fixture of its, or a helper that either names, finds another
program or starts a server. Nobody writes the mark: it is read from the code.
"""

import inspect
from functools import cache
from pathlib import Path

import pytest

from tests.support import programs

_OUR_PACKAGES = ("tests", "bench")
# Starting workers costs each of them the imports, which a few files do not repay.
_FEW_FILES = 3


def pytest_configure(config):
    config.addinivalue_line("markers", "programs: needs a server, a browser or another program")


@pytest.hookimpl(optionalhook=True, tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    files = {Path(argument.partition("::")[0]) for argument in config.args}
    if len(files) <= _FEW_FILES and all(each.is_file() for each in files):
        return 0
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    in_worker = hasattr(config, "workerinput")
    for item in items:
        fixtures = _fixtures_of(item)
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        used = [item.function, *(each.func for each in fixtures), *parameters]
        if any(_needs_programs(each) for each in _ours(used)):
            item.add_marker("programs")
        if in_worker and any(each.scope == "module" for each in fixtures):
            # One worker takes them all, so that the fixture is built once.
            item.add_marker(pytest.mark.xdist_group(item.module.__name__))
    if in_worker:
        # The long tests go first, so that the workers finish together.
        items.sort(key=lambda item: not item.get_closest_marker("programs"))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    programs.allowed = item.get_closest_marker("programs") is not None


def _fixtures_of(item):
    # pytest has no public way from a test to its fixtures' definitions.
    return [each for named in item._fixtureinfo.name2fixturedefs.values() for each in named]


@cache
def _needs_programs(start):
    seen, waiting = {start}, [start]
    while waiting:
        found = set(_ours(_named_by(waiting.pop()))) - seen
        seen |= found
        waiting += found
    return programs.check_allowed in seen


def _named_by(user):
    if inspect.isclass(user):
        return [*user.__bases__, *vars(user).values()]
    names = set(_names_in(user.__code__))
    named = [user.__globals__[name] for name in names if name in user.__globals__]
    modules = [vars(each) for each in named if inspect.ismodule(each)]
    return named + [module[name] for module in modules for name in names if name in module]


def _names_in(code):
    yield from code.co_names
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _names_in(inner)


def _ours(values):
    """The functions and classes among these that tests define, without their decorators."""
    for value in filter(callable, values):
        if hasattr(value, "hypothesis"):
            value = value.hypothesis.inner_test
        value = inspect.unwrap(value)
        is_code = inspect.isfunction(value) or inspect.isclass(value)
        if is_code and (value.__module__ or "").partition(".")[0] in _OUR_PACKAGES:
            yield value
