// Says that the page is waiting for the server, wherever it is scrolled to.

import { el, show } from "./dom.js";

const node = el("p.waiting", { role: "status" });
document.body.append(node);
let calls = 0;

export async function whileWaiting(call) {
  if (++calls === 1) show(node, "Waiting for the server…");
  try {
    return await call();
  } finally {
    if (--calls === 0) show(node);
  }
}
