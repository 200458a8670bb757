// One press is one call. While a roll or a spend is under way, no other can begin.

import { el } from "./dom.js";

// A double-click's second press may land on another button, drawn by the answer to its first.
const DOUBLE_CLICK_MS = 500;
let busy = false;
let pointedAt = -Infinity;
let settling;

addEventListener("pointerdown", () => (pointedAt = performance.now()), { capture: true });
addEventListener("keydown", keyPressed, { capture: true });

/** A key is no part of a double-click, so it need not wait for one to end. */
function keyPressed() {
  pointedAt = -Infinity;
  if (settling) hold(false);
}

/** Runs `action` unless another is under way. `pressed` is the button to show as working. */
export async function onePress(action, pressed) {
  if (busy) return;
  const settled = pointedAt + DOUBLE_CLICK_MS;
  hold(true);
  pressed?.setAttribute("aria-busy", "true");
  try {
    await action();
  } finally {
    pressed?.removeAttribute("aria-busy");
    const left = settled - performance.now();
    if (left > 0) settling = setTimeout(hold, left, false);
    else hold(false);
  }
}

/** A button that rolls or spends. Without an `action`, it submits its form. */
export function pressButton(classes, action, ...children) {
  function click(event) {
    if (busy || event.detail > 1) event.preventDefault();
    else if (action) onePress(action, node);
  }
  // Not `disabled`, which would take the keyboard's focus away.
  const attributes = { type: action ? "button" : "submit", "aria-disabled": String(busy), click };
  const node = el(`button.once${classes}`, attributes, children);
  buttons.add(new WeakRef(node));
  return node;
}

// Those on a panel that is not in view are kept up to date too.
const buttons = new Set();

function hold(held) {
  busy = held;
  clearTimeout(settling);
  settling = undefined;
  for (const each of buttons) {
    if (each.deref()) each.deref().setAttribute("aria-disabled", held);
    else buttons.delete(each);
  }
}
