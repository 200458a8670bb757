// What a cast spell comes to: its time, its tax and its mishap.

import { el } from "../common/dom.js";
import { spoken, title } from "../common/words.js";
import { plainTray } from "./dice.js";
import { tiles } from "./results.js";

export const casting = ({ actions, tax }) =>
  tiles([
    ["Actions to cast", actions],
    ["Forte lost to tax", tax.lost],
    ...(tax.unconscious ? [["The caster is", "Unconscious"]] : []),
    ...(tax.overtax ? [["Damage from overtax", tax.overtax]] : []),
  ]);

/** What went wrong, and what each of the mishap's dice decided. */
export function mishap({ mishap: { kind, summoned }, working }, faces) {
  const link = (table, key, words) => el("a", { href: `#tables/${table}/${key}` }, words);
  const steps = working.filter(({ affects }) => affects === "mishap");
  return el(
    "div",
    { role: "group", "aria-label": "Mishap" },
    el("h3", "Mishap"),
    el(
      "p.summary",
      link("failed_casting", kind, title(kind)),
      summoned && [": ", link("summonings", summoned, spoken(summoned))],
    ),
    plainTray(faces),
    steps.map(({ text }) => el("p.hint", `${text}.`)),
  );
}
