// The card that shows a roll, and spends artha on it.

import { once, perform, Problem, send } from "../common/api.js";
import { button, el, newestOnly, show } from "../common/dom.js";
import { plainTray, tray } from "./dice.js";
import { heading, parts, working } from "./results.js";
import { share } from "./share.js";
import { advancement, artha, plural, title } from "./words.js";

const arthaTable = once(() => send("/v1/reference/artha"));

export function rollCard(invitation) {
  const node = el("section.card.empty", { "aria-label": "Roll" }, invitation);
  // A spend is offered without its price, rather than a roll lost, if the table cannot be had.
  const prices = () =>
    arthaTable().then(
      ({ rows }) => rows,
      () => [],
    );
  const ask = newestOnly((...call) => Promise.all([perform(...call), prices()]));

  async function roll(operation, request) {
    const [call, costs] = await ask(operation, request);
    const result = call.result.result ?? call.result; // Shorthand wraps what it rolled.
    const error = el("p.error", { role: "alert" });

    const spendButton = (spend, on) => {
      const click = () =>
        roll("receipts/continue", { receipt: result.audit.receipt, after: [spend], on }).catch(
          (problem) => {
            if (!(problem instanceof Problem)) throw problem;
            show(error, problem.message);
          },
        );
      const cost = artha(costs.find(({ key }) => key === spend) ?? {});
      return button(".spend", click, title(spend), cost && [" ", el("small", cost)]);
    };

    const verdict = el("h2.big", { tabindex: -1 }, headline(result));
    const spent = artha(result.spent ?? {});
    node.className = `card verdict ${{ true: "good", false: "bad" }[result.passed] ?? ""}`;
    show(
      node,
      el("div.headline", verdict, el("p", result.summary)),
      dice(result, spendButton),
      error,
      spent && el("p.hint", `Artha spent: ${spent}.`),
      working(result),
      share(call, result.audit),
    );
    verdict.focus({ preventScroll: true });
    node.scrollIntoView({ block: "nearest" });
  }

  return { node, roll };
}

function headline({ passed, winner, successes }) {
  if (passed !== undefined) return passed ? "Passed" : "Failed";
  if (winner) return winner === "tie" ? "A tie" : `${title(winner)} wins`;
  return plural(successes, "success", "successes");
}

/** Each pool with the spends that are still open to it, then any dice that belong to no pool. */
function dice(result, spendButton) {
  const pools = parts(result)
    .filter(({ part }) => Array.isArray(part.dice))
    .map((pool) => ({
      ...pool,
      on: ["tax", "opponent"].find((on) => on === pool.path[0]) ?? "pool",
    }));
  const loose = result.audit.draws.filter(
    ({ stream }) => !pools.some(({ on }) => stream.startsWith(on)),
  );
  return [
    pools.map(({ path, part, on }) =>
      el(
        "div",
        { role: "group", "aria-label": title(path.join(" ") || "dice") },
        heading(path),
        path.length > 0 && el("p", part.summary),
        tray(part.dice),
        el(
          "div.row",
          part.available_after.map((spend) => spendButton(spend, on)),
        ),
        part.advancement && el("p.hint", `${advancement(part.advancement)}.`),
      ),
    ),
    loose.map(({ stream, faces }) => [heading([stream]), plainTray(faces)]),
  ];
}
