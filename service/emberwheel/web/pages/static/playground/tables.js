// The Tables panel: search the reference, and read a table or one row.

import { send } from "../common/api.js";
import { afterPause, el, newestOnly, reveal, show } from "../common/dom.js";
import { showProblem } from "../common/problems.js";
import { plural, spoken, title } from "../common/words.js";
import { cell, columnsOf, meaning, meanings, rowLink, words } from "./columns.js";
import { text } from "./fields.js";
import { RequestForm } from "./form.js";
import { share } from "./share.js";

const PROSE_LENGTH = 40;

const found = el("div");
const view = el("section.card", { "aria-label": "Table" });
const form = new RequestForm({
  label: "Search",
  submit: search,
  fields: [text("/q", "Search the tables")],
});
const askIndex = newestOnly(send);
const askTable = newestOnly((path, name) => Promise.all([send(path), meanings(name)]));

/** What a row's key adds to its name: "poor" for the sword whose key is `poor_sword`. */
function qualifier({ key, name }) {
  const named = name.toLowerCase().replaceAll("'", "").split(/\W+/);
  return key.split("_").filter((word) => !named.includes(word)).join(" ");
}

/** The name, and with it whatever tells the row from another of that name. */
function distinctName(row, rows) {
  const twin = rows.some((other) => other !== row && other.name === row.name);
  const aside = (twin || row.table === "weapons") && qualifier(row);
  return aside && row.table !== "rules" ? `${row.name} (${aside})` : row.name;
}

async function search({ q }) {
  const path = `/v1/reference${q ? `?${new URLSearchParams({ q })}` : ""}`;
  const { tables, matches, total_matches: total } = await askIndex(path);
  const aside = (words) => [" ", el("small", words)];
  const match = (row) => {
    const alike = matches.filter(({ table }) => table === row.table);
    const where = row.table === "rules" ? `Rule ${row.key}` : title(row.table);
    return rowLink(row.table, row.key, distinctName(row, alike), aside(where));
  };
  const whole = ({ name, size }) =>
    el("a", { href: `#tables/${name}` }, title(name), aside(plural(size, "row", "rows")));
  const links = (q ? matches.map(match) : tables.map(whole)).map((link) => el("li", link));
  const count = q ? plural(total, "match", "matches") : plural(tables.length, "table", "tables");
  const cut = total > matches.length && `; the first ${matches.length} are listed`;
  show(
    found,
    el("p.hint", { role: "status" }, count, cut),
    el("ul.plain.links", links),
    share({ path, field: "reference", input: q ? { q } : undefined }),
  );
}

async function read(name, key) {
  const path = `/v1/reference/${[name, key].filter(Boolean).map(encodeURIComponent).join("/")}`;
  const field = `${name}_table`.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  try {
    const [answer, described] = await askTable(path, name);
    show(
      view,
      key ? row(name, answer, described) : table(answer, described),
      share({ path, field, input: key && { key } }),
    );
  } catch (problem) {
    show(view, showProblem(el("p.error", { role: "alert" }), problem));
  }
}

const heading = (words) => el("h2", { tabindex: -1 }, words);

function table({ name, description, rows }, described) {
  const columns = columnsOf(rows);
  const head = ["name", ...columns].map((key) => el("th", { scope: "col" }, title(key)));
  const data = (value, key) =>
    el(words(value).length > PROSE_LENGTH ? "td.prose" : "td", cell(value, described[key]));
  const body = rows.map((each) => {
    const id = name === "rules" && el("small.rule", each.key);
    const named = rowLink(name, each.key, id ? each.name : distinctName(each, rows), id);
    const cells = columns.map((key) => data(each[key], key));
    return el("tr", el("th", { scope: "row" }, named), cells);
  });
  const grid = el("table", el("thead", el("tr", head)), el("tbody", body));
  const legend = columns
    .filter((key) => described[key])
    .map((key) => [el("dt", title(key)), el("dd", meaning(described[key]))]);
  return [
    heading(title(name)),
    el("p.hint", meaning(description)),
    el("div.scroll", { tabindex: 0, role: "group", "aria-label": "Rows" }, grid),
    legend.length > 0 && [el("h3", "What the columns mean"), el("dl.facts.legend", legend)],
  ];
}

function row(name, values, described) {
  const facts = columnsOf([values]).map((key) => {
    const about = described[key] && el("p.hint", meaning(described[key]));
    return [el("dt", title(key)), el("dd", cell(values[key], described[key]), about)];
  });
  const whole = el("a", { href: `#tables/${name}` }, spoken(name));
  const about = described[""] && `: ${meaning(described[""])}`;
  return [
    heading(distinctName({ ...values, table: name }, [])),
    el("p.hint", el("code", values.key), " in the table ", whole, about),
    el("dl.facts", facts),
  ];
}

form.node.append(found);
form.node.addEventListener(
  "input",
  afterPause(() => form.attempt(search)),
);
form.start({});

export const tables = {
  node: el("div.panel", form.node, view),
  async open(name, key) {
    if (!name || !found.hasChildNodes()) form.attempt(search);
    await read(name || "obstacles", key);
    if (name) reveal(view.firstElementChild, "start");
  },
};
