// The Physical Tolerances Grayscale, drawn as the track on a character sheet.

import { el } from "../common/dom.js";
import { title } from "../common/words.js";

const SHADES = ["B", "G", "W"];
const BOXES_IN_A_ROW = 16;

/** `wounds` lists the severity of each open wound, which is marked at its tolerance. */
export function track(ptgs, wounds = []) {
  const marks = new Map(Object.entries(ptgs).map(([severity, rating]) => [rating, severity]));
  let band = "unhurt";

  function box(shade, exponent) {
    const mark = marks.get(`${shade}${exponent}`);
    band = mark ?? band;
    const initials = mark && title(mark).slice(0, 2);
    const rating = el("span", exponent === 1 ? shade : el("span.unit", shade), exponent);
    const hurts = wounds.filter((each) => each === mark).map(() => el("i.hurt", "✕"));
    return el(`div.${band}${mark ? ".mark" : ""}`, el("b", initials), rating, hurts);
  }

  const rows = SHADES.slice(0, SHADES.indexOf(ptgs.mortal[0]) + 1).map((shade) => {
    const boxes = Array.from({ length: BOXES_IN_A_ROW }, (_, index) => box(shade, index + 1));
    return el("div.track", { "aria-hidden": "true" }, boxes);
  });
  const legend = Object.entries(ptgs).map(([severity, rating]) =>
    el(`li.${severity}`, `${title(severity)} `, el("b", rating)),
  );
  return [rows, el("ul.plain.tolerances", { "aria-label": "Tolerances" }, legend)];
}
