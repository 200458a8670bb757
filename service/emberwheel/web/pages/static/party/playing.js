// A moment of play: the sheets go out with the request, and those that come back replace them.

import { perform } from "../common/api.js";
import { commit, now, replacing } from "./store.js";

const NAMING = ["who", "target", "patient"];

function idsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  const ids = ([key, member]) => (NAMING.includes(key) ? [member] : idsIn(member));
  return Object.entries(value).flatMap(ids);
}

const sheetsOf = (ids) => now().sheets.filter(({ id }) => ids.includes(id));

/** Whether the conflict under way needs this sheet, as a side's or as a helper's. */
export const inConflict = (id) => idsIn(now().conflict).includes(id);

/** A request with the sheets that it names, unless it brings its own. */
export function withSheets({ sheets, state, ...fields }) {
  // The long parts go last, so that a copied call can be read.
  return { ...fields, ...(state && { state }), sheets: sheets ?? sheetsOf(idsIn([fields, state])) };
}

/** `again` is the form that asked for it, as `stage.js` opens one. */
export async function play(operation, request, again) {
  settle({ operation, again, call: await perform(operation, withSheets(request)) });
}

/** Takes up one of the last answer's `offers`. */
export async function spend({ spend: chosen, on }) {
  const { last } = now();
  const { sheets, audit, state } = last.call.result;
  const request = { after: [chosen], on, receipt: audit.receipt, state, sheets };
  settle({ ...last, call: await perform("play/spend", withSheets(request)) });
}

function settle(last) {
  const { sheets, state, summary } = last.call.result;
  const conflict = state ? { conflict: state.outcome ? null : state } : {};
  commit({ sheets: replacing(sheets), ...conflict, last: { ...last, summary } });
}
