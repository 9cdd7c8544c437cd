// What follows from the rows played, without a search.
import { presentable } from "./wording.js";

/**
 * @typedef {import("../lib/game.js").Game} Game
 * @typedef {import("../lib/tree.js").Node} TreeNode
 * @typedef {object} Position
 * @property {"playing" | "won" | "lost" | "clash"} phase
 * @property {import("../lib/umpire.js").Clash | null} clash
 * @property {Map<string, number>} odds The words left, likeliest first.
 * @property {string[]} listed Those of them that are fit to show.
 * @property {boolean} offList No answer fits, so the words left are other accepted words.
 * @property {boolean} last Whether this is the last guess.
 * @property {string} lookup The move, if it needs no search.
 * @property {TreeNode | null} node The tree's node, if the move is the tree's.
 */

/**
 * Without the core, the words left follow from feedback alone, and a clash goes unexplained.
 * @param {Game} game @param {import("./state.js").Board} board
 * @returns {import("../lib/umpire.js").Look}
 */
function byFeedback(game, { rows, refused }) {
  const fits = (/** @type {string} */ word) =>
    !refused.includes(word) &&
    rows.every(([guess, colours]) => game.feedback(guess, word) === colours);
  const answers = game.answers.filter(fits);
  const candidates = answers.length ? answers : game.words.filter(fits);
  const weighted = answers.some((word) => game.weightOf.get(word));
  const weights = candidates.map((word) => (weighted ? (game.weightOf.get(word) ?? 0) : 1));
  const stuck = !candidates.length && !fits(rows.at(-1)?.[0] ?? "");
  return {
    candidates,
    weights,
    clash: stuck ? { kind: "no word", rows: [...rows.keys()], fixes: [] } : null,
  };
}

/**
 * The mean number of guesses that the tree takes from a node.
 * @param {TreeNode} node
 * @param {Map<string, number>} odds
 * @returns {number}
 */
export function treeMean(node, odds, depth = 1) {
  let mean = node.wins ? depth * (odds.get(node.guess) ?? 0) : 0;
  for (const child of node.children.values()) mean += treeMean(child, odds, depth + 1);
  return mean;
}

/** @param {import("./app.js").App} app @returns {Position} */
export function positionOf({ setup: { game, way, waiting }, board, settings, umpire }) {
  const { rows, refused, overtime } = board;
  const { candidates, weights, clash } = umpire?.look(game, board) ?? byFeedback(game, board);
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  /** @type {[string, number][]} */
  const shares = candidates.map((word, i) => [word, weights[i] / whole]);
  const odds = new Map(shares.sort((a, b) => b[1] - a[1]));
  const won = rows.at(-1)?.[1] === "G".repeat(game.length);
  const lost = !overtime && game.limit > 0 && rows.length >= game.limit;
  const phase = clash ? "clash" : won ? "won" : lost ? "lost" : "playing";

  /** @type {TreeNode | null} */
  let node = game === way.game && !waiting ? way.root : null;
  for (const [word, colours] of rows) {
    node = (node?.guess === word && node.children.get(colours)) || null;
  }
  const opener = game.accepts(settings.opener) ? settings.opener : way.root.guess;
  const lookup =
    (phase === "playing" && !refused.length && (rows.length ? node?.guess : opener)) || "";
  return {
    phase,
    clash,
    odds,
    listed: presentable(game, [...odds.keys()]),
    offList: !game.weightOf.has(candidates[0]),
    last: rows.length + 1 === game.limit,
    lookup,
    node: node?.guess === lookup ? node : null,
  };
}
