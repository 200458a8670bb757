// How far each ability is from advancing or opening. The API says what is still needed.

import { perform } from "../common/api.js";
import { el } from "../common/dom.js";
import { plural } from "../common/words.js";

const MOST_IN_BATCH = 100;
const SORTS = ["routine", "difficult", "challenging"];
const answers = new Map();

/** `skills/open` is not told of the traits that change an aptitude, so it would be wrong of them. */
const hasOwnAptitudes = ({ adjust, traits }) =>
  Object.values(adjust.aptitudes).some(Boolean) ||
  traits.some(({ modifiers }) => modifiers.some(({ aptitude }) => aptitude));

/** The batch entry that asks about an ability, as text. Undefined if there is nothing to ask. */
function question(sheet, { ability, kind, logged, roots, trained }) {
  const ask = (operation, request) => JSON.stringify({ operation, request });
  if (ability) return ask("advancement/needed", { ability, kind, logged });
  if (trained || !roots.length || hasOwnAptitudes(sheet)) return undefined;
  const rating = (root) => sheet.abilities.find(({ name }) => name === root)?.ability;
  return ask("skills/open", { roots: roots.map(rating) });
}

/** Asks whatever `progress` does not yet know of a sheet. */
export async function learnProgress(sheet) {
  const all = new Set(sheet.abilities.map((entry) => question(sheet, entry)));
  const open = [...all].filter((each) => each && !answers.has(each));
  while (open.length) {
    const asked = open.splice(0, MOST_IN_BATCH);
    const { result } = await perform("batch", { requests: asked.map((each) => JSON.parse(each)) });
    result.results.forEach(
      ({ status, body }, at) => status === 200 && answers.set(asked[at], body),
    );
  }
}

const pips = (count, classes) => Array.from({ length: count }, () => el(`i.pip${classes}`));

function marks(words, ...groups) {
  return el("span.marks", { role: "img", "aria-label": words, title: words }, groups);
}

const group = (label, done, lacking) =>
  el("span", label, pips(Math.min(done, 10), ".done"), pips(lacking, ""));

export function progress(sheet, entry) {
  const answer = answers.get(question(sheet, entry));
  if (!entry.ability) return learning(entry, answer?.aptitude);
  if (!answer) return null;
  if (!answer.needed) return "at its peak";
  const { needed } = answer;
  const sorts = SORTS.filter((sort) => entry.logged[sort] || needed[sort]);
  if (!sorts.length) return `${plural(needed.fewest, "test", "tests")} to advance`;
  const or = (sort) => needed.either && sort === "challenging" && sorts.includes("difficult");
  const told = (sort) =>
    `${or(sort) ? "or " : ""}${sort}: ${entry.logged[sort]} logged, ${needed[sort]} to go`;
  const drawn = (sort) =>
    group(`${or(sort) ? "or " : ""}${sort[0].toUpperCase()}`, entry.logged[sort], needed[sort]);
  return marks(sorts.map(told).join("; "), sorts.map(drawn));
}

function learning({ tests, trained }, aptitude) {
  if (trained) return null;
  if (aptitude === undefined) return `${plural(tests, "test", "tests")} so far`;
  const words = `${tests} of ${plural(aptitude, "test", "tests")} to learn it`;
  return marks(words, group("", tests, Math.max(aptitude - tests, 0)));
}
