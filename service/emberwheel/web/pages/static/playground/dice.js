// Dice on the table. The verify page draws the same markup on the server, in results.py.

import { el } from "../common/dom.js";
import { spoken } from "../common/words.js";

const CAPTIONS = { divine_inspiration: "Divine", open_ended: "open" };

/** A chain for each die of the first throw, holding the dice that came of it. */
export function tray(dice) {
  const chains = [];
  for (const die of dice) {
    const chain = chains[die.parent ?? die.replaces] ?? el("li.chain");
    chain.append(thrown(die));
    chains.push(chain);
  }
  return el("ul.tray", [...new Set(chains)]);
}

/** Faces that neither succeed nor fail, such as a Die of Fate. */
export const plainTray = (faces) =>
  el(
    "ul.tray",
    faces.map((each) => el("li.chain", face(each, "rolled"))),
  );

function thrown(die) {
  const tie = die.parent !== null ? ".added" : die.replaces !== null ? ".reroll" : "";
  const caption = CAPTIONS[die.source] ?? spoken(die.source);
  return el(`span.thrown${tie}`, face(die.face, state(die)), el("small", caption));
}

function state({ worth, standing, success }) {
  if (worth < 0) return "penalty";
  if (!standing) return "rerolled";
  return success ? "success" : "failure";
}

const face = (pips, state) =>
  el(`span.die.face-${pips}.${state}`, { role: "img", "aria-label": `${pips}, ${state}` }, pips);
