// Builds elements. Strings only ever become text, so nothing that a caller wrote can be markup.

/** `el("p.hint", {role: "status"}, "Hello")`. A function among the attributes is a listener. */
export function el(selector, ...children) {
  const [name, ...classes] = selector.split(".");
  const node = document.createElement(name);
  if (classes.length) node.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key, value);
    else if (present(value)) node.setAttribute(key, value);
  }
  return show(node, children);
}

/** Replaces a node's children. Nulls and `false` are left out, and arrays are spread. */
export function show(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(present));
  return node;
}

export const button = (classes, click, ...children) =>
  el(`button${classes}`, { type: "button", click }, children);

const present = (value) => value !== null && value !== undefined && value !== false;

/** Wraps a slow call so that only the newest call's answer, or failure, is ever delivered. */
export function newestOnly(call) {
  let newest;
  return (...given) =>
    new Promise((resolve, reject) => {
      const mine = (newest = call(...given));
      mine.then(
        (value) => mine === newest && resolve(value),
        (error) => mine === newest && reject(error),
      );
    });
}

/** Brings a node on screen if it is not there, and gives it the focus if it can take it. */
export function reveal(node, block = "nearest") {
  const { top, bottom } = node.getBoundingClientRect();
  node.focus({ preventScroll: true });
  if (top < 0 || bottom > innerHeight) node.scrollIntoView({ block });
}

const PAUSE_MS = 180;

/** Runs `action` once the typing pauses. */
export function afterPause(action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, PAUSE_MS);
  };
}
