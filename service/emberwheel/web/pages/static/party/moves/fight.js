// A Fight: its beginning, each volley, and the positioning between exchanges.

import { el } from "../../common/dom.js";
import { plural, spoken, title } from "../../common/words.js";
import { choice, depending, fixed, flag, group, pick, preset } from "../../playground/fields.js";
import { condition } from "../health.js";
import { opener } from "../opening.js";
import { rowsOf } from "../reference.js";
import { now, sheetOf } from "../store.js";
import { aid, seedGroup } from "./aid.js";
import {
  breakOff,
  optionsOf,
  rolledWith,
  side,
  sideIds,
  split,
  twoSides,
  volleyTitle,
} from "./conflict.js";
import { needsCompany } from "./npc.js";

const BODY_PARTS = ["head", "arm", "left_arm", "leg", "left_leg"];
/** The field that takes an action's `choices`. Melee actions keep to the weapon in hand. */
const CHOSEN = { draw: "weapon", cast: "spell", drop_spell: "spell" };

export function fight() {
  const { sheets } = now();
  if (sheets.length < 2) return needsCompany("A Fight takes two.");
  const armedFirst = sheets.toSorted((one, other) => !one.weapons.length - !other.weapons.length);
  function weapon({ weapons }, at) {
    const whole = weapons.filter(({ broken }) => !broken).map(({ name }) => [name, name]);
    return pick(`${at}/weapon`, "Weapon", [...whole, ["fist", "Bare hands"]]);
  }
  return {
    title: "A Fight",
    hint: "Blow by blow. Both sides choose their actions for a volley, and they are played against each other.",
    fields: [twoSides("/fighters", armedFirst, weapon), seedGroup()],
    action: "Begin the Fight",
    operation: "conflicts/fight/begin",
  };
}

export async function fightVolley() {
  const state = now().conflict;
  if (state.options.some((each) => each.must_position)) return { ...position(), after: breakOff() };
  const rows = await rowsOf("fight_actions");
  const mayPosition = state.options.some(({ intents }) => intents.length);
  return {
    title: volleyTitle("Fight", state),
    fields: [
      mayPosition &&
        el("div", opener({ kind: "position" }, ".quiet", "First vie for position, or disengage")),
      el(
        "div.sides",
        state.sides.map((each, index) => script(each, index, rows)),
      ),
      group("If hit or shaken", state.sides.map(preferences)),
      seedGroup(),
    ],
    action: "Play the volley",
    operation: "conflicts/fight/volley",
    more: { state, actions: [] },
    after: breakOff(),
  };
}

function standing({ who, fighter }) {
  const { weapon, stance, footing, locked, hesitating, stunned, task } = fighter;
  const facts = [
    weapon ?? "Bare hands",
    now().conflict.advantage === who && el("b", "has the advantage"),
    stance !== "neutral" && `${stance} stance`,
    footing !== "standing" && footing,
    locked > 0 && `locked for ${locked}D`,
    hesitating > 0 && `hesitates for ${plural(hesitating, "action", "actions")}`,
    stunned && "loses the next action",
    task && `${spoken(task.action)}: ${task.done} of ${task.cost} actions done`,
    condition(sheetOf(who)),
  ];
  return el(
    "p.standing",
    facts.filter(Boolean).map((fact, at) => [at > 0 && " · ", fact]),
  );
}

function script(stands, index, rows) {
  const sheet = sheetOf(stands.who);
  const { due, due_in_exchange: left, actions } = optionsOf(stands.who);
  const options = actions.map(({ action, cost }) => {
    const { name } = rows.find(({ key }) => key === action);
    return [action, cost > 1 ? `${name} (${cost} actions)` : name];
  });
  const usual = [stands.fighter.task?.action, "strike", "release", "load"].find((action) =>
    actions.some((each) => each.action === action),
  );

  function order(place) {
    const at = `/actions/#${index}-${place}`;
    const chosen = place
      ? pick(`${at}/action`, `Action ${place + 1}`, [[undefined, "None"], ...options])
      : preset(pick(`${at}/action`, "Action", options), usual ?? actions[0].action);
    const offered = (action) => actions.find((each) => each.action === action);
    return el(
      "div.fields",
      depending(chosen, (action) => action && details(sheet, offered(action), at)),
    );
  }

  return side(
    sheet.name,
    standing(stands),
    actions.length > 0 && Array.from({ length: due }, (_, place) => order(place)),
    el(
      "p.hint",
      `${actions.length ? "" : "No action in this volley. "}${plural(left, "action", "actions")} left in this exchange.`,
    ),
  );
}

function details(sheet, offered, at) {
  const { action, choices, dice } = offered;
  const field = CHOSEN[action];
  return [
    fixed(`${at}/who`, sheet.id),
    field &&
      pick(
        `${at}/${field}`,
        title(field),
        choices.map((name) => [name, name]),
      ),
    rolledWith(sheet, offered, at, (ability) => [
      dice !== null && split(at),
      aid(sheet, ability, { at, busy: sideIds() }),
    ]),
  ];
}

function preferences({ who }, index) {
  const [at, { name }] = [`/preferences/${index}`, sheetOf(who)];
  const hesitations = ["fall_prone", "run_screaming", "swoon"];
  return [
    fixed(`${at}/who`, who),
    choice(`${at}/exposes`, `${name} exposes`, "Torso", BODY_PARTS, "whole"),
    choice(`${at}/hesitation`, `If ${name} hesitates`, "Stand and drool", hesitations, "whole"),
  ];
}

export function position() {
  const state = now().conflict;
  function intent(stands, index) {
    const at = `/intents/${index}`;
    const intents = optionsOf(stands.who).intents.map((each) => [each, title(each)]);
    return side(
      sheetOf(stands.who).name,
      standing(stands),
      fixed(`${at}/who`, stands.who),
      depending(
        pick(`${at}/intent`, "Intent", intents, "whole"),
        (chosen) =>
          chosen === "vie" && flag(`${at}/pursues`, "Pursues a foe who disengages", "whole"),
      ),
    );
  }
  return {
    title: `Fight: position for exchange ${state.exchange}`,
    fields: [el("div.sides", state.sides.map(intent)), seedGroup()],
    action: "Settle position",
    operation: "conflicts/fight/position",
    more: { state },
  };
}
