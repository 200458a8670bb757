// The Tables panel: search the reference, and read a table or one row.

import { Problem, send } from "../common/api.js";
import { afterPause, el, newestOnly, show } from "../common/dom.js";
import { text } from "./fields.js";
import { RequestForm } from "./form.js";
import { share } from "./share.js";
import { plural, spoken, title } from "./words.js";

const SURENESS = ["standing", "confirmed", "note"];
const PROSE_LENGTH = 40;

const found = el("div");
const view = el("section.card", { "aria-label": "Table" });
const form = new RequestForm({
  label: "Search",
  submit: search,
  fields: [text("/q", "Search the tables")],
});
const [askIndex, askTable] = [newestOnly(send), newestOnly(send)];

async function search({ q }) {
  const path = `/v1/reference${q ? `?${new URLSearchParams({ q })}` : ""}`;
  const { tables, matches, total_matches: total } = await askIndex(path);
  const link = (to, name, aside) =>
    el("li", el("a", { href: `#tables/${to}` }, name, " ", el("small", aside)));
  const links = q
    ? matches.map(({ table, key, name }) =>
        link(`${table}/${encodeURIComponent(key)}`, name, title(table)),
      )
    : tables.map(({ name, size }) => link(name, title(name), plural(size, "row", "rows")));
  const count = q ? plural(total, "match", "matches") : plural(tables.length, "table", "tables");
  show(
    found,
    el(
      "p.hint",
      { role: "status" },
      count,
      total > matches.length && `; the first ${matches.length} are listed`,
    ),
    el("ul.plain.links", links),
    share({ path, field: "reference", input: q ? { q } : undefined }),
  );
}

async function read(name, key) {
  const path = `/v1/reference/${[name, key].filter(Boolean).map(encodeURIComponent).join("/")}`;
  const field = `${name}_table`.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  try {
    const answer = await askTable(path);
    show(
      view,
      key ? row(name, answer) : table(answer),
      share({ path, field, input: key && { key } }),
    );
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    show(view, el("p.error", { role: "alert" }, problem.message));
  }
}

const heading = (words) => el("h2", { tabindex: -1 }, words);

/** The row's own columns come first, and how sure it is comes last. */
function columnsOf(rows) {
  const own = Object.keys(rows[0]).filter((key) => !["key", "name", ...SURENESS].includes(key));
  return [...own, ...SURENESS].filter((key) => rows.some((each) => cell(each[key]) !== "–"));
}

function table({ name, description, rows }) {
  const columns = columnsOf(rows);
  const head = ["name", ...columns].map((key) => el("th", { scope: "col" }, title(key)));
  const data = (words) => el(words.length > PROSE_LENGTH ? "td.prose" : "td", words);
  const body = rows.map((each) =>
    el(
      "tr",
      el("th", { scope: "row" }, each.name),
      columns.map((key) => data(cell(each[key]))),
    ),
  );
  const grid = el("table", el("thead", el("tr", head)), el("tbody", body));
  const scrolling = el("div.scroll", { tabindex: 0, role: "group", "aria-label": "Rows" }, grid);
  return [heading(title(name)), el("p.hint", description), scrolling];
}

function row(name, values) {
  const facts = columnsOf([values]).map((key) => [
    el("dt", title(key)),
    el("dd", cell(values[key])),
  ]);
  const whole = el("a", { href: `#tables/${name}` }, title(name));
  return [heading(values.name), el("p.hint", "From the table ", whole), el("dl.facts", facts)];
}

function cell(value) {
  if (value === null || value?.length === 0) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(cell).join(typeof value[0] === "object" ? "; " : ", ");
  if (typeof value !== "object") return /^[a-z_]+$/.test(value) ? spoken(value) : String(value);
  return Object.entries(value)
    .map(([key, each]) => `${spoken(key)} ${cell(each)}`)
    .join(", ");
}

form.node.append(found);
form.node.addEventListener(
  "input",
  afterPause(() => form.attempt(search)),
);

export const tables = {
  node: el("div.panel", form.node, view),
  async open(name, key) {
    if (!name || !found.hasChildNodes()) form.attempt(search);
    await read(name || "obstacles", key);
    if (name) view.querySelector("h2")?.focus();
  },
};
