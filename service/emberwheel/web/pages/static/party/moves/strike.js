// One blow or one shot, outside a Fight.

import { title } from "../../common/words.js";
import { choice, depending, fixed, number, pick, unless } from "../../playground/fields.js";
import { rowsOf } from "../reference.js";
import { aid, othersThan, peopleOptions, seedGroup } from "./aid.js";
import { needsCompany } from "./npc.js";

export const location = () =>
  choice("/location", "Where it lands", "Torso", ["head", "arm", "leg"]);

export async function strike({ who, weapon }, sheet) {
  const others = othersThan(who);
  if (!others.length) return needsCompany("An attack needs a target.");
  const carried = sheet.weapons.find(({ name }) => name === weapon);
  const missiles = await rowsOf("missile_weapons");
  const shoots = carried?.missile || missiles.some(({ key }) => key === carried?.weapon);
  const obstacle = unless(number("/obstacle", "Obstacle", "half"), "The usual");
  const defenses = [[undefined, "None"], ...["avoid", "block"].map((each) => [each, title(each)])];
  return {
    title: carried ? `${sheet.name} attacks with ${weapon}` : `${sheet.name} throws a punch`,
    hint: "One call rolls the attack, the defense, the armor and Steel, as far as each is needed.",
    fields: [
      [fixed("/who", who), fixed("/weapon", weapon)],
      pick("/target", "Target", peopleOptions(others)),
      location(),
      shoots
        ? [choice("/range", "Range", "Optimal", ["too_close", "extreme"]), obstacle]
        : depending(pick("/defense", "Defense", defenses), (defense) => !defense && obstacle),
      aid(sheet, carried?.skill),
      seedGroup(),
    ],
    action: shoots ? "Shoot" : "Strike",
    operation: "play/attack",
    repeats: true,
  };
}
