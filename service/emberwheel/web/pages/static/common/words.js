// The API's keys and numbers, as people read them.

const SPELLINGS = {
  call_on: "call-on",
  divine_inspiration: "Divine Inspiration",
  fork: "FoRK",
  luck: "Luck",
  ptgs: "PTGS",
  va: "VA",
  saving_grace: "Saving Grace",
};
const PERCENT = new Intl.NumberFormat("en", {
  style: "percent",
  minimumFractionDigits: 1,
  roundingMode: "halfEven", // As the server's summaries round.
});

export const spoken = (key) =>
  Object.hasOwn(SPELLINGS, key) ? SPELLINGS[key] : key.replaceAll("_", " ");

export const title = (key) => spoken(key).replace(/^./, (first) => first.toUpperCase());

export const plural = (count, one, many) => `${count} ${count === 1 ? one : many}`;

const squashed = (name) => name.toLowerCase().replace(/[\s\p{P}]/gu, "");

/** Whether two names differ only in case, spacing and punctuation. */
export const alike = (one, other) => squashed(one) === squashed(other);

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** Never rounds a chance to a certainty. */
export function percent(chance) {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  return chance > 0.999 && chance < 1 ? ">99.9%" : PERCENT.format(chance);
}

/** "1 fate, 2 persona"; empty if there is none. */
export const artha = (points) =>
  ["fate", "persona", "deeds"]
    .filter((sort) => points[sort])
    .map((sort) => `${points[sort]} ${sort}`)
    .join(", ");

export function advancement({ difficulty, counts, toward }) {
  if (!counts) return `${title(difficulty)}; does not count for advancement`;
  return `${title(difficulty)} for advancement${toward === "ability" ? "" : `, toward the ${spoken(toward)}`}`;
}
