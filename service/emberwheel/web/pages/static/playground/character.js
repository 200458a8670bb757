// The Character panel: derive the attributes and the PTGS.

import { perform } from "../common/api.js";
import { el } from "../common/dom.js";
import { choice, flag, group, lines, member, number, rating } from "./fields.js";
import { RequestForm } from "./form.js";
import { SEVERITIES } from "./groups.js";
import { importer } from "./import.js";
import { liveCard } from "./live.js";
import { tiles, working } from "./results.js";
import { share } from "./share.js";
import { track } from "./track.js";
import { title } from "./words.js";

const STATS = ["will", "perception", "agility", "speed", "power", "forte"];
const STOCKS = ["dwarf", "elf", "orc", "roden", "troll", "great_wolf"];
const HOLDINGS = ["property", "relationships", "reputations", "affiliations"];
const DERIVED = [
  "reflexes",
  "health",
  "steel",
  "mortal_wound",
  "circles",
  "resources",
  "hesitation",
  "stride",
];
const BACKGROUND = [
  ...[
    "squalor",
    "frail",
    "severely_wounded",
    "tortured_and_enslaved",
    "athletic",
    "clean_and_happy",
  ],
  ...["soldier", "killed", "beaten", "sheltered", "competitive", "given_birth", "gifted"],
];
const ADJUSTABLE = [...DERIVED, ...SEVERITIES.filter((severity) => severity !== "mortal")];

const form = new RequestForm({
  label: "Character",
  submit: (request) => perform("characters/derive", request),
  fields: [
    STATS.map((stat) => rating(`/${stat}`, title(stat))),
    choice("/stock", "Stock", "Man", STOCKS, "whole"),
    lines("/traits", "Traits, one to a line"),
    group(
      "Health and Steel questions",
      BACKGROUND.map((key) => flag(`/background/${key}`, title(key))),
    ),
    group(
      "Resource points",
      HOLDINGS.map((key) => number(`/resource_points/${key}`, title(key), "half")),
    ),
    group(
      "Round up",
      ["health", "reflexes", "mortal_wound"].map((key) => member("/round_up", key)),
    ),
    group(
      "Adjustments",
      [
        ADJUSTABLE.map((key) => number(`/adjust/${key}`, `± ${title(key)}`, "half")),
        STATS.map((stat) =>
          number(`/adjust/aptitudes/${stat}`, `± ${title(stat)} aptitude`, "half"),
        ),
      ],
      "/adjust",
    ),
  ],
});

function drawSheet(call) {
  const { ptgs, aptitudes, notes } = call.result;
  return [
    el("h2", "Attributes"),
    tiles(DERIVED.map((key) => [title(key), call.result[key]])),
    el("h3", "Physical Tolerances Grayscale"),
    track(ptgs),
    el("h3", "Aptitudes"),
    el("p", STATS.map((stat) => `${title(stat)}\u00a0${aptitudes[stat]}`).join(" · ")),
    notes.map((note) => el("p.notice", note)),
    working(call.result),
    share(call),
  ];
}

const sheet = liveCard(
  form,
  "Attributes",
  (request) => perform("characters/derive", request),
  drawSheet,
);
const files = importer((imported) => {
  form.fill(imported);
  sheet.refresh();
});
form.fill({ will: "B4", perception: "B5", agility: "B4", speed: "B4", power: "B5", forte: "B5" });

export const character = {
  node: el(
    "div.panel",
    el("div.stack", files.picker, form.node),
    el("div.stack", sheet.node, files.card),
  ),
  open: sheet.refresh,
};
