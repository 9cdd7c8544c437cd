// A game on several boards: how it stands, and what taps and typing do to it.
// A row's colours are one for each board, joined by commas. A solved board's place is empty.
import { coloursOf, tapped } from "../lib/colours.js";
import { messageOf } from "./dom.js";
import { NO_SOLVER, Search } from "./search.js";
import { readTyped } from "./typed.js";
import { counted, sentence } from "./wording.js";

export class BoardsGame {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app;
    /** Past answers are one game's, so they are left out here. */
    this.setup = { game: app.setup.tree.game, tree: app.setup.tree };
    /** @type {Search<import("../lib/solver.js").BoardsMove>} */
    this.search = new Search("several-search", () => app.render());
    /** @type {import("../lib/sync_core.js").Boards | undefined} */
    this.look = undefined;
    /** @type {import("../lib/solver.js").BoardsMove | undefined} */
    this.move = undefined;
    this.key = this.refusal = "";
  }

  get board() {
    return this.app.store.current.board;
  }

  get game() {
    return this.setup.game;
  }

  /** The numbers of the boards that take colours now. */
  get open() {
    const { boards = [], solved = [] } = this.look ?? {};
    return boards.some((board) => board.problem)
      ? []
      : [...boards.keys()].filter((n) => !solved[n]);
  }

  get word() {
    return this.open.length ? this.board.word || this.move?.guess || "" : "";
  }

  /** A tile may pass through a win while it is mended, so the colours after one are only hidden. */
  get rows() {
    const won = new Set();
    return this.board.rows.map(([word, row]) => {
      const places = row.split(",").map((colours, n) => {
        const shown = won.has(n) ? "" : colours;
        if (/^G+$/.test(colours)) won.add(n);
        return shown;
      });
      return /** @type {import("../lib/game.js").Row} */ ([word, places.join()]);
    });
  }

  update() {
    const { core, solver, settings, several, canSearch, setup, forBoards } = this.app;
    const own = this.board.ownLists || setup.tree.game.rules.mode !== "normal";
    const tree = (several && !own && forBoards()) || setup.tree;
    const { game } = tree;
    if (tree !== this.setup.tree) this.setup = { game, tree };
    const position = { boards: settings.boards, rows: this.rows, refused: this.board.refused };
    const opener = game.accepts(settings.opener) ? settings.opener : tree.root.guess;
    const key = several && core ? JSON.stringify([tree.name, opener, position]) : "";
    if (key !== this.key || !key) {
      [this.key, this.look, this.refusal] = [key, undefined, canSearch ? "" : sentence(NO_SOLVER)];
      try {
        if (key) this.look = core?.boards(game, position);
      } catch (error) {
        this.refusal = sentence(messageOf(error));
      }
    }
    const request = { ask: "next on boards", opener: game.tiled([opener]) };
    this.move = this.search.want(this.open.length ? key : "", (control) =>
      solver.ask(this.setup, request, position, control),
    );
  }

  /** One board's colours in a row. The open row comes last. @param {number} row @param {number} n */
  colours(row, n) {
    return (this.board.rows[row]?.[1] ?? this.board.colours).split(",")[n] ?? "";
  }

  /** Once the open row has any colours, its other boards are grey. @param {Record<number, string>} changes */
  paint(changes, row = this.board.rows.length, word = this.word) {
    const { store, game, settings } = this.app;
    const played = this.board.rows[row];
    const grey = (/** @type {number} */ n) =>
      !played && this.open.includes(n) ? "B".repeat(game.length) : "";
    const places = Array.from(
      { length: settings.boards },
      (_, n) => changes[n] ?? (this.colours(row, n) || grey(n)),
    );
    if (played) store.mend(row, [played[0], places.join()]);
    else store[this.board.colours ? "amend" : "step"]({ word, colours: places.join() });
  }

  /** @param {number} row @param {number} n @param {number} tile */
  tap(row, n, tile) {
    const colours = this.colours(row, n) || "B".repeat(this.app.game.length);
    this.paint({ [n]: tapped(colours, tile) }, row);
  }

  submit() {
    const { rows, word, colours } = this.board;
    if (!this.open.length) return;
    if (!colours)
      this.app.complain("", "Now tap the tiles to match your game, or choose All grey.");
    else this.app.store.step({ rows: [...rows, [word, colours]], word: "", colours: "" });
  }

  /** A word, the boards' colours, or both. Returns false, and says why, if it cannot. @param {string} text */
  enter(text) {
    const { app, open, game } = this;
    const marks = (/** @type {string} */ part) => coloursOf(part.replaceAll(",", ""));
    const [first] = text.trim().split(/\s|=(?!.*=)(?=.*,)/);
    const named = game.accepts(game.spelling(first)) || marks(text) === null;
    const word = named ? game.spelling(first) : this.word;
    const colours = marks(named ? text.trim().slice(first.length) : text);
    const places = colours?.match(new RegExp(`.{1,${game.length}}`, "g")) ?? [];
    const targets = places.length === open.length ? open : [...Array(app.settings.boards).keys()];
    const problem =
      named &&
      (readTyped(game, first).problem ||
        (game.tilesOf(word).length !== game.length &&
          `“${first}” is not a word of ${counted(game.length, "letter")}.`));
    if (problem) return app.complain(problem);
    if (!word || !open.length) return app.complain("There is no word to colour.");
    if (colours === null || (colours && colours.length !== targets.length * game.length)) {
      return app.complain(
        `Give ${counted(game.length, "colour")} for each of the ${open.length} open boards, as 0, 1 and 2, or as B, Y and G.`,
      );
    }
    if (colours)
      this.paint(Object.fromEntries(targets.map((n, i) => [n, places[i]])), undefined, word);
    if (colours || !named) this.submit();
    else app.store.step({ word });
    return true;
  }
}
