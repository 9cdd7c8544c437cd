// The best next guesses, as treebuild/analysis/advice.py reports them.
import { byCodePoint } from "../lib/game.js";
import { compare, NO_CAP, NO_TREE } from "./engine.js";

/**
 * @typedef {object} Suggestion Totals count from this guess on.
 * @property {string} guess
 * @property {number | null} total
 * @property {number | null} mean
 * @property {number | null} worst
 * @property {boolean} is_candidate
 * @property {number} place
 * @property {null} score
 * @property {number | null} missed
 * @property {number | null} chance_of_losing
 */

/**
 * @typedef {object} Advice
 * @property {string[]} candidates
 * @property {Suggestion[]} guesses
 * @property {Record<string, number>} letters
 * @property {boolean} off_list
 * @property {boolean} within_cap
 * @property {boolean} finished
 * @property {string[]} slurs
 * @property {Suggestion | null} safest
 * @property {boolean} never_lose
 */

/**
 * @typedef {object} Question
 * @property {import("../lib/game.js").Row[]} rows
 * @property {number} top
 * @property {string[]} refused
 * @property {string | null} prefer
 */

/**
 * @param {import("../lib/game.js").Game} game
 * @param {Question} question
 * @param {import("./engine.js").Start} start
 * @returns {Advice}
 */
export function advise(game, { rows, top, refused, prefer }, start) {
  const won = rows.findIndex(([, colours]) => !/[BY]/.test(colours));
  if (won >= 0 && won + 1 < rows.length)
    throw new Error(`the game is over: ${rows[won][0]} won it`);
  const rest = game.after(rows, refused);
  if (!rest) throw new Error("no word fits that feedback");
  /** @type {Advice} */
  const over = {
    candidates: rest.answers,
    guesses: [],
    letters: {},
    off_list: !game.weightOf.has(rest.answers[0]),
    within_cap: true,
    finished: true,
    slurs: [],
    safest: null,
    never_lose: false,
  };
  if (won >= 0) return over;

  const engine = start(rest);
  const at = engine.start;
  let { ranked, promiseKept, withinCap } = engine.advise(at, top);
  if (prefer && engine.numbers.has(prefer)) {
    const [own] = engine.advise(at, 1, [prefer]).ranked;
    if (own && !compare(own.score, ranked[0].score))
      ranked = [own, ...ranked.filter((row) => row.word !== prefer)].slice(0, top);
  }
  /** @type {import("./engine.js").Ranked[]} */
  const risks = [];
  if (!withinCap && rest.objective !== "wins") {
    const counting = { ...at, left: NO_CAP, within: at.left, worstFirst: false };
    risks.push(...engine.advise(counting, 1).ranked);
    const others = ranked.map((row) => row.word).filter((word) => word !== risks[0].word);
    risks.push(...engine.rank(counting, others));
  }
  withinCap &&= !(game.limit && game.limit <= rows.length);

  /** @type {(row: import("./engine.js").Ranked, place: number) => Suggestion} */
  const suggestion = ({ word, score: { first, total }, worst }, place) => {
    const known = total < NO_TREE;
    const wins = known && rest.objective === "wins";
    // Misses are losses where the cap has been lifted to count them.
    const lost = wins && !rest.maxGuesses ? first : risks.find((r) => r.word === word)?.score.first;
    return {
      guess: word,
      total: known ? rest.total(total) : null,
      mean: known ? total / rest.weight : null,
      worst: worst || null,
      is_candidate: rest.weightOf.has(word),
      place,
      score: null,
      missed: wins ? rest.total(first) : null,
      chance_of_losing: lost === undefined ? null : lost / rest.weight,
    };
  };
  const letters = new Map();
  for (const word of rest.answers)
    for (const tile of [...new Set(rest.tilesOf(word))].sort(byCodePoint))
      letters.set(tile, (letters.get(tile) ?? 0) + 1);
  return {
    ...over,
    guesses: ranked.map((row) =>
      suggestion(row, 1 + ranked.findIndex((other) => !compare(other.score, row.score))),
    ),
    letters: Object.fromEntries([...letters].sort((a, b) => b[1] - a[1])),
    within_cap: withinCap,
    slurs: rest.answers.filter((word) => rest.slurs.has(word)),
    safest: risks.length ? suggestion(risks[0], 1) : null,
    never_lose: rest.neverLose && promiseKept && withinCap,
  };
}
