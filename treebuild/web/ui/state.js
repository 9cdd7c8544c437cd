// What the player has told the page, and the steps that Undo takes back. All else is derived.

/**
 * @typedef {object} Board One game, on one board or several.
 * @property {import("../lib/game.js").Row[]} rows The rows played. Each has the colours of every
 *   board, joined by commas. Those of a board may be missing, or be g for greens yet to be confirmed.
 * @property {string} word The open row's word. Once it is there, only the player changes it.
 * @property {string} colours The open row's, or "" while it has none.
 * @property {Record<string, string>} covered The colours that each tick replaced, by row and board.
 * @property {string} typed What is in the text field.
 * @property {number} chosen The played row that the text is for, or -1 for the open one.
 * @property {string[]} refused Words that the player's game would not take.
 * @property {string} secret That of a lost game, if its link had it.
 * @property {string} day That of the puzzle, from its first row on; or "" for today.
 * @property {boolean} ownLists On several boards: whether the game began on the tree's own lists,
 *   on a page that had no others.
 *
 * @typedef {object} State
 * @property {Record<number, Board>} games One for each number of boards.
 * @property {number} boards
 * @property {string} way The chosen tree's name.
 * @property {string} opener
 * @property {string} past Past answers, as the text of a file.
 * @property {[string, string][]} added The date and word of answers added after a win.
 * @property {string} online The address that the player has let the page fetch from, or "".
 * @property {string} fetched The last good list from there, as the text of a file.
 * @property {string} fetchedOn The day of the last try.
 * @property {boolean} colourBlind
 * @property {boolean} bestOpen Whether the panel of best guesses is open.
 * @property {Partial<State>[]} steps For each action, what it replaced. The latest is last.
 */
import { loadState, saveState } from "./storage.js";

const UNDO_CHARACTERS = 300_000; // A step may hold all past answers, and storage is small.

export class Store {
  saved = true;
  #merging = "";

  /** @param {string[]} keys @param {import("../lib/game.js").Game} game @param {() => void} onStep */
  constructor(keys, game, onStep) {
    this.load = () => loadState(keys, game);
    this.save = () => saveState(keys[0], this.state);
    this.onStep = onStep;
    /** @type {State} */
    this.state = this.load();
  }

  /** Another tab may have played on. */
  reload() {
    if (this.saved) [this.state, this.#merging] = [this.load(), ""];
  }

  /** A change that is no action of the player's. @param {Partial<State>} changes */
  keep(changes, worthSaving = true) {
    this.state = { ...this.state, ...changes };
    if (worthSaving) this.saved = this.save();
  }

  /** What `changes` would replace. An action may bring a new word, so the games always count. @param {Partial<State>} changes */
  #replaced(changes) {
    const entries = Object.entries(this.state);
    return Object.fromEntries(entries.filter(([key]) => key === "games" || key in changes));
  }

  /**
   * One action, which is one step for Undo.
   * @param {Partial<State>} changes @param {string} merging Actions in a row with this name are one.
   */
  step(changes, merging = "") {
    const [before, steps] = [this.#replaced(changes), [...this.state.steps]];
    if (JSON.stringify(before) !== JSON.stringify({ ...before, ...changes })) {
      while (JSON.stringify(steps).length > UNDO_CHARACTERS) steps.splice(0, steps.length / 4 + 1);
      if (!merging || merging !== this.#merging) steps.push(before);
      this.#merging = merging;
      this.keep({ ...changes, steps });
    }
    this.onStep();
  }

  /** Returns the changes that would do the action again. @returns {Partial<State>} */
  undo() {
    const [steps, last = {}] = [this.state.steps.slice(0, -1), this.state.steps.at(-1)];
    const again = this.#replaced(last);
    this.#merging = "";
    this.keep({ ...last, steps });
    this.onStep();
    return again;
  }
}
