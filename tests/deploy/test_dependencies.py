"""`pyproject.toml` declares what is imported. `test_installed.py` tries the versions."""

import ast
import sys
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from tests.deploy.tools import PROJECT, REQUIREMENTS
from tests.support.checkout import ROOT

# No import statement names these: the one's files are served, and uvicorn loads the other.
USED_WITHOUT_IMPORT = {"swagger-ui-py", "uvloop"}
# The service subclasses these, or calls their parts, so a new release may break it.
SUBCLASSED = {"graphql-core", "pydantic", "starlette", "strawberry-graphql", "uvicorn"}


def modules_imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def packages_imported_in(*folders):
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    modules = {name.partition(".")[0] for path in paths for name in modules_imported_by(path)}
    modules -= {"emberwheel", *folders, *sys.stdlib_module_names}
    providers = packages_distributions()
    return {canonicalize_name(each) for module in modules for each in providers.get(module, ())}


def test_the_service_declares_just_what_it_uses():
    assert packages_imported_in("service") | USED_WITHOUT_IMPORT == set(REQUIREMENTS)


def test_the_tests_and_scripts_declare_what_they_import():
    groups = PROJECT["dependency-groups"].values()
    declared = {canonicalize_name(Requirement(each).name) for group in groups for each in group}
    assert packages_imported_in("tests", "bench", "scripts") - declared - set(REQUIREMENTS) == set()


def test_every_dependency_has_a_floor_and_what_is_subclassed_has_a_cap():
    for name, requirement in REQUIREMENTS.items():
        signs = {each.operator for each in requirement.specifier}
        assert signs >= ({">=", "<"} if name in SUBCLASSED else {">="}), name
