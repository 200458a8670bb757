// What a VTT author would write instead: a pool of dice, with no rules, checks or signature.
import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import express from "express";

const app = express();
app.disable("etag");
app.disable("x-powered-by");
app.use(express.json());

app.post("/", (request, response) => {
  const { ability, obstacle, forks, helpers, wounds } = request.body;
  const dice = Number(ability.slice(1)) + forks.length + 2 * helpers.length - wounds.light;
  const roll = new DiceRoll(`${dice}d6>=4`);
  response.json({
    passed: roll.total >= obstacle,
    successes: roll.total,
    faces: roll.rolls[0].rolls.map((die) => die.value),
    summary: roll.output,
  });
});

app.listen(Number(process.argv[2]), "127.0.0.1");
