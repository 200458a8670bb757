"""Runs one GraphQL request. graphql-core parses, validates and reads the inputs."""

import json
from typing import Any, NamedTuple

from graphql import (
    GraphQLError,
    OperationDefinitionNode,
    OperationType,
    get_operation_ast,
    is_non_null_type,
    validate,
)
from graphql.execution import get_argument_values, get_variable_values
from strawberry.utils.str_converters import to_camel_case

from emberwheel.base.budget import Budget
from emberwheel.base.errors import EmberwheelError, InvalidRequest, TooMuchWork
from emberwheel.base.text import one_line
from emberwheel.operations.call import Call
from emberwheel.web.bounded import Bounded
from emberwheel.web.graphql.limits import (
    Fragments,
    fragments_of,
    parse_within_limits,
    reused_variables,
)
from emberwheel.web.graphql.plan import PlannedField, Planner
from emberwheel.web.graphql.schema import ROOTS, executable_schema

# A parsed document takes up to about 200 bytes for each character, and its plan 800 a field.
_CACHED_CHARACTERS = 64_000
_CHARACTERS_PER_FIELD = 4
_WORK_PER_TOKEN = 20
_CHARACTERS_PER_UNIT = 4
_MOST_ERRORS = 10
_LONGEST_MESSAGE = 500


class Unusable(Exception):
    """The request fails as a whole, before any field runs."""

    def __init__(self, *errors: GraphQLError) -> None:
        self.errors = [
            {
                **error.formatted,
                "message": one_line(error.message[:_LONGEST_MESSAGE]),
                "extensions": {"code": InvalidRequest.code},
            }
            for error in errors
        ]


class Prepared:
    """A valid operation, kept for the next request that sends the same text."""

    def __init__(self, operation: OperationDefinitionNode, fragments: Fragments, work: int) -> None:
        self._operation, self._fragments, self._work = operation, fragments, work
        self._reused = reused_variables([operation, *fragments.values()])
        self._plan: list[PlannedField] | None = None
        self.is_mutation = operation.operation is OperationType.MUTATION

    def bind(self, given: dict[str, Any], budget: Budget) -> list["BoundField"]:
        """The root fields with their inputs. Raises `Unusable` for a bad variable."""
        budget.charge(self._work)  # Even when kept, so that a request's answer never varies.
        schema, declared = executable_schema(), self._operation.variable_definitions or ()
        variables = get_variable_values(schema, declared, given, _MOST_ERRORS)
        if isinstance(variables, list):
            raise Unusable(*variables)
        for name, times in self._reused.items():
            size = len(json.dumps(variables.coerced.get(name)))
            budget.charge(times * size // _CHARACTERS_PER_UNIT)
        try:
            if (plan := self._plan) is None:
                planner = Planner(schema, self._fragments, variables)
                plan = planner.roots(self._operation)
                self._plan = plan if planner.reusable else None
            return [
                BoundField(
                    each, get_argument_values(each.definition, each.node, variables).get("input")
                )
                for each in plan
            ]
        except GraphQLError as error:
            raise Unusable(error) from None


class BoundField(NamedTuple):
    planned: PlannedField
    payload: Any

    @property
    def weight(self) -> int:
        """How many calls this is, for the rate limit."""
        root = ROOTS.get(self.planned.node.name.value)
        return root.weight(self.payload) if root and root.weight else 1


class Documents:
    def __init__(self) -> None:
        self._cache: Bounded[tuple[str, str | None], Prepared] = Bounded(_CACHED_CHARACTERS)

    def prepare(self, query: str, name: str | None) -> Prepared:
        """Raises `Unusable`, or `TooMuchWork` for a document over a limit."""
        if (prepared := self._cache.get((query, name))) is None:
            prepared, fields = _prepare(query, name)
            weight = 50 + len(query) + fields * _CHARACTERS_PER_FIELD
            self._cache.put((query, name), prepared, weight)
        return prepared


def _prepare(query: str, name: str | None) -> tuple[Prepared, int]:
    try:
        document, fields = parse_within_limits(query)
        errors = validate(executable_schema(), document, max_errors=_MOST_ERRORS)
    except GraphQLError as error:
        errors = [error]
    except RecursionError:
        raise TooMuchWork("The document has too much nesting: flatten it.") from None
    if errors:
        raise Unusable(*errors)
    if (operation := get_operation_ast(document, name)) is None:
        raise Unusable(GraphQLError("Set operationName to one of the document's operations."))
    work = document.token_count * _WORK_PER_TOKEN + len(query) // _CHARACTERS_PER_UNIT
    return Prepared(operation, fragments_of(document), work), fields


def execute(fields: list[BoundField], call: Call) -> dict[str, Any]:
    data: dict[str, Any] = {}
    errors = []
    for (key, node, definition, read, project), payload in fields:
        name = node.name.value
        try:
            if root := ROOTS.get(name):
                own_call = call if key == name else call.at(key)
                value = root.resolve(own_call, {} if payload is None else payload)
            else:
                value = read(None)
            data[key] = project(value, call.budget) if project and value is not None else value
        except EmberwheelError as refusal:
            data[key] = None
            errors.append(refusal_error(refusal) | {"path": [key]})
            if is_non_null_type(definition.type):
                return {"data": None, "errors": errors}
    return {"data": data, "errors": errors} if errors else {"data": data}


def refusal_error(refusal: EmberwheelError) -> dict[str, Any]:
    """A refusal as a GraphQL error: its problem document goes in `extensions`."""
    problem = refusal.problem()
    for fault in problem.get("errors", ()):
        # What lies within a JSON scalar keeps its REST spelling.
        typed, scalar, rest = fault["pointer"].partition("/request/")
        fault["pointer"] = "/".join(map(to_camel_case, typed.split("/"))) + scalar + rest
    return {"message": problem.pop("detail"), "extensions": problem}
