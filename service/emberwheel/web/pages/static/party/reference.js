// The rows of the reference tables that the forms choose from.

import { once, send } from "../common/api.js";

const loaders = new Map();

export async function rowsOf(table) {
  if (!loaders.has(table))
    loaders.set(
      table,
      once(() => send(`/v1/reference/${table}`)),
    );
  return (await loaders.get(table)()).rows;
}
