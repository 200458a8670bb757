// What any roll may be given: FoRKs from its own sheet, help from the others, and artha.

import { el } from "../../common/dom.js";
import { flag, group, number, pick, text, tick } from "../../playground/fields.js";
import { isRated, isSkill } from "../abilities.js";
import { now } from "../store.js";

export const withRating = ({ name, ability }) => (ability ? `${name} ${ability}` : name);
export const abilityOptions = (entries) => entries.map((each) => [each.name, withRating(each)]);
export const peopleOptions = (sheets) => sheets.map(({ id, name }) => [id, name]);
export const othersThan = (...ids) => now().sheets.filter(({ id }) => !ids.includes(id));

/** `at` is the roll's pointer. Whether a skill bears on the task is for the table to say. */
export function forks(sheet, tested, at = "") {
  const skills = sheet.abilities.filter(
    (each) => isSkill(each) && isRated(each) && each.name !== tested,
  );
  const box = (skill, row) => tick(`${at}/forks/#${row}`, withRating(skill), skill.name);
  const legend = el("legend", "FoRKs: related skills that lend dice");
  return skills.length > 0 && el("fieldset.ticks", legend, el("div.fields", skills.map(box)));
}

/** The server decides which abilities may help which. */
export const helpers = (sheets, at = "") =>
  sheets.map(({ id: who, name, abilities }, row) => {
    const rated = abilities.filter(isRated);
    const skillsFirst = [...rated.filter(isSkill), ...rated.filter((each) => !isSkill(each))];
    const options = skillsFirst.map((each) => [{ who, ability: each.name }, withRating(each)]);
    return pick(`${at}/helpers/#${row}`, `Help from ${name}`, [[undefined, "None"], ...options]);
  });

export const edge = ({ artha }, at = "") => [
  number(`${at}/advantage`, "Advantage dice", "half"),
  number(`${at}/disadvantage`, "Added Ob", "half"),
  artha.persona > 0 && number(`${at}/boon`, `Boon dice, from ${artha.persona} persona`, "whole"),
  artha.deeds > 0 && flag(`${at}/divine_inspiration`, "Divine Inspiration, for 1 deeds", "whole"),
];

export const seed = () => text("/seed", "Seed, for repeatable dice");

/** All of it, folded away. `busy` are those who cannot help, since they are in the moment too. */
export const aid = (sheet, tested, { at = "", busy = [] } = {}) =>
  group("FoRKs, help and artha", [
    forks(sheet, tested, at),
    helpers(othersThan(sheet.id, ...busy), at),
    edge(sheet, at),
  ]);

export const seedGroup = () => group("Seed", [seed()]);
