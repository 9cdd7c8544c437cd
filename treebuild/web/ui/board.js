// Draws the game. Each row has a strip of tiles for every board, solved or not, so none ever moves.
import { openIn, rowOf, typedRow, withTap, withTick } from "./actions.js";
import { button, byId, element, fill } from "./dom.js";
import { act } from "./input.js";
import { colourName, faces } from "./wording.js";

const USUAL_ROWS = 6;

/** `word` is "" for a strip that is not in play. @param {import("./app.js").App} app @param {number} row @param {number} n */
function strip(app, row, n, word = "", colours = "") {
  const [{ game, boards, position }, letters] = [app, faces(app.game, word)];
  const where = `${boards > 1 ? `Board ${n + 1}, row` : "Row"} ${row + 1}`;
  const tiles = Array.from({ length: game.length }, (_, tile) => {
    const [letter = "", colour = ""] = [letters[tile], colours[tile]?.toUpperCase()];
    const label = `${where}, tile ${tile + 1}: ${letter}, ${colourName(colour)}`;
    const tap = () => act(app, () => withTap(app, row, n, tile));
    return button({ class: `tile ${colour}`, disabled: !letter, label }, tap, letter);
  });
  const [pressed, title] = [`${/^G+$/.test(colours)}`, `${where} is all ${colourName("G")}`];
  const tick = { class: "tick", disabled: !word, "aria-pressed": pressed, label: title, title };
  const clash = position.boards[n].clash?.rows.includes(row);
  return element(
    "div",
    { class: clash ? "strip clash" : "strip", "aria-hidden": !word },
    boards > 1 && element("b", "", n + 1),
    element("div", { class: "tiles", dir: game.rtl ? "rtl" : "ltr" }, tiles),
    button(tick, () => act(app, () => withTick(app, row, n)), "✓"),
  );
}

/** @param {import("./app.js").App} app */
export function mountBoard(app) {
  const box = byId("board");
  let turn = "";

  /** Points the text field at a row. @param {number} row */
  const retype = (row) => () => {
    app.play({ chosen: app.board.rows[row] && row !== app.board.chosen ? row : -1 });
    byId("typed").focus({ preventScroll: true });
  };

  return () => {
    const { game, board, boards, position } = app;
    const [played, typing] = [board.rows.length, typedRow(app)];
    const strips = Math.max(boards, Math.min((boards === 1 && game.limit) || 9, USUAL_ROWS));
    const rows = Array.from({ length: Math.max(played + 1, strips / boards) }, (_, row) => {
      const open = openIn(app, row).map((takes) => takes && row <= played);
      const { word, places } = row === typing.row ? typing : rowOf(app, board, row);
      const [label, disabled] = [`Change the word in row ${row + 1}`, !open.includes(true)];
      const edit = button({ class: "edit", disabled, label, title: label }, retype(row), "✎");
      const kind = row === board.chosen ? "chosen" : !disabled && row === played ? "open" : "";
      const own = open.map((takes, n) => strip(app, row, n, ...(takes ? [word, places[n]] : [])));
      return element("div", `row ${kind}`, edit, own);
    });
    box.style.setProperty("--strips", String(strips));
    fill("board", rows);

    // The latest row comes into view once, when it begins. After a clash, that is the one just played.
    if (turn === `${boards} ${played}`) return;
    turn = `${boards} ${played}`;
    const latest = Math.min(
      played - Number(position.phase === "clash"),
      Math.max(...position.wonAt),
    );
    box.scrollTop = (((latest + 1) * boards) / strips - 1) * box.clientHeight;
  };
}
