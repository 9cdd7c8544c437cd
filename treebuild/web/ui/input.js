// Turns taps, keys and pastes into changes of the board.
import { tapped } from "../lib/colours.js";
import { isShared, movesOf, readPlayed } from "../lib/played.js";
import { byId, field, messageOf, onClick, onSubmit } from "./dom.js";
import { EMPTY_BOARD } from "./state.js";
import { readTyped } from "./typed.js";
import { sentence } from "./wording.js";

export class Input {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app;
    this.box = field("typed");
    /** The played row that is being retyped, or -1 for the open one. */
    this.chosen = -1;
    onSubmit("entry", () => this.enter());
    onClick("submit", () => this.commit() && this.submit());
    onClick("grey", () => this.commit() && this.colourOpenRow("B".repeat(app.game.length)));
    onClick("green", () => {
      if (!this.commit()) return;
      this.colourOpenRow("G".repeat(app.game.length));
      this.submit();
    });
    onClick("undo", () => {
      const typing = this.box.value || this.chosen >= 0;
      this.instead(() => (typing ? app.complain("") : app.store.undo()));
    });
    onClick("delete-row", () => {
      const rows = app.board.rows.filter((_, index) => index !== this.chosen);
      this.instead(() => app.store.step({ rows }));
    });
    onClick("restart", () => this.instead(() => app.store.step(EMPTY_BOARD)));
    onClick("overtime", () => app.store.step({ overtime: true }));
    onClick("refuse", () => {
      const refused = [...app.board.refused, app.openWord];
      this.instead(() => app.store.step({ refused, word: "", colours: "" }));
    });
    this.box.addEventListener("input", () => app.complain(""));
    document.addEventListener("keydown", (event) => this.onKey(event));
    document.addEventListener("paste", (event) => this.onPaste(event));
    // After a tap, Enter should submit the row and not press that button again.
    document.addEventListener("click", (event) => {
      const focused = document.activeElement;
      if (event.detail && focused instanceof HTMLElement && focused.matches("button, summary")) {
        focused.blur();
      }
    });
  }

  get typed() {
    return readTyped(this.app.game, this.box.value);
  }

  /** Drops what was typed, and acts. @param {() => void} action */
  instead(action) {
    [this.box.value, this.chosen] = ["", -1];
    action();
  }

  /** Moves what was typed to its row. Returns false, and says why, if it cannot. */
  commit() {
    const { app, chosen } = this;
    const { word, colours, problem } = this.typed;
    const row = app.board.rows[chosen];
    if (problem) return app.complain(problem);
    if (!word && !colours) this.chosen = -1;
    else if (row) this.instead(() => app.store.mend(chosen, [word || row[0], colours || row[1]]));
    else if (!app.playing) return app.complain("No row is open. Mend one, or start a new game.");
    else if (!word && !app.openWord) return app.complain("There is no word to colour yet.");
    else {
      const changes = { word, colours: colours || app.board.colours };
      this.instead(() => (word ? app.store.step(changes) : this.colourOpenRow(colours)));
    }
    return true;
  }

  enter() {
    const { word, colours } = this.typed;
    const open = this.chosen < 0;
    if (!this.commit()) return;
    if (open && (colours || !word)) this.submit();
    else this.app.render();
    // A phone's keyboard would hide the tiles that are to be tapped next.
    if (matchMedia("(hover: none)").matches) this.box.blur();
  }

  /** A row without colours is never taken as grey, so pressing twice does no harm. */
  submit() {
    const { app } = this;
    const { rows, word, colours } = app.board;
    if (!app.playing) app.render();
    else if (colours) app.store.step({ rows: [...rows, [word, colours]], word: "", colours: "" });
    else app.complain("", "Now tap the tiles to match your game, or choose All grey.");
  }

  /**
   * Colours belong to a word, so the suggestion stops changing. Undo takes them all back at once.
   * @param {string} colours
   */
  colourOpenRow(colours) {
    const { store, board, openWord } = this.app;
    store[board.colours ? "amend" : "step"]({ word: openWord, colours });
  }

  /** @param {number} index @param {number} tile */
  tap(index, tile) {
    if (!this.commit()) return;
    this.box.blur();
    const { app } = this;
    const row = app.board.rows[index];
    const colours = tapped(row?.[1] ?? (app.board.colours || "B".repeat(app.game.length)), tile);
    if (row) app.store.mend(index, [row[0], colours]);
    else this.colourOpenRow(colours);
  }

  /** Points the text field at a row. @param {number} index */
  retype(index) {
    this.chosen = index < this.app.board.rows.length && index !== this.chosen ? index : -1;
    this.app.complain("");
    this.box.focus();
  }

  /** Puts a listed word in the open row. @param {string} word */
  choose(word) {
    this.instead(() => this.app.store.step({ word, colours: "" }));
    byId("headline").scrollIntoView({ block: "nearest" });
  }

  /** Whether an event is meant for another field or for the dialog. @param {Event} event */
  elsewhere({ target }) {
    const owners = "textarea, dialog, input:not(#typed, [type=checkbox])";
    return this.app.several || (target instanceof Element && target.closest(owners) !== null);
  }

  /**
   * Keys go to a real text field, so every layout, dead key and input method works.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const { key, target } = event;
    const shortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (shortcut || this.elsewhere(event)) return;
    if (key === "Escape") this.instead(() => this.app.complain(""));
    else if (key === "Enter" && target === document.body) this.enter();
    else if (/^(\S|Dead|Process|Backspace)$/u.test(key)) this.box.focus();
  }

  /** @param {ClipboardEvent} event */
  onPaste(event) {
    if (this.elsewhere(event)) return;
    const text = event.clipboardData?.getData("text") ?? "";
    const { app } = this;
    const shared = isShared(app.game, text);
    if (!shared && event.target === this.box) return;
    event.preventDefault();
    try {
      // Of a whole shared grid, each row takes its own line.
      const grid = shared ? movesOf(readPlayed(app.game, text)) : [];
      const index = this.chosen < 0 ? app.board.rows.length : this.chosen;
      const [word, colours] = grid[grid.length > 1 ? index : 0] ?? [];
      if (shared && !colours) throw new Error(`that grid has no row ${index + 1}`);
      this.box.value = shared ? `${word || this.typed.word} =${colours}` : text;
      if (this.commit() && index + 1 < grid.length)
        app.complain("", `That is row ${index + 1} of ${grid.length}. Paste again for the next.`);
    } catch (error) {
      app.complain(sentence(messageOf(error)));
    }
  }
}
