// Grades a played game, as treebuild/analysis/review.py does. That file gives the reasons.
import { byCodePoint } from "../lib/game.js";
import { compare, NO_CAP, NO_TREE } from "./engine.js";

/**
 * @typedef {object} Graded `loss` and `luck` are in guesses; good luck is positive.
 * @property {string} guess
 * @property {string} feedback
 * @property {number} before
 * @property {number} left
 * @property {string} best
 * @property {number} loss
 * @property {number} luck
 * @property {boolean} risky
 * @property {boolean} estimated
 * @property {number | null} missed
 */

/**
 * @typedef {object} Review
 * @property {Graded[]} moves
 * @property {string} secret
 * @property {boolean} won
 * @property {boolean} off_list
 * @property {number} loss
 * @property {number} luck
 * @property {string[]} optimal_path
 * @property {string} opener_source
 * @property {boolean} finished
 */

/** @typedef {{words: string[], opener: string, stored: string[] | null}} Question */

const LARGE = 500;
const WIDTH = 3;

/** A position of the game, with the best that can be done from it. */
class Stop {
  /**
   * @param {import("./engine.js").Engine} engine
   * @param {boolean} rough
   */
  constructor(engine, rough) {
    const { start, game } = engine;
    const answers = { ...start, candidates: start.candidates.slice(0, game.answers.length) };
    this.engine = engine;
    this.width = rough ? WIDTH : 0;
    this.loosenings = [start, answers, { ...answers, left: NO_CAP }];
  }

  tightest(level = 0) {
    const fits = this.width
      ? null
      : this.loosenings.slice(level).find((at) => this.engine.fits(at));
    return fits ?? this.loosenings[2];
  }

  /** @param {number} level */
  mean(level) {
    return this.engine.total(this.tightest(level), this.width) / this.engine.game.weight;
  }

  /**
   * @param {string} guess
   * @param {string} best
   * @param {Stop | null} after
   */
  grade(guess, best, after) {
    const { engine, width } = this;
    let risky = false;
    for (let level = width ? 2 : 0; ; level++) {
      const [played, ideal] = [guess, best].map(
        (word) => engine.rank(this.loosenings[level], [word], width)[0].score,
      );
      if (played.total === NO_TREE && level < 2) {
        risky ||= ideal.total < NO_TREE;
        continue;
      }
      const { weight, objective } = engine.game;
      return {
        better: compare(played, ideal) < 0 && !risky,
        best: compare(played, ideal) <= 0 && !risky ? guess : best,
        loss: Math.max(played.total - ideal.total, 0) / weight,
        luck: played.total / weight - 1 - (after?.mean(level) ?? 0),
        risky,
        estimated: width > 0,
        missed: objective === "wins" ? engine.game.total(played.first) : null,
      };
    }
  }
}

/**
 * @param {import("../lib/game.js").Game} listed
 * @param {string[]} words
 */
function readGame(listed, words) {
  if (!words.length) throw new Error("give the guesses that were played, ending with the secret");
  const secret = words[words.length - 1];
  const guesses = words.slice(0, -1);
  if (guesses.slice(0, -1).includes(secret))
    throw new Error(
      `${secret} is the secret, so the game ended at guess ${words.indexOf(secret) + 1}`,
    );
  const won = guesses.includes(secret) || !(listed.limit && listed.limit <= guesses.length);
  if (won && !guesses.includes(secret)) guesses.push(secret);
  /** @type {import("../lib/game.js").Row[]} */
  const rows = guesses.map((guess) => [guess, listed.feedback(guess, secret)]);
  for (const [n, guess] of guesses.entries()) {
    const reason = listed.violation(guess, rows.slice(0, n));
    if (reason)
      throw new Error(`guess ${n + 1}, ${guess}, is illegal in ${listed.mode} mode: ${reason}`);
  }
  const unknown = [...new Set(words)].filter((word) => !listed.accepts(word));
  const game = listed.changed({
    others: [...listed.others, ...unknown].sort(byCodePoint),
    promised: [...listed.promised, ...unknown.filter((word) => word === secret)],
  });
  return { game, rows, secret, won };
}

/**
 * @param {import("../lib/game.js").Game} listed
 * @param {Question} question
 * @param {import("./engine.js").Start} start
 * @param {(done: number, total: number) => void} report
 * @returns {Review}
 */
export function review(listed, { words, opener, stored }, start, report) {
  const { game, rows, secret, won } = readGame(listed, words);
  const games = [game];
  for (let n = 1; n <= rows.length - +won; n++)
    games.push(/** @type {typeof game} */ (game.after(rows.slice(0, n))));
  const sizes = [...games.map((rest) => rest.answers.length), 1];
  const stop = (/** @type {number} */ number) => {
    const rough = rows.some(
      ([guess], n) =>
        !listed.accepts(guess) && n <= number && sizes[Math.max(n + 1, number)] >= LARGE,
    );
    return new Stop(start(games[number]), rough);
  };

  /** @type {Graded[]} */
  const moves = [];
  let after = won ? null : stop(rows.length);
  let ownIsBest = false;
  for (const [number, [guess, feedback]] of [...rows.entries()].reverse()) {
    report(moves.length, rows.length);
    const here = stop(number);
    const best = number ? here.engine.bestGuess(here.tightest(), here.width) : opener;
    const { better, ...grade } = here.grade(guess, best, after);
    moves.unshift({ guess, feedback, before: sizes[number], left: sizes[number + 1], ...grade });
    after?.engine.close();
    [after, ownIsBest] = [here, better];
  }

  const { engine } = /** @type {Stop} */ (after);
  const fallback = game.weightOf.has(secret) && !game.neverLose ? [] : game.others;
  let path = (!ownIsBest && stored) || [];
  for (const at of [engine.start, { ...engine.start, left: NO_CAP }])
    if (!path.length) path = engine.path(at, ownIsBest ? rows[0][0] : opener, fallback, secret);
  return {
    moves,
    secret,
    won,
    off_list: !game.weightOf.has(secret),
    loss: moves.reduce((sum, move) => sum + move.loss, 0),
    luck: moves.reduce((sum, move) => sum + move.luck, 0),
    optimal_path: path,
    opener_source: `${ownIsBest ? "your own opener, which beats the one from " : ""}the tree in use`,
    finished: true,
  };
}
