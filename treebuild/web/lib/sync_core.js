// The core on the caller's own thread, for what it answers at once.
import { Core } from "./core.js";
import { readPast } from "./pastfile.js";
import { at, open } from "./requests.js";
import { wordsIn } from "./tree.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {{row: number, place: number, colours: string, word: string}} Fix
 * @typedef {{kind: string, rows: number[], fixes: Fix[]}} Clash
 * @typedef {{candidates: string[], weights: number[], others: string[], clash: Clash | null,
 *   problem?: string | null}} Look Only one of several boards has a `problem`.
 * @typedef {{rows: import("./game.js").Row[], secret: string | null, refused?: string[]}} Played
 * @typedef {[day: string | null, word: string]} Entry
 */

export function localDate() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

export class SyncCore {
  /** @param {import("./tree.js").Data} data */
  static async load(data) {
    return new SyncCore(await Core.load(data.core), data);
  }

  /** @type {Game | undefined} */
  #open;
  #core;
  #data;
  /** @type {string[]} On the last played game, or the last past answers and their odds. */
  notes = [];

  /** @param {Core} core @param {import("./tree.js").Data} data */
  constructor(core, data) {
    this.#core = core;
    this.#data = data;
  }

  /** A `position` joins the request's own fields. @param {Game} game @param {object} request @param {import("./requests.js").Position} [position] */
  ask(game, request, position) {
    if (this.#open !== game) this.#core.ask(open(game, this.#data));
    this.#open = game;
    return this.#core.ask({ ...request, ...(position && at(game, position)) });
  }

  /** Where an opener stands, if that can be looked up. @param {Game} game @param {string} word @returns {string | null} */
  standing(game, word) {
    return this.ask(game, { ask: "place", word: game.tiled([word]) });
  }

  /**
   * A game's rows and secret. If it cannot have been played, the error says why.
   * @param {Game} game @param {{words: string[], colours: string[], secret?: string}} given @returns {Played}
   */
  played(game, { words, colours, secret }) {
    const given = { words: game.tiled(words), secret: secret ? game.tiled([secret]) : null };
    const found = this.ask(game, { ask: "played", ...given, colours, remark: true });
    this.notes = this.#core.notes;
    return found;
  }

  /**
   * The past answers in a file's text, oldest first. If it cannot be read, the error says why.
   * @param {Game} game @param {string} text
   * @param {{held?: Entry[], added?: Entry[], key?: string, day?: string}} others To join them,
   *   unless they are there; which of several lists or columns to take; and the game's day.
   * @returns {Entry[]}
   */
  past(game, text, others = {}) {
    const { key = "", day = "", ...joined } = others;
    const { notes, ...file } = readPast(game, this.#data, text, key);
    const date = [day, localDate()].sort()[1];
    const past = this.ask(game, { ask: "past", ...file, date, ...joined });
    this.notes = [...notes, ...this.#core.notes];
    return past;
  }

  /**
   * `game` with the odds of its `day`. Without that, the `secret` of a finished game may tell it.
   * @param {Game} game @param {Entry[]} past @param {{day?: string, secret?: string | null}} known
   */
  today(game, past, { day, secret } = {}) {
    const classic = game.rules.daily ? game.tiled(wordsIn(this.#data, this.#data.classic)) : null;
    const when = { secret, day: day || null, date: localDate() };
    const today = this.ask(game, { ask: "today", past, classic, ...when });
    this.notes = [...this.#core.notes, ...this.notes];
    if (!today) return game.changed({ history: { answers: 0, last: null } });
    const answers = new Set(today.answers);
    const others = game.rules.others.filter((word) => !answers.has(word));
    this.#open = game.changed({ ...today, others, exponent: 0 }); // The core now plays by that.
    return this.#open;
  }
}
