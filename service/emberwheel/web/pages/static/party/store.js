// The party as it stands, and as it stood before. The API keeps nothing, so this is all there is.

import { saved } from "../common/saved.js";

const MOST_UNDONE = 30;
/** `conflict` is the state of one under way. `last` is what brought the party here. */
const EMPTY = { sheets: [], conflict: null, last: null };

const kept = saved("party", { lasting: true });
const listeners = [];
let steps = [EMPTY];
let safe = true;

export const now = () => steps.at(-1);
export const sheetOf = (id) => now().sheets.find((sheet) => sheet.id === id);
export const nameOf = (id) => sheetOf(id)?.name ?? id;
export const canUndo = () => steps.length > 1;
/** Whether the browser took the party, when it last changed. */
export const isKept = () => safe;
export const onChange = (listener) => listeners.push(listener);

/** Makes one step, which `undo` takes back. */
export const commit = (changes) => keep([...steps.slice(-MOST_UNDONE), { ...now(), ...changes }]);

export const undo = () => keep(steps.slice(0, -1));

/** The party's sheets, with these in place of their older selves. */
export const replacing = (fresh) =>
  now().sheets.map((old) => fresh.find(({ id }) => id === old.id) ?? old);

function keep(next) {
  steps = next;
  // Where storage is short, the oldest steps are the first to go.
  safe = [steps.length, 5, 1].some((count) => kept.write(steps.slice(-count)));
  tell();
}

const tell = () => listeners.forEach((listener) => listener());

/** Draws the party that the browser kept, and follows what its other tabs do to it. */
export function start() {
  function load() {
    let drawn = false;
    kept.restore((earlier) => {
      steps = [...earlier];
      tell();
      drawn = true;
    });
    if (drawn) return;
    steps = [EMPTY];
    tell();
  }
  kept.watch(load);
  load();
}
