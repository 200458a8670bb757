// Buttons that copy a call as curl or GraphQL, and a roll's verify link.

import { button, el, show } from "../common/dom.js";
import { showProblem } from "../common/problems.js";
import { addressOf } from "../common/root.js";
import { curl, graphql, needsVariables, variables } from "./snippets.js";

export function share(call, audit) {
  const status = el("p.hint", { role: "status" });
  const shown = el("pre", { hidden: "", tabindex: 0 });

  async function copy(what, write) {
    show(status, "One moment…");
    try {
      show(shown, await write()).hidden = false;
    } catch (problem) {
      shown.hidden = true;
      return showProblem(status, problem);
    }
    show(
      status,
      (await toClipboard(shown)) ? `Copied the ${what}.` : "Selected: copy it yourself.",
    );
  }

  const copier = (what, write) => button(".quiet", () => copy(what, write), `Copy ${what}`);
  const open = (href) => el("a", { href, target: "_blank" }, "Open the verify page");
  const proof = audit?.link
    ? [copier("verify link", () => audit.link), open(audit.link)]
    : audit && [copier("receipt", () => audit.receipt), open(addressOf("/v1/receipts"))];
  const buttons = [
    copier("curl", () => curl(call)),
    copier("GraphQL", () => graphql(call)),
    needsVariables(call) && copier("variables", () => variables(call)),
    proof,
  ];
  return el("div.share", el("div.row", buttons), status, shown);
}

async function toClipboard(node) {
  try {
    await navigator.clipboard.writeText(node.textContent);
    return true;
  } catch {
    // A page served over plain HTTP has no clipboard, except on localhost.
    getSelection().selectAllChildren(node);
    return document.execCommand("copy");
  }
}
