// The fields that tests and spells share.

import { choice, flag, group, list, number, rating, text } from "./fields.js";
import { title } from "../common/words.js";

export const SEVERITIES = ["superficial", "light", "midi", "severe", "traumatic", "mortal"];

export const STATS = ["will", "perception", "agility", "speed", "power", "forte"];
export const KINDS = [
  ...["skill", "magical_skill", "stat", "perception", "health"],
  ...["steel", "circles", "resources", "faith", "attribute"],
];

export const advantage = () => [
  number("/advantage", "Advantage", "half"),
  number("/disadvantage", "Disadvantage", "half"),
];

const named = (at, label) => [
  text(`${at}/name`, label, "half"),
  rating(`${at}/ability`, "Rating", "half"),
];

export const aid = () =>
  group("FoRKs and help", [
    list("/forks", "FoRK", fork),
    list("/helpers", "helper", helper),
  ]);

/** The API takes every FoRK for a skill, so it could not refuse one that is named for a stat. */
function fork(at) {
  const [name, ability] = named(at, "Skill");
  name.querySelector("input").fault = (typed) =>
    STATS.includes(typed.trim().toLowerCase()) && "A FoRK is a skill, and this is a stat.";
  return [name, ability, flag(`${at}/astrology`, "Astrology")];
}

/** The server decides who may help. Typing an ability's name only chooses its kind. */
function helper(at) {
  const [name, ability] = named(at, "Name or ability");
  const kind = choice(`${at}/kind`, "Helps with", "The same kind of ability", KINDS, "whole");
  const [typed, chosen] = [name.querySelector("input"), kind.querySelector("select")];
  let suggested = "";
  typed.addEventListener("input", () => {
    if (chosen.value && chosen.value !== suggested) return;
    const word = typed.value.trim().toLowerCase();
    const known = KINDS.includes(word) ? word : STATS.includes(word) && "stat";
    chosen.value = suggested = known ? JSON.stringify(known) : "";
  });
  return [name, ability, kind];
}

export const modifiers = () =>
  list("/modifiers", "modifier", (at) => [
    text(`${at}/label`, "Reason", "third"),
    number(`${at}/dice`, "± Dice"),
    number(`${at}/obstacle`, "± Ob"),
  ]);

export const wounds = () =>
  group(
    "Wounds and tax",
    [
      SEVERITIES.map((severity) => number(`/wounds/${severity}`, `${title(severity)} wounds`, "half")),
      number("/wounds/recovered", "Dice won back", "half"),
      number("/tax", "Dice lost to tax", "half"),
      flag("/wounds/shrugged", "Shrugged off"),
    ],
    "/wounds",
  );

export const arthaBefore = (at = "") => [
  number(`${at}/boon`, "Boon dice", "half"),
  flag(`${at}/divine_inspiration`, "Divine Inspiration", "whole"),
];

export const record = () =>
  group("Label and seed", [text("/label", "Label"), text("/seed", "Seed, for repeatable dice")]);

/** A request without the fields that only a roll takes. */
export const unrolled = ({ label, seed, ...rest }) => rest;
