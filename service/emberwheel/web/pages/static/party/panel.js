// The Party panel: who is here, what is happening, and one sheet at a time.

import { button, el, reveal, show } from "../common/dom.js";
import { pressButton } from "../common/press.js";
import { admit, door, refusals, toggleDoor } from "./door.js";
import { condition } from "./health.js";
import { disband } from "./joining.js";
import { opener } from "./opening.js";
import { sheetCard } from "./sheet.js";
import { openMove, rememberMove, revealStage, showResult, stage } from "./stage.js";
import { canUndo, isKept, now, onChange, sheetOf, start, undo } from "./store.js";
import { saved } from "../common/saved.js";

const viewed = saved("party-sheet");
const roster = el("div.row.roster", { role: "group", "aria-label": "Characters" });
const moves = el("div.row.moves", { role: "group", "aria-label": "The whole party" });
const status = el("p.hint", { role: "status" });
const unkept = el("p.notice.bad", "This browser will not keep the party, so download the sheets.");
const shown = el("div.stack");
const table = el("div.panel.party", stage, shown);
const node = el("div.stack", el("div.bar-of-party", roster, moves, status), unkept, refusals, door, table);

let who = viewed.read();
let undoing = false;

const adder = button(".quiet", () => (toggleDoor(), drawRoster()), "Add someone");
const undoer = pressButton(".quiet", takeBack, "Undo");

function takeBack() {
  const { summary } = now().last;
  undoing = true;
  undo();
  undoing = false;
  show(status, `Undone: ${summary}`);
  if (canUndo()) undoer.focus();
  else reveal(node.querySelector(".invitation:not([hidden]) h2") ?? adder);
}

function drawRoster() {
  const chip = (sheet) => {
    const hurt = condition(sheet) && [" ", el("span.condition", condition(sheet))];
    const chosen = button(".character", () => choose(sheet.id), el("bdi", sheet.name), hurt);
    chosen.setAttribute("aria-pressed", sheet.id === who);
    return chosen;
  };
  const { sheets } = now();
  const focused = document.activeElement === adder && door.hidden;
  adder.setAttribute("aria-expanded", !door.hidden);
  show(roster, sheets.map(chip), sheets.length > 0 && adder);
  if (focused) adder.focus();
}

function drawMoves() {
  const { sheets, conflict } = now();
  const move = (kind, words) => opener({ kind }, ".quiet", words);
  const between = [
    [move("duel", "Duel of Wits"), move("fight", "Fight"), move("rest", "Rest")],
    [move("endScene", "End the scene"), move("endSession", "End the session")],
  ];
  const goBack = async () => (await showResult(), reveal(stage.querySelector("form h2") ?? stage, "start"));
  const during = () => button(".quiet", goBack, `Go to the ${conflict.kind === "duel" ? "duel" : "Fight"}`);
  show(
    moves,
    sheets.length > 0 && [conflict ? during() : between, pressButton(".quiet", disband, "Disband")],
    canUndo() && undoer,
  );
}

function drawSheet() {
  who = (sheetOf(who) ?? now().sheets[0])?.id;
  viewed.write(who ?? null);
  show(shown, sheetOf(who) && sheetCard(sheetOf(who)));
  drawRoster();
}

function choose(id) {
  who = id;
  drawSheet();
  roster.querySelector("[aria-pressed=true]").focus();
  // On a phone the sheet is below the stage.
  if (shown.offsetTop > stage.offsetTop) shown.scrollIntoView();
}

onChange(() => {
  const { last, sheets } = now();
  who = last?.checked?.[0].who ?? who;
  unkept.hidden = isKept();
  table.classList.toggle("deserted", !sheets.length);
  show(status);
  drawSheet();
  drawMoves();
  showResult();
  if (node.isConnected && !undoing) revealStage();
});

node.addEventListener("move", async ({ detail }) => {
  show(refusals);
  show(status);
  await openMove(detail);
  revealStage();
});

let started = false;

export const party = {
  node,
  drop: admit,
  open() {
    // Opened again, or with a new API key: what could not be asked for before may be had.
    if (started) return drawSheet();
    started = true;
    const reopen = rememberMove();
    undoing = true;
    start();
    undoing = false;
    reopen();
  },
};
