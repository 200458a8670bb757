// A card that follows its form as it is edited.

import { afterPause, el, newestOnly, show } from "../common/dom.js";

/** `ask` turns the request into an answer, and `draw` turns that into the card's content. */
export function liveCard(form, label, ask, draw) {
  const node = el("section.card", { "aria-label": label });
  const newest = newestOnly(ask);

  async function redraw(request) {
    const answer = await newest(request);
    const unfolded = node.querySelector("details")?.open;
    show(node, draw(answer));
    if (unfolded) node.querySelector("details").open = true;
  }

  async function refresh() {
    node.inert = !(await form.attempt(redraw));
  }

  const refreshIfShown = () => form.node.isConnected && refresh();
  form.node.addEventListener("input", afterPause(refreshIfShown));
  // A roll that gets through shows that the server is back.
  form.node.addEventListener("accepted", () => node.inert && refreshIfShown());
  return { node, refresh, clear: () => show(node) };
}
