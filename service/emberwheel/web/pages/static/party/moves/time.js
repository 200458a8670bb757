// Time passing, for the whole party: days of rest, and the end of a scene or a session.

import { artha } from "../../common/words.js";
import { depending, fixed, group, number, pick, preset, tick } from "../../playground/fields.js";
import { isSkill, isStat, lacksRoot } from "../abilities.js";
import { rowsOf } from "../reference.js";
import { now } from "../store.js";
import { abilityOptions, seedGroup } from "./aid.js";

const USUAL_DAYS = 7;
const USUAL_HOURS = 4;

function regimen({ id, name, abilities }, row) {
  const at = `/practice/#${row}`;
  const open = abilities.filter(
    (each) => (isSkill(each) || isStat(each)) && !each.trained && !lacksRoot(each),
  );
  const options = [[undefined, "Nothing"], ...abilityOptions(open)];
  const hours = () => preset(number(`${at}/hours`, `${name}'s hours a day`, "whole"), USUAL_HOURS);
  return depending(
    pick(`${at}/ability`, `${name} practices`, options, "whole"),
    (chosen) => chosen && [fixed(`${at}/who`, id), hours()],
  );
}

export const rest = () => ({
  title: "Rest",
  hint: "Wounds heal, tax lifts and practice earns tests, for everyone, in one call.",
  fields: [
    preset(number("/days", "Days", "whole"), USUAL_DAYS),
    group("Practice", now().sheets.map(regimen)),
    seedGroup(),
  ],
  action: "Let the days pass",
  operation: "play/downtime",
  more: { sheets: now().sheets },
  repeats: true,
});

export const endScene = () => ({
  title: "End the scene",
  hint: "Pain that was set aside comes back, and a grave wound that no one has tended may worsen.",
  fields: [],
  action: "End it",
  operation: "play/end-scene",
  more: { sheets: now().sheets },
});

export async function endSession() {
  const awards = await rowsOf("artha_awards");
  const earned = ({ id: who, name }, row) =>
    group(
      `Artha for ${name}`,
      awards.map((each) =>
        tick(`/awards/#${row}${each.key}`, `${each.name}: ${artha(each)}`, {
          who,
          award: each.key,
        }),
      ),
    );
  return {
    title: "End the session",
    hint: "Artha is awarded, call-ons come back, and untended wounds may bleed.",
    fields: now().sheets.map(earned),
    action: "End it",
    operation: "play/end-session",
    more: { sheets: now().sheets },
  };
}
