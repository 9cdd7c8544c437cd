// What follows from the rows played, without a search.
import { byFeedback } from "../lib/lookup.js";

/**
 * @typedef {import("../lib/sync_core.js").Look & {odds: Map<string, number>}} Left One board's
 *   words left. `odds` has the likeliest first.
 * @typedef {object} Position
 * @property {"playing" | "won" | "clash"} phase Play may go on after the last guess.
 * @property {{rows: import("../lib/game.js").Row[], refused: string[], boards?: number}} played As
 *   the core takes it: a board has no colours after the row that solved it.
 * @property {number[]} wonAt For each board, the row that solved it, or Infinity.
 * @property {Left[]} boards
 * @property {number} limit The guesses that the game allows, or 0.
 * @property {string} opener The first word that the player prefers.
 * @property {string} lookup The move, if it needs no search.
 */

/** @type {import("../lib/sync_core.js").Look} */
const NOTHING = { candidates: [], weights: [], others: [], clash: null };

/** @param {import("../lib/sync_core.js").Look} look @returns {Left} */
function withOdds(look) {
  const { candidates, weights } = look;
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  const order = [...candidates.keys()].sort((a, b) => weights[b] - weights[a]);
  const share = (n = 0) => (whole ? weights[n] / whole : 1 / order.length);
  return { ...look, odds: new Map(order.map((n) => [candidates[n], share(n)])) };
}

/** @param {import("./app.js").App} app @returns {Position} */
export function positionOf({ setup: { game, tree, waiting }, board, boards, state, core }) {
  const { refused } = board;
  const places = board.rows.map(([, colours]) => colours.split(","));
  const strips = Array.from({ length: boards }, (_, n) => places.map((row) => row[n]));
  const wonAt = strips.map((own) => (own.indexOf("G".repeat(game.length)) + 1 || Infinity) - 1);
  /** @type {import("../lib/game.js").Row[]} */
  const rows = board.rows
    .slice(0, Math.max(...wonAt) + 1)
    .map(([word], row) => [word, strips.map((own, n) => (row > wonAt[n] ? "" : own[row])).join()]);
  const played = { rows, refused, boards: boards > 1 ? boards : undefined };

  // The core is asked only once each row has its colours.
  let looks = strips.map((own, n) => {
    const row = own.slice(0, wonAt[n]).findIndex((colours) => !/^[BYG]/.test(colours));
    const kind = own[row] ? "unconfirmed" : "no colours";
    return row < 0 ? NOTHING : { ...NOTHING, clash: { kind, rows: [row], fixes: [] } };
  });
  let limit = boards > 1 ? 0 : game.limit;
  if (looks.every(({ clash }) => !clash)) {
    const several = boards > 1 && core?.ask(game, { ask: "look at boards" }, played);
    if (several) [looks, limit] = [several.boards, several.cap];
    else if (boards === 1)
      looks = [core?.ask(game, { ask: "look" }, played) ?? byFeedback(game, played)];
  }
  const clash = looks.some((look) => look.clash || look.problem);
  const phase = clash ? "clash" : wonAt.includes(Infinity) ? "playing" : "won";

  const followed = boards === 1 && game === tree.game && !waiting && !refused.length;
  let node = followed ? tree.root : undefined;
  for (const [word, row] of rows) node = node?.guess === word ? node.children.get(row) : undefined;
  const opener = game.accepts(state.opener) ? state.opener : tree.root.guess;
  const first = [opener, boards > 1 ? opener : tree.root.guess].find((w) => !refused.includes(w));
  const lookup = (phase === "playing" && (rows.length ? node?.guess : first)) || "";
  return { phase, played, wonAt, boards: looks.map(withOdds), limit, opener, lookup };
}
