// Holds the state, and derives from it what the parts of the page show.
import { Core } from "../lib/core.js";
import { Solver } from "../lib/solver.js";
import { localDate, SyncCore } from "../lib/sync_core.js";
import { readTrees } from "../lib/tree.js";
import { positionOf } from "./position.js";
import { Search } from "./search.js";
import { setupOf } from "./setup.js";
import { Store } from "./state.js";
import { steadily } from "./steady.js";
import { EMPTY_BOARD } from "./storage.js";

/** @typedef {import("./state.js").Board} Board */

export class App {
  /** @type {(() => void)[]} */
  parts = [];
  /** @type {{problem?: string, text?: string, offer?: HTMLElement}} It lasts until the next action. */
  notice = {};
  /** @type {SyncCore | undefined} The tree is played by lookup until it has loaded. */
  core;
  /** @type {{guess?: string} | undefined} The search's result. */
  move;
  /** @type {import("../lib/tree.js").Tree | null | undefined} */
  #forBoards;
  key = ""; // It names the position.

  /** @param {import("../lib/tree.js").Data & {keys: string[], mostBoards: number, historyUrl: string}} data As page.py gives it. */
  constructor(data) {
    this.data = data;
    this.trees = readTrees(data);
    this.solver = new Solver(data);
    this.canSearch = Core.available;
    this.ready = this.canSearch && this.#loadCore();
    this.store = new Store(data.keys, this.trees[0].game, () => this.tell({}));
    /** @type {import("./setup.js").Setup} */
    this.setup = setupOf(this);
    /** @type {import("./position.js").Position} */
    this.position = positionOf(this);
    /** @type {Search<NonNullable<App["move"]>>} */
    this.search = new Search(this, "move-search");

    const reload = () => {
      this.store.reload();
      this.render();
    };
    addEventListener("storage", reload);
    addEventListener("pageshow", (event) => event.persisted && reload());
  }

  async #loadCore() {
    this.core = await SyncCore.load(this.data).catch(() => undefined);
    this.canSearch = Boolean(this.core);
    this.render();
  }

  /** The lists for several boards, if the page has any. Most visits never need them. */
  get forBoards() {
    this.#forBoards ??= this.data.forBoards && readTrees(this.data, [this.data.forBoards])[0];
    return this.#forBoards;
  }

  get mostBoards() {
    return this.canSearch ? this.data.mostBoards : 1;
  }

  get state() {
    return this.store.state;
  }

  get boards() {
    return this.state.boards > 1 && this.state.boards <= this.mostBoards ? this.state.boards : 1;
  }

  get board() {
    return this.state.games[this.boards] ?? EMPTY_BOARD;
  }

  get game() {
    return this.setup.game;
  }

  get over() {
    const { phase, limit, played } = this.position;
    return phase === "won" || (phase === "playing" && limit > 0 && played.rows.length >= limit);
  }

  /** The move to play, or "" if none is known. The open row may hold another word. */
  get suggested() {
    return this.position.lookup || this.move?.guess || "";
  }

  /** The state's games, with changes to the one in play. @param {Partial<Board>} changes */
  games(changes) {
    const board = { ...this.board, ...changes };
    if (board.rows.length) board.day ||= localDate();
    return { ...this.state.games, [this.boards]: board };
  }

  /** One action on the board. @param {Partial<Board>} changes @param {string} [merging] */
  play(changes, merging) {
    this.store.step({ games: this.games(changes) }, merging);
  }

  /** @param {App["notice"]} notice */
  tell(notice) {
    this.notice = notice;
    this.render();
  }

  /**
   * What to ask about the position. The first row has a question too, so the worker is ready by
   * the time that it is coloured. Off the tree, a first word waits for no plan of the whole game.
   * @returns {import("./search.js").Question | null}
   */
  get #question() {
    const { setup, game, position } = this;
    const { phase, played, opener, lookup } = position;
    const word = this.board.word || lookup;
    const from = (ask = "", first = "") => ({ ask, opener: game.tiled([first]) });
    if (!this.canSearch || setup.waiting || phase !== "playing") return null;
    if (played.boards) return [setup, from("next on boards", opener), played];
    const own = game === setup.tree.game && word === setup.tree.root.guess && !played.refused[0];
    const next = { ask: "next", any_word: true };
    if (played.rows.length || !lookup || own) return [setup, next, played];
    return game.accepts(word) ? [setup, from("guarantee", word), null] : null;
  }

  render() {
    this.setup = setupOf(this, this.setup);
    const { setup, board, state } = this;
    const key = JSON.stringify([setup.id, board.rows, board.refused, state.opener, !this.core]);
    if (key !== this.key) [this.key, this.position] = [key, positionOf(this)];
    const label = this.position.lookup ? "Working out the odds" : "Looking for the best word";
    steadily(() => {
      this.move = this.search.want(this.#question, label);
      const [word, begun] = [this.suggested, state.steps.length + board.rows.length > 0];
      if (word && !board.word) this.store.keep({ games: this.games({ word }) }, begun);
      document.documentElement.classList.toggle("colour-blind", state.colourBlind);
      document.documentElement.classList.toggle("several", this.boards > 1);
      for (const part of this.parts) part();
    });
  }
}
