// What is happening. It shows either the move being asked for, or the last result and then the
// conflict under way, so that a result never stands beside a form that did not make it.

import { button, el, newestOnly, reveal, show } from "../common/dom.js";
import { showProblem } from "../common/problems.js";
import { saved } from "../common/saved.js";
import { formFor } from "./asking.js";
import { openerOf } from "./opening.js";
import { outcome } from "./outcome.js";
import { now } from "./store.js";

export const stage = el("div.stack.stage");
const kept = saved("party-move");
const newestForm = newestOnly(async (...given) => given.length > 0 && formFor(...given));

/** A form that was kept across a reload is good only for the party that it was asked of. */
const standing = () =>
  JSON.stringify([now().sheets.map(({ id, revision }) => [id, revision]), now().conflict]);

/** Puts a form in a node, once whatever it needs has come. */
async function ask(holder, asking, closer) {
  const keep = (snapshot) => kept.write({ ...asking, snapshot, of: standing(), chosen: !!closer });
  keep(asking.snapshot);
  try {
    const form = await newestForm(asking, closer);
    form.node.addEventListener("input", () => keep(form.snapshot()));
    show(holder, form.node);
  } catch (problem) {
    const error = showProblem(el("p.error", { role: "alert" }), problem);
    const retry = button("", () => ask(holder, asking, closer), "Try again");
    show(holder, el("div.card", error, el("div.row", retry, closer)));
  }
}

/** Brings the top of the stage on screen, with as much below it as will fit. */
export function revealStage() {
  const top = stage.querySelector("h2, .error");
  if (!top) return;
  const tall = stage.firstChild.offsetHeight > innerHeight;
  reveal(stage.firstChild, tall ? "start" : "nearest");
  reveal(top);
}

export async function openMove(asking) {
  function close() {
    showResult();
    const back = openerOf(asking.move);
    if (back) reveal(back);
    else revealStage();
  }
  await ask(stage, asking, button(".quiet", close, "Close"));
}

export function showResult(snapshot) {
  const { last, conflict } = now();
  const next = conflict && el("div.stack");
  show(stage, last && outcome(last), next);
  if (conflict) return ask(next, { move: { kind: `${conflict.kind}Volley` }, snapshot });
  newestForm(); // A form that is still on its way is not wanted.
  kept.write(null);
}

/** Call before the party is first drawn. What it returns reopens the form that was open. */
export function rememberMove() {
  const { move, snapshot, of, chosen } = kept.read() ?? {};
  return () => {
    if (of === standing()) chosen ? openMove({ move, snapshot }) : showResult(snapshot);
  };
}
