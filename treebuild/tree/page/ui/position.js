// What follows from the rows played, without a search.
import { findClash } from "./clash.js";
import { presentable } from "./wording.js";

/**
 * @typedef {import("../lib/game.js").Game} Game
 * @typedef {import("../lib/tree.js").Node} TreeNode
 * @typedef {object} Position
 * @property {"playing" | "won" | "lost" | "clash"} phase
 * @property {import("./clash.js").Clash | null} clash
 * @property {Map<string, number>} odds The words left, likeliest first.
 * @property {string[]} listed Those of them that are fit to show.
 * @property {boolean} offList No answer fits, so the words left are other accepted words.
 * @property {boolean} last Whether this is the last guess.
 * @property {string} lookup The move, if it needs no search.
 * @property {TreeNode | null} node The tree's node, if the move is the tree's.
 */

/** @param {Game} game @param {string[]} words */
function oddsOf(game, words) {
  const weighted = words.some((word) => game.weightOf.get(word));
  const weights = words.map((word) => (weighted ? (game.weightOf.get(word) ?? 0) : 1));
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  /** @type {[string, number][]} */
  const shares = words.map((word, i) => [word, (weights[i] ?? 0) / whole]);
  return new Map(shares.sort((a, b) => b[1] - a[1]));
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

/**
 * @param {import("./setup.js").Setup} setup
 * @param {import("./state.js").Board} board
 * @param {string} favourite The player's opener, or "".
 * @returns {Position}
 */
export function positionOf({ game, way }, { rows, refused, overtime }, favourite) {
  /** @param {string[]} words */
  const fit = (words) => game.fitting(words, rows).filter((word) => !refused.includes(word));
  const answers = fit(game.answers);
  const left = answers.length ? answers : fit(game.others);
  const odds = oddsOf(game, left);
  const listed = presentable(game, [...odds.keys()]);
  const clash = findClash(game, rows, left.length > 0);
  const won = rows.at(-1)?.[1] === "G".repeat(game.length);
  const lost = !overtime && game.limit > 0 && rows.length >= game.limit;
  const phase = clash ? "clash" : won ? "won" : lost ? "lost" : "playing";
  const last = rows.length + 1 === game.limit;

  /** @type {TreeNode | null} */
  let node = game === way.game ? way.root : null;
  for (const [word, colours] of rows) {
    node = (node?.guess === word && node.children.get(colours)) || null;
  }
  // A branch that counts on a refused word may no longer be the best.
  if (rows.length && refused.some((word) => node?.solved().includes(word))) node = null;

  let choices = [node?.guess];
  if (!rows.length) choices = [game.accepts(favourite) ? favourite : "", way.root.guess];
  const likeliest = listed[0] ?? "";
  if (last && odds.get(node?.guess ?? "") !== odds.get(likeliest)) choices = [likeliest];
  if (left.length === 1 && !game.neverLose) choices.push(likeliest);
  const lookup = (phase === "playing" && choices.find((w) => w && !refused.includes(w))) || "";
  if (node?.guess !== lookup) node = null;
  return { phase, clash, odds, listed, offList: !answers.length, last, lookup, node };
}
