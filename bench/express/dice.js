// What both peers share: a pool of dice from rpg-dice-roller, served by Express.
import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import express from "express";

export function test({ ability, obstacle, forks, helpers, wounds }) {
  const dice = Number(ability.slice(1)) + forks.length + 2 * helpers.length - wounds.light;
  const roll = new DiceRoll(`${Math.max(dice, 1)}d6>=4`);
  return {
    passed: roll.total >= obstacle,
    successes: roll.total,
    faces: roll.rolls[0].rolls.map((die) => die.value),
    summary: roll.output,
  };
}

export const app = express();
app.disable("etag");
app.disable("x-powered-by");
app.use(express.json());
