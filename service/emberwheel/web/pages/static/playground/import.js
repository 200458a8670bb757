// Reads a character's file, picked or dropped anywhere on the page.

import { perform, Problem } from "../common/api.js";
import { button, el, newestOnly, show } from "../common/dom.js";
import { file } from "./fields.js";
import { share } from "./share.js";
import { spell } from "./spell.js";
import { test } from "./test.js";
import { spoken, title } from "./words.js";

/** `derive` is given the derive request that the file holds. */
export function importer(derive) {
  const field = file("Drop a Foundry VTT or Charred file on the page, or pick one");
  const [input, error] = field.querySelectorAll("input, .error");
  const card = el("section.card", { "aria-label": "Imported file" });
  const ask = newestOnly((chosen) => perform("characters/import", chosen));
  error.setAttribute("role", "alert");

  async function read(chosen) {
    location.hash = "#character";
    try {
      const call = await ask(chosen);
      show(error);
      show(card, report(call));
      derive(call.result.character);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      show(error, `${chosen.name}: ${problem.message}`);
    }
    input.value = ""; // So that picking the same file again reads it again.
  }

  input.addEventListener("change", () => input.files.length && read(input.files[0]));
  onFileDropped(read);
  return { picker: el("div.drop", field), card };
}

function onFileDropped(read) {
  for (const name of ["dragover", "dragleave", "drop"]) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.documentElement.classList.toggle("dragging", name === "dragover");
      if (name === "drop") read(event.dataTransfer.files[0]);
    });
  }
}

function report(call) {
  const { name, summary, differences, notes, abilities, spells, wounds, character } = call.result;
  const { incomplete_skills: skillGaps, incomplete_spells: spellGaps } = call.result;
  const section = (label, holder, items) =>
    items.length > 0 && [el("h3", label), el(holder, items)];
  const sorcery = abilities.find((each) => each.name.toLowerCase() === "sorcery")?.test.ability;
  const tax = abilities.find((each) => each.name.toLowerCase() === "forte")?.test.tax;

  const testButton = ({ name, test: request }) =>
    opener(
      "test",
      test,
      { ...request, obstacle: 3, wounds, label: name },
      `${name} ${request.ability}`,
    );
  const spellButton = (known) =>
    opener(
      "spell",
      spell,
      { sorcery, forte: character.forte, spell: known, wounds, tax },
      known.name,
    );
  const difference = ({ pointer, stored, derived }) => {
    const what = title(pointer.split("/").at(-1));
    return el("li", `${what}: the file has ${stored ?? "nothing"}, and the rules give ${derived}.`);
  };
  return [
    el("h2", name || "The file"),
    el("p.hint", summary),
    section("Where the file and the rules differ", "ul", differences.map(difference)),
    section("Test an ability", "div.row", abilities.map(testButton)),
    section("Cast a spell", "div.row", [...spells, ...spellGaps].map(spellButton)),
    section(
      "Skills with no rating",
      "ul",
      skillGaps.map((gap) => el("li", `${gap.name}: ${spoken(gap.reason)}`)),
    ),
    section(
      "Notes",
      "ul",
      notes.map((note) => el("li", note)),
    ),
    share(call),
  ];
}

function opener(name, panel, request, label) {
  const open = () => {
    panel.form.fill(request);
    location.hash = `#${name}`;
  };
  return button(".quiet", open, label);
}
