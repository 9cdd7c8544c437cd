// The words left, without the core. treebuild/tree/lookup.py does the same, and a test holds both
// to the core's `look`.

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
