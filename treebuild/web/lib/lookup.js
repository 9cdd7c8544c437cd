// What a position says without the core: the words left, and the figures of a tree's move.
// treebuild/tree/lookup.py does the same. A test holds both to the core's `look` and `next`.

/** @typedef {import("./game.js").Game} Game */

/**
 * The words left follow from feedback alone, and a clash goes unexplained.
 * @param {Game} game @param {{rows: import("./game.js").Row[], refused: string[]}} position
 * @returns {import("./sync_core.js").Look}
 */
export function byFeedback(game, { rows, refused }) {
  const fits = (/** @type {string} */ word) =>
    !refused.includes(word) &&
    rows.every(([guess, colours]) => game.feedback(guess, word) === colours);
  const answers = game.answers.filter(fits);
  const candidates = answers.length ? answers : game.words.filter(fits);
  const weighted = answers.some((word) => game.weightOf.get(word));
  const weights = candidates.map((word) => (weighted ? (game.weightOf.get(word) ?? 0) : 1));
  const stuck = !candidates.length && !fits(rows.at(-1)?.[0] ?? "");
  const appeal = (/** @type {string} */ w) => (game.slurs.has(w) ? -1 : game.rules.familiarity(w));
  const others = answers.length ? game.rules.others.filter(fits) : [];
  return {
    candidates,
    weights,
    others: others.sort((a, b) => appeal(b) - appeal(a)),
    clash: stuck ? { kind: "no word", rows: [...rows.keys()], fixes: [] } : null,
  };
}

/**
 * The tree's move with its figures. If it breaks the promise, only the solver can say why.
 * @param {Game} game @param {import("./tree.js").Node} node @param {Map<string, number>} odds @param {number} played
 */
export function readOff(game, node, odds, played) {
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
