// Finds the rows that contradict each other, and single tiles that would mend them.

/**
 * @typedef {import("../lib/game.js").Game} Game
 * @typedef {import("../lib/game.js").Row} Row
 * @typedef {{row: number, tile: number, colour: string, word: string}} Fix
 * @typedef {object} Clash
 * @property {"early win" | "no word" | "refused"} kind
 * @property {number[]} rows Rows that cannot all be right, none of them needlessly.
 * @property {Fix[]} fixes Those that fit the likeliest words come first.
 */

const MOST_FIXES = 4;

/** @param {Game} game @param {Row[]} rows @param {string[]} words */
function fixesFor(game, rows, words) {
  /** @type {Map<string, Fix>} */
  const fixes = new Map();
  /** @param {string} word */
  const weight = (word) => game.weightOf.get(word) ?? -1;
  for (const word of words
    .filter((w) => !game.slurs.has(w))
    .sort((a, b) => weight(b) - weight(a))) {
    /** @type {Fix[]} */
    const wrong = [];
    for (const [row, [guess, colours]] of rows.entries()) {
      if (wrong.length > 1) break;
      [...game.feedback(guess, word)].forEach((colour, tile) => {
        if (colour !== colours[tile]) wrong.push({ row, tile, colour, word });
      });
    }
    const [fix] = wrong;
    if (!fix || wrong.length > 1 || rows.slice(0, -1).some(([guess]) => guess === word)) continue;
    const key = `${fix.row} ${fix.tile} ${fix.colour}`;
    if (!fixes.has(key)) fixes.set(key, fix);
    if (fixes.size === MOST_FIXES) break;
  }
  return [...fixes.values()];
}

/**
 * @param {Game} game
 * @param {Row[]} rows
 * @param {boolean} anyLeft Whether a word that was not refused fits all the rows.
 * @returns {Clash | null}
 */
export function findClash(game, rows, anyLeft) {
  const win = rows.findIndex(([, colours]) => colours === "G".repeat(game.length));
  const secret = rows[win]?.[0];
  if (secret && win < rows.length - 1) return { kind: "early win", rows: [win], fixes: [] };
  // A win names the secret, which the lists may lack.
  const words = secret ? [secret] : game.words;
  if (anyLeft) return null;
  if (game.fitting(words, rows).length) {
    return secret ? null : { kind: "refused", rows: [], fixes: [] };
  }
  let needed = rows;
  for (const row of rows) {
    const others = needed.filter((other) => other !== row);
    if (row !== rows[win] && !game.fitting(words, others).length) needed = others;
  }
  const fixes = fixesFor(game, rows, secret ? [...words, ...game.words] : words);
  return { kind: "no word", rows: needed.map((row) => rows.indexOf(row)), fixes };
}
