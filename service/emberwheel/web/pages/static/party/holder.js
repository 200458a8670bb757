// A place for one form at a time. The form, and what is typed in it, outlive a reload.

import { button, el, newestOnly, show } from "../common/dom.js";
import { showProblem } from "../common/problems.js";
import { saved } from "../common/saved.js";
import { formFor } from "./asking.js";
import { now } from "./store.js";

/** A form is good only for the party that it was asked of. */
const standing = () =>
  JSON.stringify([now().sheets.map(({ id, revision }) => [id, revision]), now().conflict]);

/** `label` names the forms that it holds. */
export function formHolder(label) {
  const node = el("div.stack.holder");
  const kept = saved(`party:${label}`);
  let earlier = kept.read();
  const newest = newestOnly(async (asking, closer) => asking && formFor(label, asking, closer));

  /** `asking` is a move, and perhaps a snapshot of its form. `closer` is a button for its corner. */
  async function ask(asking, closer) {
    const keep = (snapshot) => kept.write({ move: asking.move, snapshot, of: standing() });
    keep(asking.snapshot);
    node.inert = true; // What it holds is out of date, until the new form has all that it needs.
    try {
      const form = await newest(asking, closer);
      form.node.addEventListener("input", () => keep(form.snapshot()));
      show(node, form.node);
    } catch (problem) {
      const error = showProblem(el("p.error", { role: "alert" }), problem);
      const retry = button("", () => ask(asking, closer), "Try again");
      show(node, el("div.card", error, el("div.row", retry, closer)));
    }
    node.inert = false;
  }

  return {
    node,
    ask,
    /** Shows something else. A form that is still on its way is not wanted. */
    show(...content) {
      newest(null);
      kept.write(null);
      show(node, content).inert = false;
    },
    /** What it was asking before the reload, if that still applies. It is given once. */
    resume() {
      const asking = earlier?.of === standing() ? earlier : null;
      earlier = null;
      return asking;
    },
  };
}
