// Turns a REST request into the GraphQL document that asks the same.

import { bareName, typeText } from "./schema.js";

/** A document with its input written in, to be pasted anywhere. */
export function wholeDocument(schema, name, request) {
  const { keyword, field, input } = root(schema, name, request);
  const given = input === undefined ? "" : `(input: ${literal(input)})`;
  return `${keyword} {\n  ${name}${given}${selection(schema, field)}\n}`;
}

/** A document, and the variables that go with it. */
export function documentWithVariables(schema, name, request) {
  const { keyword, field, input } = root(schema, name, request);
  const head = `${keyword} ($input: ${typeText(field.args[0].type)})`;
  const query = `${head} {\n  ${name}(input: $input)${selection(schema, field)}\n}`;
  return { query, variables: { input } };
}

function root(schema, name, request) {
  const among = (type) => schema.get(type).members.find((field) => field.name === name);
  const field = among("Query") ?? among("Mutation");
  const input = request === undefined ? undefined : asInput(schema, field.args[0].type, request);
  return { keyword: among("Query") ? "query" : "mutation", field, input };
}

/** A string in variables, but a bare word in a document. */
class EnumValue extends String {}

const squashed = (name) => name.replaceAll("_", "").toLowerCase();

function asInput(schema, reference, value) {
  const type = schema.get(bareName(reference));
  if (value === null || type.name === "JSON") return value;
  if (Array.isArray(value)) return value.map((each) => asInput(schema, reference, each));
  if (type.kind === "ENUM") return new EnumValue(value.toUpperCase().replace(/[ -]/g, "_"));
  if (type.name === "String" && typeof value !== "string") return JSON.stringify(value);
  if (type.kind !== "INPUT_OBJECT") return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => {
      const field = type.members.find(({ name }) => squashed(name) === squashed(key));
      return [field.name, asInput(schema, field.type, member)];
    }),
  );
}

function literal(value) {
  if (value instanceof EnumValue) return String(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value?.constructor !== Object) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${key}: ${literal(member)}`);
  return `{${members.join(", ")}}`;
}

/** Two levels of fields: enough to be useful, and short enough to read. */
function selection(schema, field) {
  const below = ({ type }) => schema.get(bareName(type)).fields ?? [];
  const lines = below(field).flatMap((member) => {
    if (!below(member).length) return member.name;
    const leaves = below(member).filter((each) => !below(each).length);
    return leaves.length ? `${member.name} { ${leaves.map(({ name }) => name).join(" ")} }` : [];
  });
  return lines.length ? ` {\n    ${lines.join("\n    ")}\n  }` : "";
}
