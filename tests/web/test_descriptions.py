"""Every published field says what it means."""

import json

from graphql import build_schema, is_input_object_type, is_introspection_type, is_object_type
from tests.support.checkout import read


def is_bare(description):
    return not description or description.startswith("Default:")


def test_no_field_of_the_openapi_document_is_bare():
    schemas = json.loads(read("openapi/openapi.json"))["components"]["schemas"]
    fields = {
        f"{name}.{field}": member.get("description")
        for name, schema in schemas.items()
        for field, member in schema.get("properties", {}).items()
    }
    assert len(fields) > 1000
    assert [name for name, description in fields.items() if is_bare(description)] == []


def test_no_field_of_the_graphql_schema_is_bare():
    fields = {
        f"{name}.{field}": member.description
        for name, type in build_schema(read("schema/schema.graphql")).type_map.items()
        if (is_object_type(type) or is_input_object_type(type)) and not is_introspection_type(type)
        for field, member in type.fields.items()
    }
    assert len(fields) > 1000
    assert [name for name, description in fields.items() if is_bare(description)] == []
