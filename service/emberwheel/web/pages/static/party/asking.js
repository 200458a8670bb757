// Turns a move into its form. A move's module says what to ask, and what to call with the answers:
//   title, hint, fields, action  the form
//   operation, more              the call, and what it takes beside the form's fields
//   submit                       in place of those, for a move that is no moment of play
//   after                        what stands below the form's button
//   repeats                      whether its result offers to set up another
//   odds                         `{ask, draw}`, for odds that follow the form

import { el } from "../common/dom.js";
import { RequestForm } from "../playground/form.js";
import { liveCard } from "../playground/live.js";
import { cast, dropSpell } from "./moves/casting.js";
import { duel, duelVolley } from "./moves/duel.js";
import { fight, fightVolley, position } from "./moves/fight.js";
import { npc } from "./moves/npc.js";
import { root } from "./moves/root.js";
import { strike } from "./moves/strike.js";
import { test } from "./moves/test.js";
import { endScene, endSession, rest } from "./moves/time.js";
import { grit, hurt, nameLoss, shrug, treat } from "./moves/wounds.js";
import { play } from "./playing.js";
import { fromRows } from "./rows.js";
import { sheetOf } from "./store.js";

const MOVES = {
  ...{ test, strike, cast, dropSpell, hurt, treat, shrug, grit, nameLoss },
  ...{ rest, endScene, endSession, npc, root },
  ...{ duel, duelVolley, fight, fightVolley, position },
};

/** `closer` is the button that puts the form away, if it can be put away. */
export async function formFor(label, { move, snapshot }, closer) {
  const asked = await MOVES[move.kind](move, sheetOf(move.who));
  const { title, hint, fields, action, operation, more, repeats, odds } = asked;
  const again = () => (repeats ? { move, snapshot: form.snapshot() } : undefined);
  const submit = asked.submit ?? ((request) => play(operation, { ...more, ...request }, again()));
  const sending = (use) => fromRows(() => form.node, use);

  const head = el("div.head", el("h2", { tabindex: -1 }, title), closer);
  const form = new RequestForm({
    label,
    fields: [head, hint && el("p.hint", hint), fields],
    action,
    submit: sending(submit),
  });
  form.node.append(asked.after ?? "");
  if (snapshot) form.restore(snapshot);
  if (odds) {
    const live = liveCard(form, "Odds", sending(odds.ask), odds.draw);
    form.node.querySelector(".primary").before(live.node);
    await live.refresh();
  }
  return form;
}
