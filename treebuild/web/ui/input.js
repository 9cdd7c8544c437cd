// Turns buttons, keys and pastes into actions.
import { isShared, movesOf, readPlayed } from "../lib/played.js";
import { allGrey, committed, confirmed, rowOf, typedRow, withRefusal } from "./actions.js";
import { button, element, field, fill, messageOf, on } from "./dom.js";
import { wasTapped } from "./steady.js";
import { EMPTY_BOARD, NOTHING_TYPED } from "./storage.js";
import { sentence } from "./wording.js";

/** @typedef {import("./app.js").App} App */

/** Does an action, or says why it cannot. @param {App} app @param {(app: App) => import("./state.js").Board | void} action */
export function act(app, action) {
  try {
    const board = action(app);
    if (board) app.play(board);
  } catch (error) {
    app.tell({ problem: sentence(messageOf(error)) });
  }
}

/** Puts a listed word in the open row. @param {App} app @param {string} word */
export const choose = (app, word) =>
  app.play({ word, colours: word === app.board.word ? app.board.colours : "", ...NOTHING_TYPED });

/** A word in a list. @param {App} app @param {string} word @param {Node} [note] */
export function wordButton(app, word, note) {
  const own = { class: "word", "aria-current": word === app.board.word };
  return button(own, () => choose(app, word), element("bdi", "", app.game.shown(word)), " ", note);
}

/** What it takes back may be out of sight. Then it says so, and offers that again. @param {App} app */
function undo(app) {
  const again = app.store.undo();
  if (Object.keys(again).every((key) => ["games", "boards", "way"].includes(key))) return;
  const what = "opener" in again || "colourBlind" in again ? "settings" : "past answers";
  const offer = button("", () => app.store.step(again), "Put it back");
  app.tell({ text: `That took back a change to your ${what}.`, offer });
}

/** Of a whole shared grid, each row takes its own line. @param {App} app @param {string} text */
function pasteGrid(app, text) {
  const [grid, { row, typed }] = [movesOf(readPlayed(app.game, text)), typedRow(app)];
  const [word, colours] = grid[grid.length > 1 ? row : 0] ?? [];
  if (!colours) throw new Error(`that grid has no row ${row + 1}`);
  app.play(committed(app, `${word || typed.word} =${colours}`));
  const more = `That is row ${row + 1} of ${grid.length}. Paste again for the next.`;
  if (row + 1 < grid.length) app.tell({ text: more });
}

/** @param {App} app */
export function mountInput(app) {
  const box = field("typed");
  const { placeholder } = box;
  const aimed = (/** @type {Event} */ { target }, selector = "") =>
    target instanceof Element && target.closest(selector);
  const elsewhere = "textarea, dialog, input:not(#typed, [type=checkbox])";

  function enter() {
    const { row, typed } = typedRow(app);
    act(app, !app.board.rows[row] && (typed.places || !typed.word) ? confirmed : committed);
    // A phone's keyboard would hide the tiles that are to be tapped next.
    if (!app.board.typed && matchMedia("(hover: none)").matches) field("prompt").focus();
  }

  on("entry", "submit", enter);
  on("submit", "click", () => act(app, app.board.chosen < 0 ? confirmed : committed));
  on("grey", "click", () => act(app, allGrey));
  on("refuse", "click", () => act(app, withRefusal));
  on("undo", "click", () => undo(app));
  on("restart", "click", () => {
    const { rows, refused } = app.board;
    app.play({ ...EMPTY_BOARD, word: rows.length || refused.length ? "" : app.suggested });
  });
  on("typed", "input", () => app.play({ typed: box.value }, "typing"));

  // Keys go to a real text field, so every layout, dead key and input method works.
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.metaKey || (event.ctrlKey && !event.altKey) || aimed(event, elsewhere)) return;
    if (key === "Escape") app.play(NOTHING_TYPED);
    else if (key === "Enter" && (!aimed(event, "button, summary, input") || wasTapped(target))) {
      event.preventDefault();
      enter();
    } else if (/^(\S|Dead|Process|Backspace)$/u.test(key)) box.focus();
  });

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const shared = app.boards === 1 && isShared(app.game, text);
    if (aimed(event, elsewhere) || (!shared && event.target === box)) return;
    event.preventDefault();
    act(app, () => (shared ? pasteGrid(app, text) : committed(app, text)));
  });

  return () => {
    const { board, state, position } = app;
    const open = position.wonAt.includes(Infinity);
    const word = open && (board.word || board.typed);
    const lacking = position.boards.some(({ clash }) => clash?.kind === "no colours");
    if (box.value !== board.typed) box.value = board.typed;
    box.placeholder = board.chosen < 0 ? placeholder : `Change row ${board.chosen + 1}`;
    field("undo").disabled = !state.steps.length;
    const { places } = rowOf(app, board, board.rows.length);
    const wins = position.wonAt.every((won, n) => won < Infinity || /^G+$/.test(places[n]));
    fill("submit", open && wins ? "Finish" : "Next guess");
    field("submit").disabled = !open;
    field("grey").disabled = !word && !lacking;
    field("refuse").disabled = !word || board.chosen >= 0;
  };
}
