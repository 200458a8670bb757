// Finds the traits that change nothing, by asking the server: the page knows no trait.

import { perform } from "../common/api.js";

const MOST = 99; // A batch holds 100 requests.
const numbers = ({ summary, notes, working, ...rest }) => JSON.stringify(rest);

/** Those of a character's traits without which every derived number would be the same. */
export async function idle(character) {
  const { traits = [] } = character;
  const same = (one, other) => one.toLowerCase() === other.toLowerCase();
  const distinct = traits.filter((trait, at) => traits.findIndex((t) => same(t, trait)) === at);
  if (!distinct.length) return [];
  const without = (trait) => ({ ...character, traits: traits.filter((t) => !same(t, trait)) });
  const requests = [character, ...distinct.slice(0, MOST).map(without)].map((request) => ({
    operation: "characters/derive",
    request,
  }));
  const { result } = await perform("batch", { requests });
  const [whole, ...others] = result.results.map(({ body }) => numbers(body));
  return distinct.filter((_, index) => others[index] === whole);
}
