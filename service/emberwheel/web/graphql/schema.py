"""The schema: a root field for each operation and for each table."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import strawberry
from graphql import (
    GraphQLInputObjectType,
    GraphQLSchema,
    ListValueNode,
    ObjectValueNode,
    Undefined,
    ValueNode,
    value_from_ast_untyped,
)
from pydantic import BaseModel, RootModel
from strawberry.annotation import StrawberryAnnotation
from strawberry.types.arguments import StrawberryArgument
from strawberry.utils.str_converters import to_camel_case

from emberwheel.base.errors import NotFound
from emberwheel.base.fields import Key
from emberwheel.base.models import Model
from emberwheel.base.validation import validate
from emberwheel.operations.call import Call
from emberwheel.operations.operation import Operation
from emberwheel.operations.registry import OPERATIONS
from emberwheel.tables.catalog import TABLES, Reference, ReferenceQuery, describe, search
from emberwheel.tables.table import Row, Table
from emberwheel.web.descriptions import own_doc
from emberwheel.web.graphql.types import declare, graphql_type

_WORK_PER_LOOKUP = 1500
_WORK_PER_SUGGESTED_ROW = 20


class RowQuery(Model):
    key: Key | None = None
    """A row's key or name. Without it, the whole table."""


class Root(NamedTuple):
    """A root field."""

    request: type[BaseModel]
    result: Any
    description: str | None
    resolve: Callable[[Call, Any], Any]
    is_mutation: bool = False
    weight: Callable[[Any], int] | None = None


def _operation_root(operation: Operation) -> Root:
    return Root(
        operation.request,
        operation.result,
        own_doc(operation.function),
        lambda call, payload: call.perform(operation, payload),
        operation.is_mutation,
        operation.weight,
    )


def _search(call: Call, payload: Any) -> Reference:
    call.budget.charge(_WORK_PER_LOOKUP)
    return search(validate(ReferenceQuery, payload))


def _rows(table: Table[Row], call: Call, payload: Any) -> list[Row]:
    call.budget.charge(_WORK_PER_LOOKUP)
    key = validate(RowQuery, payload).key
    try:
        return list(table) if key is None else [table.find(key)]
    except NotFound:
        call.budget.settle(len(table.rows) * _WORK_PER_SUGGESTED_ROW)
        raise


def _table_root(table: Table[Row]) -> Root:
    rows: Any = list[table.row_type]  # type: ignore[name-defined]
    return Root(RowQuery, rows, describe(table), partial(_rows, table))


ROOTS = {
    **{operation.field: _operation_root(operation) for operation in OPERATIONS.values()},
    "reference": Root(ReferenceQuery, Reference, "List the tables, or search them.", _search),
    **{to_camel_case(f"{name}_table"): _table_root(table) for name, table in TABLES.items()},
}


def _root_type(name: str, mutations: bool) -> type:
    fields = {}
    for field, root in ROOTS.items():
        if root.is_mutation == mutations:
            given = graphql_type(root.request, as_input=True)
            members = root.request.model_fields.values()
            optional = not issubclass(root.request, RootModel) and not any(
                each.is_required() for each in members
            )
            argument = StrawberryAnnotation(given | None if optional else given)
            member = strawberry.field(name=field, description=root.description)
            member.arguments = [StrawberryArgument("input", None, argument)]
            # Nullable, so that one refusal leaves the other fields' answers standing.
            fields[field] = graphql_type(root.result, as_input=False) | None, member
    return strawberry.type(declare(name, fields))


@cache
def _strawberry_schema() -> strawberry.Schema:
    return strawberry.Schema(_root_type("Query", False), _root_type("Mutation", True))


def sdl() -> str:
    return _strawberry_schema().as_str() + "\n"


@cache
def executable_schema() -> GraphQLSchema:
    """The graphql-core schema inside Strawberry's, set to read inputs as the models' JSON."""
    schema = _strawberry_schema()._schema
    for each in schema.type_map.values():
        if isinstance(each, GraphQLInputObjectType):
            each.out_type = _without_nulls  # type: ignore[method-assign]
            for field in each.fields.values():
                field.out_name = python_name(field)
    scalar: Any = schema.type_map["JSON"]
    scalar.parse_literal = _json_literal
    return schema


def _json_literal(node: ValueNode, variables: Any = None) -> Any:
    """As in a typed input, a variable not given is null in a list, and absent from an object."""
    if isinstance(node, ListValueNode):
        items = (_json_literal(each, variables) for each in node.values)
        return [None if item is Undefined else item for item in items]
    if isinstance(node, ObjectValueNode):
        members = ((each.name.value, _json_literal(each.value, variables)) for each in node.fields)
        return {name: member for name, member in members if member is not Undefined}
    return value_from_ast_untyped(node, variables)


def python_name(field: Any) -> str:
    name: str = field.extensions["strawberry-definition"].python_name
    return name


def _without_nulls(value: dict[str, Any]) -> dict[str, Any]:
    """GraphQL clients send null for a field that they leave out."""
    return {name: member for name, member in value.items() if member is not None}
