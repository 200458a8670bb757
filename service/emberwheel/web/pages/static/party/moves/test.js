// Tests an ability, with its odds beforehand.

import { perform } from "../../common/api.js";
import { el } from "../../common/dom.js";
import { advancement, percent } from "../../common/words.js";
import { fixed, flag, group, number, preset, unless } from "../../playground/fields.js";
import { working } from "../../playground/results.js";
import { share } from "../../playground/share.js";
import { isRated, isSkill } from "../abilities.js";
import { withSheets } from "../playing.js";
import { edge, forks, helpers, othersThan, seed, withRating } from "./aid.js";

const USUAL_OBSTACLE = 2;

export function test({ who, ability }, sheet) {
  const entry = sheet.abilities.find(({ name }) => name === ability);
  // Steel has a moment of its own, whose obstacle is on the sheet.
  const steel = entry.kind === "steel" && { obstacle: sheet.derived.hesitation };
  const obstacle = number("/obstacle", "Obstacle (successes needed)", "whole");
  unless(obstacle, "None: just see how well it goes");
  return {
    title: `${sheet.name} tests ${withRating(entry)}`,
    hint:
      !isRated(entry) && "This skill is not open yet, so its root is rolled, by Beginner's Luck.",
    fields: [
      [fixed("/who", who), fixed("/ability", ability)],
      !steel && preset(obstacle, USUAL_OBSTACLE),
      isSkill(entry) && isRated(entry) && forks(sheet, ability),
      helpers(othersThan(who)),
      group("Advantage, artha and seed", [
        edge(sheet),
        !steel && [flag("/carefully", "Carefully"), flag("/no_tools", "No tools")],
        seed(),
      ]),
    ],
    action: "Roll",
    operation: steel ? "play/steel" : "play/test",
    repeats: true,
    odds: {
      ask: ({ seed: _, ...request }) =>
        perform("play/preview", withSheets({ ...request, ...steel })),
      draw: odds,
    },
  };
}

function odds(call) {
  const { odds: chance, pool, obstacle } = call.result;
  const graduated = call.request.obstacle === undefined;
  const dice = `${pool.rolled} ${pool.shade}${pool.open_ended ? " open-ended" : ""} ${pool.rolled === 1 ? "die" : "dice"}`;
  const facts = graduated
    ? dice
    : `${dice} at Ob ${obstacle.final} · ${advancement(call.result.advancement)}`;
  return [
    el("p", el("span.big", percent(chance.pass)), graduated ? " of any success" : " to pass"),
    el("meter", { value: chance.pass, "aria-hidden": "true" }),
    el("p.hint", facts),
    el("details.more", el("summary", "Behind the odds"), working(call.result), share(call)),
  ];
}
