// The GraphQL explorer: its editor and its examples.

import { operations, send } from "../common/api.js";
import { documentWithVariables } from "../common/documents.js";
import { el, newestOnly, show } from "../common/dom.js";
import { mountKey } from "../common/key.js";
import { loadSchema } from "../common/schema.js";
import { browse } from "./browser.js";

const FIRST_EXAMPLE = "test";
const part = (id) => document.getElementById(id);
const [editor, example, query, variables] = ["editor", "example", "query", "variables"].map(part);
const ask = newestOnly((body) => send("/graphql", body));
const pretty = (value) => JSON.stringify(value, null, 2);

async function run() {
  let given;
  try {
    given = JSON.parse(variables.value.trim() || "null");
  } catch (fault) {
    return blameVariables(`The variables are not JSON: ${fault.message}`);
  }
  blameVariables(null);
  show(part("status"), "Running…");
  show(part("answer"));
  try {
    const answer = await ask({ query: query.value, variables: given });
    show(part("status"), answer.errors ? `Error: ${answer.errors[0].message}` : "No errors.");
    show(part("answer"), pretty(answer));
  } catch (problem) {
    show(part("status"), problem.message);
  }
  part("status").scrollIntoView({ block: "nearest" });
}

function blameVariables(message) {
  variables.setAttribute("aria-invalid", String(Boolean(message)));
  show(part("variables-error"), message);
}

/** One for each root field. Those that are not operations look up the reference tables. */
function examples(schema, known) {
  const lookups = schema
    .get("Query")
    .members.filter(({ name }) => !known.some(({ field }) => field === name))
    .map(({ name }) => ({
      field: name,
      subject: "Reference",
      example: name === "reference" ? { q: "luck" } : {},
    }));
  return [...known, ...lookups];
}

function offer(schema, all) {
  const groups = [...new Set(all.map(({ subject }) => subject))].map((label) => {
    const members = all.filter(({ subject }) => subject === label);
    return el(
      "optgroup",
      { label },
      members.map(({ field }) => el("option", field)),
    );
  });
  show(example, el("option", { value: "", disabled: "" }, "Choose one"), groups);
  example.onchange = () => {
    const chosen = all.find(({ field }) => field === example.value);
    const written = documentWithVariables(schema, chosen.field, chosen.example);
    query.value = written.query;
    variables.value = pretty(written.variables);
  };
  example.value = query.value ? "" : FIRST_EXAMPLE;
  if (example.value) example.onchange();
}

async function load() {
  try {
    const [schema, known] = await Promise.all([loadSchema(), operations()]);
    browse(schema, part("search"), part("schema"));
    offer(schema, examples(schema, known));
  } catch (problem) {
    show(part("schema"), el("p.error", problem.message));
  }
}

editor.addEventListener("submit", (event) => {
  event.preventDefault();
  run();
});
editor.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  run();
});
mountKey(load);
load();
