// The core on the caller's own thread, for what it answers at once.
import { Core } from "./core.js";
import { readPast } from "./pastfile.js";
import { at, open } from "./requests.js";
import { wordsIn } from "./tree.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {{row: number, place: number, colours: string, word: string}} Fix
 * @typedef {{kind: "early win" | "no word" | "refused", rows: number[], fixes: Fix[]}} Clash
 * @typedef {{candidates: string[], weights: number[], others: string[], clash: Clash | null}} Look
 * @typedef {{rows: import("./game.js").Row[], secret: string | null, refused?: string[]}} Played
 * @typedef {Omit<Look, "weights"> & {off_list: boolean, problem: string | null}} Board
 * @typedef {{boards: Board[], solved: (string | null)[], cap: number, lost: boolean}} Boards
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
  /** @type {string[]} On the last past answers, and their odds. */
  notes = [];

  /** @param {Core} core @param {import("./tree.js").Data} data */
  constructor(core, data) {
    this.#core = core;
    this.#data = data;
  }

  /** @param {Game} game @param {object} request */
  #ask(game, request) {
    if (this.#open !== game) this.#core.ask(open(game, this.#data));
    this.#open = game;
    return this.#core.ask(request);
  }

  /** @param {Game} game @param {import("./requests.js").Position} position @returns {Look} */
  look(game, position) {
    return this.#ask(game, { ask: "look", ...at(game, position) });
  }

  /** @param {Game} game @param {import("./requests.js").Position} position @returns {Boards} */
  boards(game, position) {
    return this.#ask(game, { ask: "look at boards", ...at(game, position) });
  }

  /**
   * @param {Game} game @param {string} word @param {import("./game.js").Row[]} rows
   * @returns {{row: number, tile: string, place: number, count: number} | null}
   */
  violation(game, word, rows) {
    const given = { word: game.tiled([word]), rows: at(game, { rows }).rows };
    return this.#ask(game, { ask: "violation", ...given });
  }

  /** Where an opener stands, if that can be looked up; else "". @param {Game} game @param {string} word */
  standing(game, word) {
    return word
      ? (this.#ask(game, { ask: "place", word: game.tiled([word]) })?.sentence ?? "")
      : "";
  }

  /**
   * A game's rows and secret. If it cannot have been played, the error says why.
   * @param {Game} game @param {{words: string[], colours: string[]}} given
   * @returns {Played}
   */
  played(game, { words, colours }) {
    return this.#ask(game, { ask: "played", words: game.tiled(words), colours });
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
    const past = this.#ask(game, { ask: "past", ...file, date, ...joined });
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
    const today = this.#ask(game, { ask: "today", past, classic, ...when });
    this.notes = [...this.#core.notes, ...this.notes];
    if (!today) return game.changed({ history: { answers: 0, last: null } });
    const answers = new Set(today.answers);
    const others = game.rules.others.filter((word) => !answers.has(word));
    this.#open = game.changed({ ...today, others, exponent: 0 }); // The core now plays by that.
    return this.#open;
  }
}
