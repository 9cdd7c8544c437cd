// The stored tree, as lists that unfold in place, and the line to any word.
import { byId, element, field, fill, lines, on, panel } from "./dom.js";
import { chips, colourBlind, counted, said } from "./wording.js";

/** @typedef {import("../lib/tree.js").Node} TreeNode */

/** What follows each feedback to a node's guess. @param {import("../lib/game.js").Game} game @param {TreeNode} node @returns {HTMLElement[]} */
function branches(game, node) {
  /** @type {(at: TreeNode) => number} */
  const likely = ({ wins, guess, children }) =>
    [...children.values()].reduce((n, c) => n + likely(c), +(wins && game.weightOf.has(guess)));
  const decent = [...node.children].filter(([, c]) => c.children.size || !game.slurs.has(c.guess));
  return decent.map(([colours, child]) => {
    const size = element("span", "hint", likely(child) ? counted(likely(child), "word") : "rare");
    const line = [
      chips(game, node.guess, colours),
      element("b", "", said(game, child.guess)),
      size,
    ];
    if (!child.children.size) return element("div", "step", line);
    const made = element("details", "", element("summary", "step", line));
    made.addEventListener("toggle", () => made.append(...branches(game, child)), { once: true });
    return made;
  });
}

/** @param {import("./app.js").App} app */
export function mountExplorer(app) {
  on("find-form", "submit", () => {
    const { game, root } = app.setup.tree;
    const word = game.spelling(field("find").value);
    const steps = [];
    let node = game.accepts(word) ? root : undefined;
    for (; node; node = node.children.get(game.feedback(node.guess, word))) {
      steps.push(element("div", "step", chips(game, node.guess, game.feedback(node.guess, word))));
      if (node.guess === word) break;
    }
    const rare = "is rare, so its moves are only worked out when it comes up";
    const miss = game.accepts(word) ? rare : "is not in the word lists";
    const found = node ? `takes ${counted(steps.length, "guess")}` : miss;
    fill("found", lines(word && `${said(game, word)} ${found}.`), node && steps);
  });

  let drawn = "";
  function render() {
    const { name, game, root } = app.setup.tree;
    if (!panel("explorer-panel").open || drawn === `${name} ${colourBlind()}`) return;
    drawn = `${name} ${colourBlind()}`;
    fill("found");
    byId("branches").replaceChildren(...branches(game, root));
  }
  on("explorer-panel", "toggle", render);
  return render;
}
