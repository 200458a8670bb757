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
/** A listener is told whether this is a new step: not an undo, a reload, or another tab's doing. */
export const onChange = (listener) => listeners.push(listener);

/** Makes one step, which `undo` takes back. */
export const commit = (changes) =>
  keep([...steps.slice(-MOST_UNDONE), { ...now(), ...changes }], true);

export const undo = () => keep(steps.slice(0, -1), false);

/** The party's sheets, with these in place of their older selves. */
export const replacing = (fresh) =>
  now().sheets.map((old) => fresh.find(({ id }) => id === old.id) ?? old);

function keep(next, fresh) {
  // Where storage is short, the oldest steps are the first to go.
  safe = [next.length, 5, 1].some((count) => kept.write(next.slice(-count)));
  become(next, fresh);
}

function become(next, fresh) {
  steps = next;
  for (const listener of listeners) listener(fresh);
}

function load() {
  const earlier = kept.read();
  // What another release kept may not all be drawable. The sheets are the last to be given up.
  const sheetsAlone = () => [{ ...EMPTY, sheets: earlier.at(-1).sheets }];
  for (const attempt of [() => [...earlier], sheetsAlone]) {
    try {
      return become(attempt(), false);
    } catch {
      continue;
    }
  }
  become([EMPTY], false);
}

/** Draws the party that the browser kept, and follows what its other tabs do to it. */
export function start() {
  kept.watch(load);
  load();
}
