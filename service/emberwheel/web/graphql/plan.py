"""Compiles a valid operation into plain functions that pick its fields out of the results.

Only root fields do any work or can fail; everything below them is a projection. Walking that
with graphql-core's general executor costs several times what the rules do.
"""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from types import SimpleNamespace
from typing import Any, NamedTuple

from graphql import (
    FieldNode,
    GraphQLEnumType,
    GraphQLField,
    GraphQLIncludeDirective,
    GraphQLList,
    GraphQLObjectType,
    GraphQLSchema,
    GraphQLSkipDirective,
    OperationDefinitionNode,
    SelectionNode,
    SelectionSetNode,
    get_nullable_type,
)
from graphql.execution import get_argument_values, get_directive_values
from pydantic_core import to_json

from emberwheel.base.budget import Budget
from emberwheel.web.graphql.limits import Fragments, group_fields
from emberwheel.web.graphql.schema import python_name

Project = Callable[[Any, Budget], Any]
Pick = tuple[str, Callable[[Any], Any], Project | None]

_CHARACTERS_PER_UNIT = 32


class PlannedField(NamedTuple):
    key: str
    node: FieldNode
    definition: GraphQLField
    read: Callable[[Any], Any]
    project: Project | None
    """None for a leaf that is written as it is."""


class Planner:
    def __init__(self, schema: GraphQLSchema, fragments: Fragments, variables: Any) -> None:
        self._schema, self._fragments, self._variables = schema, fragments, variables
        self.reusable = True
        """False once a directive or an introspection argument may have read a variable."""

    def roots(self, operation: OperationDefinitionNode) -> list[PlannedField]:
        root_type = self._schema.get_root_type(operation.operation)
        assert root_type is not None
        return self._fields(root_type, [operation.selection_set])

    def _fields(
        self, parent: GraphQLObjectType, selections: Sequence[SelectionSetNode | None]
    ) -> list[PlannedField]:
        planned = []
        for key, nodes in group_fields(selections, self._fragments, self._is_included).items():
            definition = self._schema.get_field(parent, nodes[0].name.value)
            assert definition is not None
            read = self._reader(parent, definition, nodes[0])
            project = self._projection(definition.type, nodes)
            planned.append(PlannedField(key, nodes[0], definition, read, project))
        return planned

    def _is_included(self, node: SelectionNode) -> bool:
        if not node.directives:
            return True
        self.reusable = False
        skip = get_directive_values(GraphQLSkipDirective, node, self._variables)
        include = get_directive_values(GraphQLIncludeDirective, node, self._variables)
        return not (skip and skip["if"]) and (not include or include["if"])

    def _reader(
        self, parent: GraphQLObjectType, definition: GraphQLField, node: FieldNode
    ) -> Callable[[Any], Any]:
        if "strawberry-definition" in definition.extensions:
            return attrgetter(python_name(definition))
        # Introspection, whose resolvers are graphql-core's own.
        self.reusable = self.reusable and not node.arguments
        resolve: Any = definition.resolve
        info = SimpleNamespace(schema=self._schema, parent_type=parent)
        arguments = get_argument_values(definition, node, self._variables)
        return lambda value: resolve(value, info, **arguments)

    def _projection(self, output: Any, nodes: list[FieldNode]) -> Project | None:
        output = get_nullable_type(output)
        if isinstance(output, GraphQLList):
            each = self._projection(output.of_type, nodes)
            return each and partial(_project_list, each)
        if isinstance(output, GraphQLEnumType):
            names = {
                getattr(each.value, "_value_", each.value): name
                for name, each in output.values.items()
            }
            return lambda member, _: names[member._value_]
        if isinstance(output, GraphQLObjectType):
            fields = self._fields(output, [node.selection_set for node in nodes])
            work = 1 + len(fields) + sum(len(f.key) for f in fields) // _CHARACTERS_PER_UNIT
            return partial(_project_object, _picks(fields), work)
        return None


def _picks(fields: list[PlannedField]) -> list[Pick]:
    """An operation pays for its result once, so each further alias of a field pays by size."""
    picks, seen = [], set()
    for key, node, _, read, project in fields:
        is_copy = node.name.value in seen
        picks.append((key, read, partial(_project_copy, project) if is_copy else project))
        seen.add(node.name.value)
    return picks


def _project_copy(project: Project | None, value: Any, budget: Budget) -> Any:
    budget.charge(1)
    copy = project(value, budget) if project else value
    budget.settle(len(to_json(copy)) // _CHARACTERS_PER_UNIT)
    return copy


def _project_list(each: Project, values: Any, budget: Budget) -> list[Any]:
    return [each(value, budget) for value in values]


def _project_object(fields: list[Pick], work: int, source: Any, budget: Budget) -> dict[str, Any]:
    budget.charge(work)
    picked = {}
    for key, read, project in fields:
        value = read(source)
        picked[key] = project(value, budget) if project and value is not None else value
    return picked
