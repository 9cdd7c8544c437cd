// A game loaded into the core: the counterpart of treebuild/search/engine.py.

/**
 * @typedef {{candidates: number[], left: number, within: number, worstFirst: boolean}} Position
 * @typedef {{first: number, total: number}} Score
 * @typedef {{word: string, score: Score, worst: number}} Ranked
 * @typedef {(game: import("../lib/game.js").Game) => Engine} Start
 */

export const NO_CAP = 255;
export const NO_TREE = 2 ** 60;
const MB = 2 ** 20;

// In the order of `Call` in csrc/web.cpp.
const [OPEN, CLOSE, FITS, SCORE, BEST_GUESS, ADVISE, RANK, COMPILE] = Array(8).keys();

/**
 * Negative if `a` is the better score, and 0 for a tie.
 * @param {Score} a
 * @param {Score} b
 */
export function compare(a, b) {
  return a.first - b.first || a.total - b.total;
}

export class Engine {
  /**
   * @param {import("./core.js").Core} core
   * @param {import("../lib/game.js").Game} game
   * @param {Map<string, number>} familiarity
   */
  constructor(core, game, familiarity) {
    const { words, answers } = game;
    this.core = core;
    this.game = game;
    this.numbers = new Map(words.map((word, number) => [word, number]));
    /** @type {Map<string, number>} */
    const alphabet = new Map();
    const letters = [];
    for (const word of words)
      for (const tile of game.tilesOf(word))
        letters.push(alphabet.get(tile) ?? alphabet.set(tile, alphabet.size).size - 1);
    // Memory here is not free until it is touched, and phones have little.
    const rows = Math.min(answers.length / 8, 2048) + 2 * game.length * alphabet.size;
    const table = rows * words.length * (game.length > 5 ? 2 : 1);
    const [handle] = core.call(
      OPEN,
      game.length,
      ["normal", "hard", "strict"].indexOf(game.mode),
      letters,
      [...game.weightOf.values()],
      words.map((word) => familiarity.get(word) ?? 0),
      this.numbered([...game.slurs].filter((word) => this.numbers.has(word))),
      Math.min(6 * table, table + 32 * MB),
      Math.min(2 * MB + 4 * answers.length ** 3, 64 * MB),
    );
    this.handle = handle;
    // Within a cap that is no later, every win counts.
    const counted = game.within && !(game.maxGuesses && game.maxGuesses <= game.within);
    /** @type {Position} */
    this.start = {
      candidates: [...answers.keys(), ...this.numbered(game.promised)],
      left: game.maxGuesses || NO_CAP,
      within: counted ? game.within : NO_CAP,
      worstFirst: game.objective === "worst",
    };
  }

  close() {
    this.core.call(CLOSE, this.handle);
  }

  /** @param {string[]} words */
  numbered(words) {
    return words.map((word) => /** @type {number} */ (this.numbers.get(word)));
  }

  /**
   * @param {number} call
   * @param {Position} at
   * @param {number} width Of a top-k search, or 0 for the exact one.
   * @param {(number | number[])[]} rest
   */
  ask(call, { candidates, left, within, worstFirst }, width, ...rest) {
    return this.core.call(call, this.handle, candidates, left, within, +worstFirst, width, ...rest);
  }

  /**
   * @param {number[]} flat
   * @returns {Ranked[]}
   */
  named(flat) {
    return Array.from({ length: flat.length / 4 }, (_, i) => {
      const [word, first, total, worst] = flat.slice(4 * i, 4 * i + 4);
      return { word: this.game.words[word], score: { first, total }, worst };
    });
  }

  /** @param {Position} at */
  fits(at) {
    return this.ask(FITS, at, 0)[0] === 1;
  }

  /**
   * @param {Position} at
   * @param {number} width
   */
  total(at, width) {
    return this.ask(SCORE, at, width)[0];
  }

  /**
   * @param {Position} at
   * @param {number} width
   */
  bestGuess(at, width) {
    return this.game.words[this.ask(BEST_GUESS, at, width)[0]];
  }

  /**
   * @param {Position} at
   * @param {number} top
   * @param {string[]} field
   */
  advise(at, top, field = []) {
    const [promiseKept, withinCap, ...flat] = this.ask(ADVISE, at, 0, top, this.numbered(field));
    return { promiseKept: promiseKept === 1, withinCap: withinCap === 1, ranked: this.named(flat) };
  }

  /**
   * @param {Position} at
   * @param {string[]} words
   */
  rank(at, words, width = 0) {
    return this.named(this.ask(RANK, at, width, this.numbered(words)));
  }

  /**
   * The guesses with which the best tree for `opener` finds `secret`. None if there is no tree.
   * @param {Position} at
   * @param {string} opener
   * @param {string[]} fallback
   * @param {string} secret
   */
  path(at, opener, fallback, secret) {
    const lists = [[opener], fallback, [secret]].map((words) => this.numbered(words));
    return this.ask(COMPILE, at, 0, ...lists).map((number) => this.game.words[number]);
  }
}
