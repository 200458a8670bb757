// How far each ability is from advancing or opening. The API says what is still needed.

import { perform } from "../common/api.js";
import { el } from "../common/dom.js";
import { plural } from "../common/words.js";

const SORTS = ["routine", "difficult", "challenging"];
const answers = new WeakMap();

/** What each of a sheet's abilities needs, in their order. A sheet is asked about once. */
export async function needsOf(sheet) {
  if (!answers.has(sheet)) answers.set(sheet, await perform("sheets/progress", { sheet }));
  return answers.get(sheet).result.abilities;
}

const pips = (count, classes) => Array.from({ length: count }, () => el(`i.pip${classes}`));

function marks(words, ...groups) {
  return el("span.marks", { role: "img", "aria-label": words, title: words }, groups);
}

const group = (label, done, lacking) =>
  el("span", label, pips(Math.min(done, 10), ".done"), pips(lacking, ""));

export function progress(entry, { needed, aptitude }) {
  if (!entry.ability) return aptitude !== null && learning(entry.tests, aptitude);
  if (!needed) return "at its peak";
  const sorts = SORTS.filter((sort) => entry.logged[sort] || needed[sort]);
  if (!sorts.length) return `${plural(needed.fewest, "test", "tests")} to advance`;
  const or = (sort) => needed.either && sort === "challenging" && sorts.includes("difficult");
  const told = (sort) =>
    `${or(sort) ? "or " : ""}${sort}: ${entry.logged[sort]} logged, ${needed[sort]} to go`;
  const drawn = (sort) =>
    group(`${or(sort) ? "or " : ""}${sort[0].toUpperCase()}`, entry.logged[sort], needed[sort]);
  return marks(sorts.map(told).join("; "), sorts.map(drawn));
}

function learning(tests, aptitude) {
  const words = `${tests} of ${plural(aptitude, "test", "tests")} to learn it`;
  return marks(words, group("", tests, Math.max(aptitude - tests, 0)));
}
