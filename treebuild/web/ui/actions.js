// What each action makes of a game, on one board or several. A row's number may be the open row's.
// An action that cannot be done throws the reason.
import { NOTHING_TYPED } from "./storage.js";
import { readTyped } from "./typed.js";

/** @typedef {import("./app.js").App} App @typedef {import("./state.js").Board} Board */

const all = (/** @type {App} */ { game }, colour = "") => colour.repeat(game.length);

/** Whether each board takes colours in a row. @param {App} app @param {number} row */
export const openIn = ({ position }, row) => position.wonAt.map((won) => row <= won);

/** A row's word, and each board's colours. @param {App} app @param {Board} board @param {number} row */
export function rowOf({ boards }, { rows, word, colours }, row) {
  const [own, marks] = rows[row] ?? [word, colours];
  const places = marks.split(",");
  return { word: own, places: Array.from({ length: boards }, (_, n) => places[n] ?? "") };
}

/** @param {Board} board @param {number} row @param {string} word @param {string[]} places @returns {Board} */
function withRow(board, row, word, places) {
  const colours = places.join();
  if (!board.rows[row]) return { ...board, word, colours: places.some(Boolean) ? colours : "" };
  return { ...board, rows: [...board.rows].fill([word, colours], row, row + 1), secret: "" };
}

/** The row that the text field is for, as it would be with what is typed. @param {App} app */
export function typedRow(app, text = app.board.typed) {
  const { board, game } = app;
  const row = board.rows[board.chosen] ? board.chosen : board.rows.length;
  const [own, typed] = [rowOf(app, board, row), readTyped(game, text, openIn(app, row))];
  const places = own.places.map((colours, n) => typed.places?.[n] || colours);
  return { row, word: typed.word || own.word, places, typed };
}

/** Moves what was typed to its row. @param {App} app @returns {Board} */
export function committed(app, text = app.board.typed) {
  const { row, word, places, typed } = typedRow(app, text);
  const board = { ...app.board, ...NOTHING_TYPED };
  if (!text.trim()) return board;
  if (!openIn(app, row).includes(true)) throw new Error("This game is won. Choose New game.");
  if (typed.problem || !word) throw new Error(typed.problem || "There is no word to colour yet.");
  return withRow(board, row, word, places);
}

/** @param {App} app @param {number} row @param {(colours: string, board: number) => string} change */
export function painted(app, row, change) {
  const board = committed(app);
  const { word, places } = rowOf(app, board, row);
  return withRow(board, row, word, places.map(change));
}

/** A tile passes through green on its way to grey, so tiles alone solve no board. @param {App} app @param {number} row @param {number} board @param {number} tile */
export const withTap = (app, row, board, tile) =>
  painted(app, row, (own, n) => {
    if (n !== board) return own;
    const next = (c = "", i = 0) => (i === tile ? "YGB"["BYG".indexOf(c)] : c);
    const colours = (own.toUpperCase() || all(app, "B")).replace(/./g, next);
    return row < app.board.rows.length && /^G+$/.test(colours) ? colours.toLowerCase() : colours;
  });

/** Clearing a tick brings back the colours that it covered. @param {App} app @param {number} row @param {number} board */
export function withTick(app, row, board) {
  const [key, green, covered] = [`${row} ${board}`, all(app, "G"), { ...app.board.covered }];
  const ticked = painted(app, row, (own, n) => {
    if (n !== board) return own;
    if (own === green) return covered[key] ?? "";
    covered[key] = own;
    return green;
  });
  return { ...ticked, covered };
}

/** For the first row that lacks colours. Beside other boards, it leaves those that have some. @param {App} app */
export function allGrey(app) {
  const lacking = app.position.boards.find(({ clash }) => clash?.kind === "no colours");
  const row = lacking?.clash?.rows[0] ?? app.board.rows.length;
  const open = openIn(app, row);
  const alone = app.boards === 1;
  return painted(app, row, (own, n) => (open[n] && (alone || !own) ? all(app, "B") : own));
}

/** A row without colours is never taken as grey, so confirming twice does no harm. @param {App} app @returns {Board} */
export function confirmed(app) {
  const board = committed(app);
  const row = board.rows.length;
  const [{ word, places }, open] = [rowOf(app, board, row), openIn(app, row)];
  if (!word || !open.includes(true)) return board;
  const lacking = open.findIndex((takes, n) => takes && !places[n]);
  const tiles = app.boards > 1 ? `board ${lacking + 1}'s tiles` : "the tiles";
  if (lacking >= 0) throw new Error(`First tap ${tiles} to match your game, or choose All grey.`);
  const colours = places.map((own, n) => (open[n] ? own : "")).join();
  return { ...board, rows: [...board.rows, [word, colours]], word: "", colours: "" };
}

/** No search could suggest a word that the lists lack, so that one is only cleared. @param {App} app @returns {Board} */
export function withRefusal(app) {
  const board = committed(app);
  const refused = new Set([...board.refused, board.word].filter((word) => app.game.accepts(word)));
  return { ...board, refused: [...refused], word: "", colours: "" };
}
