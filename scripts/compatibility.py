"""Finds changes that would break a program written against the last release.

scripts/check runs this. After a release, `--release` makes the present API the baseline.
"""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from math import inf
from pathlib import Path
from typing import Any

from graphql import build_schema, find_breaking_changes

ROOT = Path(__file__).parents[1]
BASELINE = ROOT / "schema/baseline"
OPENAPI, SDL = ROOT / "openapi/openapi.json", ROOT / "schema/schema.graphql"

Json = dict[str, Any]
_FLOORS = ("minimum", "minLength", "minItems")
_CEILINGS = ("maximum", "maxLength", "maxItems")


def graphql_breaks(old: str, new: str) -> list[str]:
    return [
        each.description for each in find_breaking_changes(build_schema(old), build_schema(new))
    ]


def openapi_breaks(old: Json, new: Json) -> list[str]:
    return sorted(set(_Comparison(old, new).breaks()))


class _Comparison:
    """A request may only grow more lenient, and a result may only gain."""

    def __init__(self, old: Json, new: Json) -> None:
        self._old, self._new = old, new
        self._seen: set[tuple[str, str, bool]] = set()

    def breaks(self) -> Iterator[str]:
        for path, methods in self._old["paths"].items():
            for method, old in methods.items():
                if new := self._new["paths"].get(path, {}).get(method):
                    yield from self._operation(old, new, f"{method.upper()} {path}")
                else:
                    yield f"{method.upper()} {path} is gone"
        old, new = self._old["components"], self._new["components"]
        yield from (f"the type {name} is gone" for name in old["schemas"].keys() - new["schemas"])
        yield from (
            f"the error {status} {code} is gone" for status, code in _codes(old) - _codes(new)
        )

    def _operation(self, old: Json, new: Json, at: str) -> Iterator[str]:
        if old["operationId"] != new["operationId"]:
            yield f"{at} has another operation id"
        yield from self._schema(_parameters(old), _parameters(new), at, sent=True)
        for sent, before, after in (
            (True, old.get("requestBody", {}), new.get("requestBody", {})),
            (False, old["responses"]["200"], new["responses"].get("200", {})),
        ):
            for media, content in before.get("content", {}).items():
                if now := after.get("content", {}).get(media):
                    yield from self._schema(content["schema"], now["schema"], at, sent)
                else:
                    yield f"{at} has lost {media}"
        problem = {"$ref": "#/components/schemas/Problem"}
        yield from self._schema(problem, problem, at, sent=False)

    def _schema(self, old: Json, new: Json, at: str, sent: bool) -> Iterator[str]:
        # Receipts leave defaults out, so a changed default would also change what they mean.
        if "x-default" in old and new.get("x-default") != old["x-default"]:
            yield f"{at} has another default"
        if "anyOf" in old or "anyOf" in new:
            yield from self._alternatives(
                old.get("anyOf", [old]), new.get("anyOf", [new]), at, sent
            )
            return
        if "$ref" in old:
            if (pair := (old["$ref"], new.get("$ref", at), sent)) in self._seen:
                return
            self._seen.add(pair)
            at = old["$ref"].rpartition("/")[2]
        old, new = _resolve(old, self._old), _resolve(new, self._new)
        if "anyOf" in old:
            yield from self._alternatives(old["anyOf"], new.get("anyOf", [new]), at, sent)
        if old.get("type") != new.get("type"):
            yield f"{at} has another type"
        yield from (f"{at} has lost {value}" for value in _lost_values(old, new, sent))
        if sent:
            yield from (f"{at} has a stricter or another {word}" for word in _stricter(old, new))
            yield from (f"{at}.{name} is now required" for name in _required(new) - _required(old))
        else:
            optional = _required(old) - _required(new)
            yield from (f"{at}.{name} is no longer required" for name in optional)
        for name, member in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self._schema(member, new["properties"][name], f"{at}.{name}", sent)
            else:
                yield f"{at}.{name} is gone"
        if "items" in old and "items" in new:
            yield from self._schema(old["items"], new["items"], f"{at}[]", sent)

    def _alternatives(self, old: list[Json], new: list[Json], at: str, sent: bool) -> Iterator[str]:
        before, after = (
            {each.get("$ref", each.get("type")): each for each in side} for side in (old, new)
        )
        for kind, each in before.items():
            if kind in after:
                yield from self._schema(each, after[kind], at, sent)
            elif sent:
                yield f"{at} no longer takes {kind}"
        # A choice among whole results may grow, since only a new operation gives the new one.
        if not sent and not all("$ref" in each for each in (*old, *new)):
            yield from (f"{at} may now be {kind}" for kind in after.keys() - before.keys())


def _resolve(schema: Json, document: Json) -> Json:
    name = schema.get("$ref", "").rpartition("/")[2]
    return {**document["components"]["schemas"].get(name, {}), **schema}


def _required(schema: Json) -> set[str]:
    return {*schema.get("required", ())}


def _lost_values(old: Json, new: Json, sent: bool) -> set[str]:
    if "enum" in old:
        if "enum" in new:
            return {*old["enum"]} - {*new["enum"]}
        return set() if sent else {*old["enum"]}
    return {"its freedom from an enum"} if sent and "enum" in new else set()


def _stricter(old: Json, new: Json) -> Iterator[str]:
    yield from (word for word in _FLOORS if new.get(word, -inf) > old.get(word, -inf))
    yield from (word for word in _CEILINGS if new.get(word, inf) < old.get(word, inf))
    if new.get("pattern", old.get("pattern")) != old.get("pattern"):
        yield "pattern"


def _parameters(operation: Json) -> Json:
    listed = operation.get("parameters", ())
    return {
        "properties": {each["name"]: each["schema"] for each in listed},
        "required": [each["name"] for each in listed if each.get("required")],
    }


def _codes(components: Json) -> set[tuple[str, str]]:
    return {
        (name.removeprefix("Problem"), code)
        for name, response in components["responses"].items()
        for code in re.findall(r"^`(\w+)`:", response["description"], re.MULTILINE)
    }


def _released_and_present(path: Path) -> tuple[str, str]:
    return (BASELINE / path.name).read_text(encoding="utf-8"), path.read_text(encoding="utf-8")


def main(arguments: list[str]) -> int:
    breaks = openapi_breaks(*map(json.loads, _released_and_present(OPENAPI)))
    breaks += graphql_breaks(*_released_and_present(SDL))
    for each in breaks:
        print(f"Breaks the released API: {each}", file=sys.stderr)
    if arguments == ["--release"] and not breaks:
        for path in (OPENAPI, SDL):
            shutil.copy(path, BASELINE)
    return 1 if breaks else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
