// What the player has told the page. Everything else is derived from it.
import { localDate } from "../lib/sync_core.js";

/**
 * @typedef {import("../lib/game.js").Row} Row
 * @typedef {object} Board
 * @property {Row[]} rows The rows played.
 * @property {string} word The open row's word, or "" to take the suggestion.
 * @property {string} colours The open row's colours, or "" while it has none.
 * @property {string[]} refused Words that the player's game would not take.
 * @property {string} day That of the puzzle, from its first row on; or "" for today.
 * @property {boolean} overtime Whether play goes on after the last guess.
 * @property {boolean} ownLists On several boards: whether the game began on the tree's own lists,
 *   on a page that had no others.
 *
 * @typedef {object} Settings
 * @property {string} way The chosen tree's name, under the key that stored pages have.
 * @property {string} opener
 * @property {number} boards
 * @property {string} past Past answers, as the text of a file.
 * @property {[string, string][]} added The date and word of answers added after a win.
 * @property {string} online The address that the player has let the page fetch from, or "".
 * @property {string} fetched The last good list from there, as the text of a file.
 * @property {string} fetchedOn The day of the last try.
 * @property {boolean} colourBlind
 * @property {boolean} bestOpen Whether the panel of best guesses is open.
 *
 * @typedef {{board: Board, undone: Board[]}} Played
 * @typedef {Played & {several: Record<number, Played>, settings: Settings}} State With a game for
 *   each number of boards.
 */

const UNDO_STEPS = 100;
/** @type {Board} */
export const EMPTY_BOARD = {
  rows: [],
  word: "",
  colours: "",
  refused: [],
  day: "",
  overtime: false,
  ownLists: false,
};
/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  way: "",
  opener: "",
  boards: 1,
  past: "",
  added: [],
  online: "",
  fetched: "",
  fetchedOn: "",
  colourBlind: false,
  bestOpen: false,
};

export class Store {
  /** @param {State} state @param {() => void} onChange */
  constructor(state, onChange) {
    this.state = state;
    this.onChange = onChange;
  }

  /** The game that is being played. @returns {Played} */
  get current() {
    const { settings, several } = this.state;
    if (settings.boards === 1) return this.state;
    several[settings.boards] ??= { board: EMPTY_BOARD, undone: [] };
    return several[settings.boards];
  }

  /** Changes the board as one step for Undo. @param {Partial<Board>} changes */
  step(changes) {
    const { board, undone } = this.current;
    if (JSON.stringify({ ...board, ...changes }) !== JSON.stringify(board)) {
      this.current.undone = [...undone, board].slice(-UNDO_STEPS);
    }
    this.amend({ day: board.day || (changes.rows?.length ? localDate() : ""), ...changes });
  }

  /** Changes the board within the current step. @param {Partial<Board>} changes */
  amend(changes) {
    this.current.board = { ...this.current.board, ...changes };
    this.onChange();
  }

  /** Replaces a played row. The later ones stay. @param {number} index @param {Row} row */
  mend(index, row) {
    this.step({ rows: this.current.board.rows.map((old, i) => (i === index ? row : old)) });
  }

  get canUndo() {
    const { board, undone } = this.current;
    return Boolean(undone.length || board.rows.length || board.word);
  }

  undo() {
    const { board, undone } = this.current;
    this.amend(undone.pop() ?? { rows: board.rows.slice(0, -1), word: "", colours: "" });
  }

  /** @param {Partial<Settings>} changes */
  set(changes) {
    this.state.settings = { ...this.state.settings, ...changes };
    this.onChange();
  }
}
