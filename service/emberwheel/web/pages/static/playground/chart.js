// The chance of passing each obstacle, as bars.

import { el } from "../common/dom.js";
import { percent } from "../common/words.js";

/** `current` is the obstacle to pick out. `better` is a second curve, drawn behind the first. */
export function chart(obstacles, current, better) {
  const columns = obstacles.map(({ obstacle, chance }, index) => {
    const top = better?.[index].chance ?? chance;
    const words = `Ob ${obstacle}: ${percent(chance)}${better ? `, or ${percent(top)} with artha` : ""}`;
    const drawn = el(
      "span",
      { "aria-hidden": "true" },
      el(
        "span.column",
        better && atHeight(top, el("span.bar.gain")),
        atHeight(chance, el("span.bar")),
        atHeight(top, el("span.figure", rough(top), el("span.unit", "%"))),
      ),
      el("span.unit", "Ob "),
      obstacle,
    );
    const column = obstacle === current ? "li.current" : "li";
    return el(column, { title: words }, el("span.unseen", words), drawn);
  });
  const label = "Chance of passing each obstacle";
  return keptInView(el("ol.chart", { tabindex: 0, "aria-label": label }, columns));
}

/** A chart with more bars than room scrolls, and starts with the marked bar in its middle. */
function keptInView(bars) {
  const marked = bars.querySelector(".current");
  const center = () =>
    (bars.scrollLeft = marked.offsetLeft + (marked.offsetWidth - bars.clientWidth) / 2);
  if (marked) new ResizeObserver(center).observe(bars);
  return bars;
}

function atHeight(chance, node) {
  node.style.setProperty("--chance", chance);
  return node;
}

function rough(chance) {
  if (chance > 0 && chance < 0.01) return "<1";
  return chance > 0.99 && chance < 1 ? ">99" : Math.round(chance * 100);
}
