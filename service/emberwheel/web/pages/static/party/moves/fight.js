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

const BODY_PARTS = ["head", "torso", "arm", "left_arm", "leg", "left_leg"];
/** The field that takes an action's `choices`. Melee actions keep to the weapon in hand. */
const CHOSEN = { draw: "weapon", cast: "spell", drop_spell: "spell" };

const mustPosition = ({ options }) => options.some((each) => each.must_position);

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
  if (mustPosition(state)) return { ...position(), after: breakOff() };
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
  const { weapon, stance, footing, locked, hesitating, running, apart, stunned, task } = fighter;
  const facts = [
    weapon ?? "Bare hands",
    now().conflict.advantage === who && el("b", "has the advantage"),
    stance !== "neutral" && `${stance} stance`,
    footing !== "standing" && footing,
    locked > 0 && `locked for ${locked}D`,
    hesitating > 0 &&
      `${running ? "runs screaming" : "hesitates"} for ${plural(hesitating, "action", "actions")}`,
    apart && "is pursued, out of reach",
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
  const { due, due_in_exchange: left, actions, later } = optionsOf(stands.who);
  const opening = actions.map(({ action }) => action);
  // The state describes only the actions that can open a volley. The table has the others.
  const offered = (action) => ({
    ...rows.find(({ key }) => key === action),
    ...{ action, abilities: [], choices: [] },
    ...actions.find((each) => each.action === action),
  });
  const option = ({ action, name, cost }) => [action, cost > 1 ? `${name} (${cost} actions)` : name];
  const usual = [stands.fighter.task?.action, "strike", "release", "load"].find((action) =>
    opening.includes(action),
  );

  function order(place) {
    const at = `/actions/#${index}-${place}`;
    const options = (place ? later : opening).map(offered).map(option);
    const chosen = place
      ? pick(`${at}/action`, `Action ${place + 1}`, [[undefined, "None"], ...options])
      : preset(pick(`${at}/action`, "Action", options), usual ?? opening[0]);
    return el(
      "div.fields",
      depending(chosen, (action) => action && details(sheet, offered(action), at, place > 0)),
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

function details(sheet, offered, at, isLater) {
  const { action, abilities, choices, splits, hits, with_weapon: withWeapon } = offered;
  const field = CHOSEN[action];
  const roll = (ability) => [
    splits && split(at),
    hits && choice(`${at}/location`, "Moves the hit to", "Where it falls", BODY_PARTS, "whole"),
    aid(sheet, ability, { at, busy: sideIds() }),
  ];
  return [
    fixed(`${at}/who`, sheet.id),
    choices.length > 0 &&
      pick(
        `${at}/${field}`,
        title(field),
        choices.map((name) => [name, name]),
      ),
    // An earlier action may change the weapon, so a later one leaves its skill to the server.
    abilities.length
      ? rolledWith(sheet, offered, at, roll, isLater && "The usual")
      : withWeapon && roll(),
  ];
}

function preferences({ who }, index) {
  const [at, { name }] = [`/preferences/${index}`, sheetOf(who)];
  const others = BODY_PARTS.filter((part) => part !== "torso");
  const hesitations = ["fall_prone", "run_screaming", "swoon"];
  return [
    fixed(`${at}/who`, who),
    choice(`${at}/exposes`, `${name} exposes`, "Torso", others, "whole"),
    choice(`${at}/hesitation`, `If ${name} hesitates`, "Stand and drool", hesitations, "whole"),
  ];
}

export function position() {
  const state = now().conflict;
  function intent(stands, index) {
    const at = `/intents/${index}`;
    const { intents } = optionsOf(stands.who);
    const { stance } = stands.fighter;
    const hasChoice = intents.length > 1;
    const options = intents.map((each) => [each, title(each)]);
    return side(
      sheetOf(stands.who).name,
      standing(stands),
      fixed(`${at}/who`, stands.who),
      depending(
        pick(`${at}/intent`, "Intent", options, "whole"),
        (chosen) =>
          hasChoice &&
          chosen === "vie" &&
          flag(`${at}/pursues`, "Pursues a foe who disengages", "whole"),
      ),
      stance !== "neutral" && flag(`${at}/stance_dice`, "Adds the stance's dice", "whole"),
      !hasChoice && el("p.hint", "No choice, while hesitating."),
    );
  }
  return {
    title: `Fight: position for exchange ${state.exchange}`,
    hint: [
      mustPosition(state) && "Someone is getting away, so this comes before the next volley. ",
      "A fighter who disengages ends the Fight, unless the other pursues.",
    ],
    fields: [el("div.sides", state.sides.map(intent)), seedGroup()],
    action: "Settle position",
    operation: "conflicts/fight/position",
    more: { state },
  };
}
