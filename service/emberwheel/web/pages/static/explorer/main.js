// The GraphQL explorer: its editor and its examples.

import { operations, send } from "../common/api.js";
import { documentWithVariables } from "../common/documents.js";
import { el, reveal, show } from "../common/dom.js";
import { mountKey } from "../common/key.js";
import { onePress, pressButton } from "../common/press.js";
import { showProblem } from "../common/problems.js";
import { saved } from "../common/saved.js";
import { loadSchema } from "../common/schema.js";
import { browse } from "./browser.js";

const FIRST_EXAMPLE = "test";
const part = (id) => document.getElementById(id);
const [editor, example, query, variables] = ["editor", "example", "query", "variables"].map(part);
const kept = saved("explorer");
const keep = () => kept.write([query.value, variables.value]);
let runs = 0;
const pretty = (value) => JSON.stringify(value, null, 2);

async function run() {
  let given;
  try {
    given = JSON.parse(variables.value.trim() || "null");
  } catch (fault) {
    forget("The query was not run.");
    const [, line] = fault.message.match(/line (\d+)/) ?? [];
    const where = line ? `line ${line}` : "them";
    blameVariables(`The variables are not JSON. Check ${where} for a lost quote, comma or brace.`);
    return reveal(part("variables-error"));
  }
  blameVariables(null);
  const mine = forget("Running…");
  try {
    const answer = await send("/graphql", { query: query.value, variables: given });
    if (mine !== runs) return;
    show(part("status"), answer.errors ? `Error: ${answer.errors[0].message}` : "No errors.");
    show(part("answer"), pretty(answer));
  } catch (problem) {
    if (mine === runs) showProblem(part("status"), problem);
  }
  reveal(part("status"));
}

/** Takes the answer away, and with it any that is still to come. */
function forget(status) {
  show(part("status"), status);
  show(part("answer"));
  return ++runs;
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
    blameVariables(null);
    forget("Run the query to see its answer.");
    keep();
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
    show(part("schema"), showProblem(el("p.error"), problem));
  }
}

const shortcut = el("small", { "aria-hidden": "true" }, "Ctrl+Enter");
const runner = pressButton(".primary", null, "Run ", shortcut);
runner.setAttribute("aria-keyshortcuts", "Control+Enter Meta+Enter");
editor.append(runner);
kept.restore((texts) => ([query.value, variables.value] = texts));
editor.addEventListener("input", keep);
editor.addEventListener("submit", (event) => {
  event.preventDefault();
  onePress(run, runner);
});
editor.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  onePress(run, runner);
});
mountKey(load);
load();
