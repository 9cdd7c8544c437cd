// What follows from the rows played, without a search.
import { byFeedback, readOff } from "../lib/lookup.js";
import { presentable } from "./wording.js";

/**
 * @typedef {import("../lib/tree.js").Node} TreeNode
 * @typedef {object} Position
 * @property {"playing" | "won" | "lost" | "clash"} phase
 * @property {import("../lib/sync_core.js").Clash | null} clash
 * @property {Map<string, number>} odds The words left, likeliest first.
 * @property {string[]} listed Those of them that are fit to show.
 * @property {string[]} others The accepted words that fit besides those.
 * @property {boolean} offList No answer fits, so the words left are other accepted words.
 * @property {boolean} last Whether this is the last guess.
 * @property {string} lookup The move, if it needs no search.
 * @property {TreeNode | null} node The tree's node, if the move is the tree's.
 * @property {import("../lib/solver.js").Move | undefined} move That move, unless it breaks the promise.
 */

/** @param {import("./app.js").App} app @returns {Position} */
export function positionOf({ setup: { game, tree, waiting }, board, settings, core }) {
  const { rows, refused, overtime } = board;
  const { candidates, weights, others, clash } = core?.look(game, board) ?? byFeedback(game, board);
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  /** @type {[string, number][]} */
  const shares = candidates.map((word, i) => [word, weights[i] / whole]);
  const odds = new Map(shares.sort((a, b) => b[1] - a[1]));
  const won = rows.at(-1)?.[1] === "G".repeat(game.length);
  const lost = !overtime && game.limit > 0 && rows.length >= game.limit;
  const phase = clash ? "clash" : won ? "won" : lost ? "lost" : "playing";

  /** @type {TreeNode | null} */
  let node = game === tree.game && !waiting ? tree.root : null;
  for (const [word, colours] of rows) {
    node = (node?.guess === word && node.children.get(colours)) || null;
  }
  const opener = game.accepts(settings.opener) ? settings.opener : tree.root.guess;
  const lookup =
    (phase === "playing" && !refused.length && (rows.length ? node?.guess : opener)) || "";
  if (node?.guess !== lookup) node = null;
  return {
    phase,
    clash,
    odds,
    others,
    listed: presentable(game, [...odds.keys()]),
    offList: !game.weightOf.has(candidates[0]),
    last: rows.length + 1 === game.limit,
    lookup,
    node,
    move: node ? readOff(game, node, odds, rows.length) : undefined,
  };
}
