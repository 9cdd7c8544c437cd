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
 * @property {string[]} others The accepted words that fit besides those.
 * @property {boolean} offList No answer fits, so the words left are other accepted words.
 * @property {boolean} last Whether this is the last guess.
 * @property {string} lookup The move, if it needs no search.
 * @property {TreeNode | null} node The tree's node, if the move is the tree's.
 * @property {import("../lib/solver.js").Move | undefined} move That move, unless it breaks the promise.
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
    others: answers.length ? game.rules.others.filter(fits) : [],
    clash: stuck ? { kind: "no word", rows: [...rows.keys()], fixes: [] } : null,
  };
}

/**
 * The tree's move with its figures. If it breaks the promise, only the solver can say why.
 * @param {Game} game @param {TreeNode} node @param {Map<string, number>} odds @param {number} played
 */
function readOff(game, node, odds, played) {
  const kept = { guarantee: "kept", instead: null, why: null };
  const sums = { expected: 0, at_risk: 0, chance_of_losing: 0 };
  const move = { ...kept, ...sums, guess: node.guess, estimated: false };
  for (const [word, guesses] of node.solved()) {
    const share = odds.get(word) ?? 0;
    move.expected += share * guesses;
    if (!game.limit || played + guesses <= game.limit) continue;
    if (game.promises(word)) return undefined;
    move.at_risk++;
    move.chance_of_losing += share;
  }
  return move;
}

/** @param {import("./app.js").App} app @returns {Position} */
export function positionOf({ setup: { game, way, waiting }, board, settings, umpire }) {
  const { rows, refused, overtime } = board;
  const { candidates, weights, others, clash } =
    umpire?.look(game, board) ?? byFeedback(game, board);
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
