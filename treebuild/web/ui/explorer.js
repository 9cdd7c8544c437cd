// Walks the stored tree one line at a time, so it never grows wider than the screen.
import { pathTo } from "../lib/tree.js";
import { button, byId, element, field, fill, onSubmit, panel } from "./dom.js";
import { chips, colourBlind, counted, said } from "./wording.js";

/** @typedef {import("../lib/tree.js").Node} TreeNode */

/** @param {import("./app.js").App} app */
export function mountExplorer(app) {
  /** @type {string[]} The colours that lead from the root to the node on show. */
  let path = [];
  let [drawn, { tree }] = ["", app.setup];

  /** @param {string[]} next */
  function go(next) {
    path = next;
    fill("found");
    draw();
    byId("branches").scrollTop = 0;
    /** @type {HTMLElement} */ (byId("trail").lastElementChild).focus();
  }

  /** @param {TreeNode} node */
  function size(node) {
    const words = [...node.solved().keys()];
    const answers = words.filter((word) => tree.game.weightOf.has(word)).length;
    const others = words.length - answers;
    const counts = [answers && counted(answers, "answer"), others && counted(others, "other")];
    return element("span", "hint", counts.filter(Boolean).join(", "));
  }

  function draw() {
    const { game, root } = tree;
    /** @param {TreeNode} node */
    const name = (node) => element("strong", "", said(game, node.guess));
    /** @type {TreeNode | undefined} */
    let node = root;
    const trail = [];
    for (let depth = 0; node; depth++) {
      const [colours, back] = [path[depth], () => go(path.slice(0, depth))];
      const face = colours ? chips(game, node.guess, colours) : name(node);
      trail.push(button("step", back, `${depth + 1}.`, face, size(node)));
      if (!colours) break;
      node = node.children.get(colours);
    }
    const guess = node?.guess ?? "";
    const branches = [...(node?.children ?? [])]
      .filter(([, child]) => child.children.size || !game.slurs.has(child.guess))
      .map(([colours, child]) => {
        const parts = [chips(game, guess, colours), name(child), size(child)];
        return button("step", () => go([...path, colours]), ...parts);
      });
    byId("trail").replaceChildren(...trail);
    byId("branches").replaceChildren(...branches);
  }

  onSubmit("find-form", () => {
    const { game } = tree;
    const word = game.spelling(field("find").value);
    const line = game.accepts(word) ? pathTo(tree, word) : null;
    path = line?.map((guess) => game.feedback(guess, word)) ?? [];
    draw();
    const miss = game.accepts(word)
      ? "is accepted, but its moves are only worked out when it comes up"
      : "is not in the word lists";
    const found = line ? `takes ${counted(path.length, "guess")}` : miss;
    fill("found", word && `${said(game, word)} ${found}.`);
  });

  const box = panel("explorer-panel");
  function render() {
    if (tree !== app.setup.tree) {
      [tree, path] = [app.setup.tree, []];
      fill("found");
    }
    const wanted = `${tree.name} ${colourBlind()}`;
    if (!box.open || drawn === wanted) return;
    drawn = wanted;
    draw();
  }
  box.addEventListener("toggle", render);
  return render;
}
