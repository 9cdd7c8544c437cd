// A game's words, and how they are written. The core applies its rules.
import { feedback } from "./colours.js";

/** @typedef {[word: string, colours: string]} Row */

/**
 * @typedef {object} Rules As in a tree file, with what the page adds.
 * @property {string[]} answers
 * @property {string[]} others
 * @property {number[] | null} weights
 * @property {number} exponent
 * @property {string} mode
 * @property {number} max_guesses
 * @property {string} [objective]
 * @property {number} [within]
 * @property {boolean} [never_lose]
 * @property {string[]} [given_up]
 * @property {Record<string, string>} fold
 * @property {{kind: string, long: string[]}} [tiles]
 * @property {{answers: number, last: string | null}} [history]
 * @property {Record<string, string>} spellings
 * @property {string[]} slurs
 * @property {(word: string) => number} familiarity It settles ties.
 * @property {boolean} daily Whether the weights are the daily model's.
 * @property {boolean} dotless Whether the capital of ı is I.
 * @property {boolean} rtl
 */

const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;
const FINALS = "כך מם נן פף צץ σς".split(" ").map((forms) => [...forms]);
const JOINERS = /\u200c|\u200d/g;

export class Game {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.answers = rules.answers;
    this.words = [...rules.answers, ...rules.others];
    this.accepted = new Set(this.words);
    this.weightOf = new Map(rules.answers.map((word, i) => [word, rules.weights?.[i] ?? 1]));
    /** The guesses after which the game is lost, or 0. */
    this.limit = rules.max_guesses || (rules.within ?? 0);
    this.slurs = new Set(rules.slurs);
    this.rtl = rules.rtl;
    const long = [...(rules.tiles?.long ?? [])].sort((a, b) => b.length - a.length);
    const escaped = long.map((tile) => tile.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
    this.tile = escaped.length ? new RegExp([...escaped, "."].join("|"), "gsu") : null;
    this.length = 0;
    this.length = this.tilesOf(rules.answers[0]).length;
    /** @type {string[] | undefined} */
    this.tiles = undefined;
  }

  get alphabet() {
    this.tiles ??= [...new Set(this.words.flatMap((word) => this.tilesOf(word)))];
    return this.tiles;
  }

  /** @param {string} word @returns {string[]} */
  tilesOf(word) {
    const tiles = this.tile ? (word.match(this.tile) ?? []) : [...word];
    // A word from outside the lists may have graphemes that they lack.
    const unseen =
      this.rules.tiles?.kind === "graphemes" && this.length && tiles.length !== this.length;
    if (!unseen || !Intl.Segmenter) return tiles;
    return Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment);
  }

  /** Without invisible marks, and with accents composed unless tiles are raw. @param {string} text */
  clean(text) {
    const kind = this.rules.tiles?.kind;
    const visible = (kind === "graphemes" ? text : text.replace(JOINERS, "")).replace(
      INVISIBLE,
      "",
    );
    return kind === "raw" ? visible : visible.normalize();
  }

  /** `text` in this game's spelling, whatever it is. @param {string} text */
  spelling(text) {
    const { tiles, dotless, fold } = this.rules;
    let word = this.clean(text).trim().replaceAll("İ", "i");
    if (dotless) word = word.replaceAll("I", "ı");
    word = this.clean(word.toLowerCase().replaceAll("i\u0307", "i"));
    word = [...word].map((letter) => fold[letter] ?? letter).join("");
    if (tiles?.kind !== "raw" || this.accepts(word) || /^[ -~]*$/.test(word)) return word;
    // Keyboards compose what a list has apart, or the reverse.
    const apart = word.normalize("NFD");
    const unlisted = [...apart].length === this.length ? apart : word;
    return this.words.find((other) => other.normalize("NFD") === apart) ?? unlisted;
  }

  /** As its list spelled it, or else with the final letters that folding hides. @param {string} word */
  shown(word) {
    const { spellings, fold } = this.rules;
    if (this.accepts(word)) return Object.hasOwn(spellings, word) ? spellings[word] : word;
    const tiles = this.tilesOf(word).map((tile, place) => {
      const forms = FINALS.find(([a, b]) => (fold[a] ?? a) === tile && (fold[b] ?? b) === tile);
      return forms?.[Number(place === this.length - 1)] ?? tile;
    });
    return tiles.join("");
  }

  /** @param {string} word */
  accepts(word) {
    return this.accepted.has(word);
  }

  /** @param {string} guess @param {string} secret */
  feedback(guess, secret) {
    return feedback(this.tilesOf(guess), this.tilesOf(secret));
  }

  /** Words as the core takes them. @param {string[]} words */
  tiled(words) {
    return (this.tile ? words.map((word) => this.tilesOf(word).join("\x1f")) : words).join(" ");
  }

  /** @param {Partial<Rules>} changes */
  changed(changes) {
    return new Game({ ...this.rules, ...changes });
  }
}
