// A game's words and rules, as treebuild/game/ has them.

/** @typedef {[word: string, colours: string]} Row */

/**
 * @typedef {object} Rules All that makes a game, in a form that can be sent to a worker.
 * @property {string[]} answers Sorted.
 * @property {string[]} others The other accepted words, sorted.
 * @property {number[] | null} weights Whole numbers, in units of 10 ** exponent.
 * @property {number} exponent
 * @property {"normal" | "hard" | "strict"} mode
 * @property {number} maxGuesses 0 if there is no cap.
 * @property {"mean" | "worst" | "wins"} objective
 * @property {number} within 0 unless the objective is wins.
 * @property {boolean} neverLose
 * @property {string[] | null} promised The others that must keep to the cap, if not all of them.
 * @property {string[]} slurs
 * @property {{answers: number, last: string | null} | null} history
 * @property {Record<string, string>} fold
 * @property {Record<string, string>} spellings As the list had them, where folding changed them.
 * @property {string[]} longTiles The tiles that have several code points, longest first.
 * @property {"letters" | "graphemes" | "raw" | "listed"} tiles
 * @property {boolean} dotless Whether the capital of ı is I.
 * @property {boolean} rtl
 */

const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;
const JOINERS = /\u200c|\u200d/g;

/**
 * Python's order of strings. JavaScript's own differs beyond the Basic Multilingual Plane.
 * @param {string} a
 * @param {string} b
 */
export function byCodePoint(a, b) {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

/**
 * @param {string[]} guess
 * @param {string[]} secret
 */
function colour(guess, secret) {
  const spare = secret.filter((tile, i) => tile !== guess[i]);
  let colours = "";
  for (const [i, tile] of guess.entries()) {
    if (tile === secret[i]) colours += "G";
    else if (spare.includes(tile)) {
      spare.splice(spare.indexOf(tile), 1);
      colours += "Y";
    } else colours += "B";
  }
  return colours;
}

export class Game {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.answers = rules.answers;
    this.others = rules.others;
    this.words = [...rules.answers, ...rules.others];
    this.weights = rules.weights;
    this.exponent = rules.exponent;
    this.weightOf = new Map(rules.answers.map((word, i) => [word, rules.weights?.[i] ?? 1]));
    this.weight = rules.weights?.reduce((a, b) => a + b) ?? rules.answers.length;
    this.mode = rules.mode;
    this.maxGuesses = rules.maxGuesses;
    this.objective = rules.objective;
    this.within = rules.within;
    /** The guesses after which the game is lost, or 0. */
    this.limit = rules.maxGuesses || rules.within;
    this.neverLose = rules.neverLose && rules.maxGuesses > 0;
    this.promised = this.neverLose ? (rules.promised ?? rules.others) : [];
    this.slurs = new Set(rules.slurs);
    this.history = rules.history;
    this.rtl = rules.rtl;
    const escaped = rules.longTiles.map((tile) => tile.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
    this.tile = escaped.length ? new RegExp([...escaped, "."].join("|"), "gsu") : null;
    this.length = 0;
    this.length = this.tilesOf(rules.answers[0]).length;
    /** @type {Set<string> | undefined} */
    this.accepted = undefined;
    /** @type {string[] | undefined} */
    this.tiles = undefined;
  }

  get alphabet() {
    this.tiles ??= [...new Set(this.words.flatMap((word) => this.tilesOf(word)))].sort(byCodePoint);
    return this.tiles;
  }

  /**
   * @param {string} word
   * @returns {string[]}
   */
  tilesOf(word) {
    const tiles = this.tile ? (word.match(this.tile) ?? []) : [...word];
    // A word from outside the lists may have graphemes that they lack.
    const unseen = this.rules.tiles === "graphemes" && this.length && tiles.length !== this.length;
    if (!unseen || !Intl.Segmenter) return tiles;
    return Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment);
  }

  /**
   * `text` in this game's spelling, whatever it is.
   * @param {string} text
   */
  spelling(text) {
    const { tiles, dotless, fold } = this.rules;
    const compose = (/** @type {string} */ plain) => (tiles === "raw" ? plain : plain.normalize());
    const joined = tiles === "graphemes" ? text : text.replace(JOINERS, "");
    let word = compose(joined.replace(INVISIBLE, "").trim()).replaceAll("İ", "i");
    if (dotless) word = word.replaceAll("I", "ı");
    word = compose(word.toLowerCase().replaceAll("i\u0307", "i"));
    word = [...word].map((letter) => fold[letter] ?? letter).join("");
    if (tiles !== "raw" || this.accepts(word)) return word;
    // Keyboards compose what a list has apart, or the reverse.
    const apart = word.normalize("NFD");
    const unlisted = [...apart].length === this.length ? apart : word;
    return this.words.find((other) => other.normalize("NFD") === apart) ?? unlisted;
  }

  /** @param {string} word */
  shown(word) {
    return Object.hasOwn(this.rules.spellings, word) ? this.rules.spellings[word] : word;
  }

  /** @param {string} word */
  accepts(word) {
    this.accepted ??= new Set(this.words);
    return this.accepted.has(word);
  }

  /**
   * A total as users see it, in the units of their own weights.
   * @param {number} units
   */
  total(units) {
    return this.exponent < 0 ? units / 10 ** -this.exponent : units * 10 ** this.exponent;
  }

  /**
   * @param {string} guess
   * @param {string} secret
   */
  feedback(guess, secret) {
    return colour(this.tilesOf(guess), this.tilesOf(secret));
  }

  /**
   * The words that would have given all this feedback.
   * @param {string[]} words
   * @param {Row[]} rows
   */
  fitting(words, rows) {
    return rows.reduce((left, [guess, colours]) => {
      const tiles = this.tilesOf(guess);
      const shown = tiles.filter((_, i) => colours[i] !== "B");
      // A grey tile may still be a piece of a longer one.
      const absent = this.tile ? [] : tiles.filter((tile) => !shown.includes(tile));
      return left.filter(
        (word) =>
          shown.every((tile) => word.includes(tile)) &&
          !absent.some((tile) => word.includes(tile)) &&
          colour(tiles, this.tilesOf(word)) === colours,
      );
    }, words);
  }

  /**
   * Why `word` is illegal after `rows`, or null.
   * @param {string} word
   * @param {Row[]} rows
   */
  violation(word, rows) {
    if (this.mode === "normal") return null;
    const tiles = this.tilesOf(word);
    for (const [guess, colours] of rows) {
      const earlier = this.tilesOf(guess);
      const after = `after ${this.shown(guess)}`;
      if (this.mode === "strict") {
        if (colour(earlier, tiles) !== colours) return `it cannot be the answer ${after}`;
        continue;
      }
      const moved = earlier.findIndex((tile, i) => colours[i] === "G" && tiles[i] !== tile);
      if (moved >= 0) return `${after} letter ${moved + 1} must be “${earlier[moved]}”`;
      const shown = earlier.filter((_, i) => colours[i] !== "B");
      for (const tile of shown) {
        const count = shown.filter((other) => other === tile).length;
        if (tiles.filter((other) => other === tile).length < count)
          return `${after} it must contain “${tile}”${count > 1 ? ` ${count} times` : ""}`;
      }
    }
    return null;
  }

  /** @param {Partial<Rules>} changes */
  changed(changes) {
    return new Game({ ...this.rules, ...changes });
  }

  /**
   * The rest of the game, as a game of its own, or null if no accepted word fits. Its answers are
   * the answers that fit, or else all words that do. Its accepted words are the legal ones.
   * @param {Row[]} rows
   * @param {string[]} refused
   */
  after(rows, refused = []) {
    const fit = (/** @type {string[]} */ words) =>
      this.fitting(words, rows).filter((word) => !refused.includes(word));
    let answers = fit(this.answers);
    const weights = answers.map((word) => this.weightOf.get(word) ?? 0);
    const weighted = this.weights !== null && weights.some(Boolean);
    let promised = this.neverLose || !answers.length ? fit(this.others) : [];
    if (!answers.length) [answers, promised] = [promised, []];
    if (!answers.length) return null;
    const taken = new Set([...answers, ...refused]);
    const legal = this.words.filter((word) => !taken.has(word) && !this.violation(word, rows));
    return this.changed({
      answers,
      others: legal.sort(byCodePoint),
      weights: weighted ? weights : null,
      exponent: weighted ? this.exponent : 0,
      maxGuesses: Math.max(this.maxGuesses - rows.length, 0),
      objective: this.within && this.within <= rows.length ? "mean" : this.objective,
      within: Math.max(this.within - rows.length, 0),
      promised,
      history: null,
    });
  }
}
