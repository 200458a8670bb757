// A form as a request: reads it, fills it in, and shows each error beside its field.

import { el, reveal, show } from "../common/dom.js";
import { onePress, pressButton } from "../common/press.js";
import { placeInWords, Problem, ruleLink, showProblem } from "../common/problems.js";
import { saved } from "../common/saved.js";

export class RequestForm {
  #refused;
  #kept;

  /** `submit` is given the request. What it throws is shown on the form. */
  constructor({ label, fields, action, submit }) {
    const button = action && pressButton(".primary", null, action);
    this.label = label;
    this.general = el("p.error", { role: "alert" });
    this.node = el(
      "form.card.stack",
      { novalidate: "", "aria-label": label },
      el("div.fields", fields),
      button,
      this.general,
    );
    const send = async () => {
      if (await this.attempt(submit)) this.node.dispatchEvent(new Event("accepted"));
      else reveal(this.node.querySelector("[aria-invalid]") ?? this.general, "center");
    };
    this.node.addEventListener("input", () => this.#changed());
    this.node.addEventListener("submit", (event) => {
      event.preventDefault();
      if (button) onePress(send, button);
      else send();
    });
  }

  /** Fills the form as it was before a reload, or else with `request`, and keeps it from now on. */
  start(request) {
    const kept = saved(`form:${this.label}`);
    this.fill(request);
    kept.restore((snapshot) => this.restore(snapshot));
    this.#kept = kept;
  }

  /** All that is in the form, as a string: even what would not make a request. */
  snapshot() {
    const lists = listsOf(this.node).map((list) => list.querySelectorAll(".entry").length);
    const controls = controlsOf(this.node).map((control) => [idOf(control), stateOf(control)]);
    return JSON.stringify({ lists, controls: Object.fromEntries(controls) });
  }

  restore(snapshot) {
    const { lists, controls } = JSON.parse(snapshot);
    listsOf(this.node).forEach((list, index) => list.resize(lists[index] ?? 0));
    // A choice may draw the controls that follow it, so they are looked up afresh each time.
    for (let at = 0, control; (control = controlsOf(this.node)[at]); at++) {
      control[control.type === "checkbox" ? "checked" : "value"] = controls[idOf(control)] ?? "";
      if (control.type !== "select-one") continue;
      control.selectedIndex = Math.max(control.selectedIndex, 0);
      control.dispatchEvent(new Event("input"));
    }
    this.#changed();
  }

  /** Runs `use` on the request, and says whether it went through. */
  async attempt(use) {
    let request;
    try {
      await use((request = this.#read()));
      // Odds that come late must not wipe out the reason why the same request could not be rolled.
      const { by = use, sent } = this.#refused ?? {};
      if (by === use || sent !== JSON.stringify(request)) this.clear();
      return true;
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      this.#blame(problem);
      this.#refused = { by: use, sent: JSON.stringify(request) };
      return false;
    }
  }

  fill(request) {
    for (const list of listsOf(this.node)) {
      list.resize(valueAt(request, list.dataset.pointer)?.length ?? 0);
    }
    for (const control of controlsOf(this.node)) write(control, valueAt(request, control.name));
    this.clear();
    this.#changed();
  }

  #read() {
    const request = {};
    for (const control of controlsOf(this.node)) {
      if (control.validity.badInput) {
        throw new Problem({ errors: [{ pointer: control.name, detail: "Enter a whole number." }] });
      }
      const detail = control.fault?.(control.value);
      if (detail) throw new Problem({ errors: [{ pointer: control.name, detail }] });
      const value = read(control);
      if (value === undefined) continue;
      const earlier = isMember(control) ? (valueAt(request, control.name) ?? []) : null;
      place(request, control.name, earlier ? [...earlier, value] : value);
    }
    // A blank entry before a filled one is sent empty, so that pointers still match the form.
    return JSON.parse(JSON.stringify(request, (_, value) => value ?? {}));
  }

  /** Takes every error away. */
  clear() {
    this.#refused = undefined;
    for (const error of this.node.querySelectorAll(".error")) show(error);
    for (const control of controlsOf(this.node)) control.removeAttribute("aria-invalid");
  }

  #blame(problem) {
    this.clear();
    const places = [...this.node.querySelectorAll("[data-pointer]")];
    const unplaced = problem.errors.length ? [] : [problem.message];
    for (const { pointer, detail } of problem.errors) {
      const place = nearest(places, pointer);
      if (!place) {
        unplaced.push([placeInWords(pointer), detail].filter(Boolean).join(": "));
        continue;
      }
      const control = place.matches(".slot") ? controlsOf(place)[0] : null;
      const label = control ? `${control.labels[0].textContent}: ` : "";
      place.querySelector(":scope > .error").append(el("span", label, detail, ruleLink(problem), " "));
      control?.setAttribute("aria-invalid", "true");
      place.closest("details")?.setAttribute("open", "");
    }
    const words = unplaced.length ? [unplaced.join(" "), ruleLink(problem)] : null;
    showProblem(this.general, problem, words ?? "Mend what is marked above.");
  }

  #changed() {
    this.#kept?.write(this.snapshot());
    // A folded group says how many of its fields are in use.
    for (const group of this.node.querySelectorAll(".group")) {
      const used = controlsOf(group).filter((each) => !each.hidden && read(each) !== undefined);
      const things = new Set(used.map((control) => control.closest(".entry") ?? control));
      show(group.querySelector(".count"), things.size ? `${things.size} set` : null);
    }
  }
}

const controlsOf = (node) => [...node.querySelectorAll("[name]")];
const listsOf = (node) => [...node.querySelectorAll("[data-list]")];
const idOf = (control) => (isMember(control) ? `${control.name}=${control.value}` : control.name);
const stateOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
const isMember = (control) => control.type === "checkbox" && control.hasAttribute("value");
const keysOf = (pointer) => pointer.split("/").slice(1);
const valueAt = (request, pointer) => keysOf(pointer).reduce((at, key) => at?.[key], request);

/** The field itself, or else whatever holds it, or else the first field within it. */
function nearest(places, pointer) {
  const holds = (outer, inner) => outer && `${inner}/`.startsWith(`${outer}/`);
  return (
    places.findLast((place) => holds(place.dataset.pointer, pointer)) ??
    places.find((place) => holds(pointer, place.dataset.pointer))
  );
}

function place(request, pointer, value) {
  const keys = keysOf(pointer);
  const step = (at, key, depth) => (at[key] ??= /^\d+$/.test(keys[depth + 1]) ? [] : {});
  keys.slice(0, -1).reduce(step, request)[keys.at(-1)] = value;
}

/** Undefined for a control that is left blank. */
function read(control) {
  const { type, value, checked, gives = true } = control;
  if (type === "output") return gives;
  if (type === "checkbox") return checked ? (isMember(control) ? value : gives) : undefined;
  if (!value.trim()) return undefined;
  if (type === "number") return Number(value);
  if (type === "textarea") return value.match(/[^\s,;]([^\n,;]*[^\s,;])?/g) ?? undefined;
  return type === "select-one" ? JSON.parse(value) : value;
}

function write(control, value) {
  if (control.type === "checkbox") {
    control.checked = Boolean(isMember(control) ? value?.includes(control.value) : value);
  } else if (control.type === "select-one") {
    control.value = value === undefined || value === null ? "" : JSON.stringify(value);
    control.selectedIndex = Math.max(control.selectedIndex, 0);
  } else {
    control.value = Array.isArray(value) ? value.join("\n") : value || "";
  }
}
