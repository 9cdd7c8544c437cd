// Holds the state, and derives from it what the parts of the page show.
import { Core } from "../lib/core.js";
import { Solver } from "../lib/solver.js";
import { readTrees } from "../lib/tree.js";
import { SyncCore } from "../lib/sync_core.js";
import { panel } from "./dom.js";
import { Input } from "./input.js";
import { positionOf } from "./position.js";
import { Search } from "./search.js";
import { setupOf } from "./setup.js";
import { Store } from "./state.js";
import { loadState, saveState, storageKey } from "./storage.js";

/** @typedef {import("../lib/solver.js").Move} Move @typedef {import("../lib/solver.js").Guarantee} Guarantee */

export class App {
  /** @param {import("../lib/tree.js").Data} data */
  constructor(data) {
    this.trees = readTrees(data);
    /** @type {import("../lib/tree.js").Tree | null | undefined} */
    let unpacked;
    /** Most visits never need these lists. */
    this.forBoards = () => {
      unpacked ??= data.forBoards && readTrees(data, [data.forBoards])[0];
      return unpacked;
    };
    this.historyUrl = data.historyUrl ?? "";
    this.solver = new Solver(data);
    this.canSearch = Core.available;
    /** @type {SyncCore | undefined} The tree is played by lookup until it has loaded. */
    this.core = undefined;
    this.ready = this.canSearch && this.loadCore(data);
    /** @type {(() => void)[]} */
    this.parts = [];
    this.problem = "";
    this.nudge = "";
    this.saved = true;

    const { game } = this.trees[0];
    const slot = storageKey(game);
    this.store = new Store(loadState(slot, game), () => {
      this.saved = saveState(slot, this.store.state);
      this.complain("");
    });
    // Another tab may have played on, also while this one waited behind the Back button.
    const reload = () => {
      if (this.saved) this.store.state = loadState(slot, game);
      this.render();
    };
    addEventListener("storage", reload);
    addEventListener("pageshow", (event) => event.persisted && reload());

    /** @type {import("./setup.js").Setup} */
    this.setup = setupOf(this);
    /** @type {import("./position.js").Position} */
    this.position = positionOf(this);
    this.derivedFrom = this.sources;
    /** @type {Search<Move>} */
    this.moveSearch = new Search("move-search", () => this.render());
    /** @type {Move | undefined} */
    this.move = undefined;
    /** @type {Search<Guarantee>} */
    this.openerSearch = new Search("opener-search", () => this.render());
    /** @type {Guarantee | undefined} On the `opener`. */
    this.guarantee = undefined;
    this.shown = { key: "", word: "" };
    this.input = new Input(this);
  }

  /** @param {import("../lib/tree.js").Data} data */
  async loadCore(data) {
    this.core = await SyncCore.load(data).catch(() => undefined);
    this.canSearch = Boolean(this.core);
    this.render();
  }

  get board() {
    return this.store.state.board;
  }

  get settings() {
    return this.store.state.settings;
  }

  get game() {
    return this.setup.game;
  }

  /** Names the position. */
  get key() {
    return JSON.stringify([this.setup.id, this.board.rows, this.board.refused]);
  }

  get sources() {
    return `${this.key} ${this.board.overtime} ${this.settings.opener} ${!this.core}`;
  }

  /** Whether the game in view has several boards. The one with a single board then rests. */
  get several() {
    return this.settings.boards > 1;
  }

  get playing() {
    return !this.several && this.position.phase === "playing";
  }

  get over() {
    return this.position.phase === "won" || this.position.phase === "lost";
  }

  /** The move to play, or the best so far, or "" if none is known. */
  get suggested() {
    return this.position.lookup || this.move?.guess || this.moveSearch.early;
  }

  get openWord() {
    return this.playing ? this.board.word || this.shown.word : "";
  }

  /** Whether the open row's word breaks the mode's rules. */
  get illegal() {
    const { openWord, game, board } = this;
    return Boolean(openWord && this.core?.violation(game, openWord, board.rows));
  }

  /** The player's own first word, on the board or else as the favourite; or "". */
  get opener() {
    const word = this.board.rows.length ? this.settings.opener : this.openWord;
    if (this.board.refused.length) return "";
    return this.game.accepts(word) && word !== this.setup.tree.root.guess ? word : "";
  }

  /** Shows a problem, or a gentler nudge, until the next change. @param {string} problem */
  complain(problem, nudge = "") {
    [this.problem, this.nudge] = [problem, nudge];
    this.render();
    return false;
  }

  render() {
    document.documentElement.classList.toggle("colour-blind", this.settings.colourBlind);
    this.setup = setupOf(this, this.setup);
    if (this.derivedFrom !== this.sources) {
      this.position = positionOf(this);
      this.derivedFrom = this.sources;
    }
    const { setup, board, position, key } = this;
    const ready = this.canSearch && !setup.waiting && !this.several;
    const needed = ready && this.playing && !position.move && (position.node || !position.lookup);
    const found = this.moveSearch.want(needed ? key : "", (control) =>
      this.solver.ask(setup, { ask: "next", any_word: true }, board, control),
    );
    this.move = position.move ?? found;
    // Colours that are being typed belong to the word that is shown.
    if (!(this.input.box.value && this.shown.word && this.shown.key === key)) {
      this.shown = { key, word: this.suggested };
    }
    // In a game, the favourite is checked only while its setting is in view, and after the move.
    const { opener } = this;
    const inView = !board.rows.length || (panel("settings-panel").open && !this.moveSearch.running);
    this.guarantee = this.openerSearch.want(
      ready && opener && inView ? `${setup.id} ${opener}` : "",
      (control) =>
        this.solver.ask(
          setup,
          { ask: "guarantee", opener: this.game.tiled([opener]) },
          null,
          control,
        ),
    );
    for (const part of this.parts) part();
  }
}
