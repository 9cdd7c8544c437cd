// Draws the rows and their buttons. Elements are kept and repainted, so focus stays where it is.
import { button, byId, element, field, fill } from "./dom.js";
import { colourName, faces, said } from "./wording.js";

const USUAL_ROWS = 6;

/** @param {import("./app.js").App} app @param {number} index */
function makeRow({ game, input }, index) {
  const tiles = Array.from({ length: game.length }, (_, tile) =>
    button("tile", () => input.tap(index, tile)),
  );
  const strip = element("div", "tiles", ...tiles);
  strip.dir = game.rtl ? "rtl" : "ltr";
  const edit = button("edit", () => input.retype(index), "✎");
  edit.title = `Change the word in row ${index + 1}`;
  edit.setAttribute("aria-label", edit.title);
  const row = element("div", "row", strip, edit);
  row.setAttribute("role", "group");
  return { row, tiles, edit };
}

/** @param {import("./app.js").App} app */
export function mountBoard(app) {
  /** @type {ReturnType<typeof makeRow>[]} */
  const drawn = [];
  document.body.style.setProperty("--length", String(app.game.length));

  return () => {
    const { game, board, input, playing, openWord } = app;
    const { rows } = board;
    const { typed, chosen } = input;
    const fixed = game.limit || Math.max(USUAL_ROWS, app.setup.tree.summary.worst);
    const count = Math.max(fixed, rows.length + Number(playing));
    while (drawn.length < count) drawn.push(makeRow(app, drawn.length));
    for (const { row } of drawn.splice(count)) row.remove();

    drawn.forEach(({ row, tiles, edit }, index) => {
      const open = playing && index === rows.length;
      let [word, colours] = rows[index] ?? (open ? [openWord, board.colours] : ["", ""]);
      if (chosen < 0 ? open : chosen === index) {
        [word, colours] = [typed.word || word, typed.colours || colours];
      }
      const letters = faces(game, word);
      row.classList.toggle("open", open);
      row.classList.toggle("chosen", chosen === index);
      row.classList.toggle("clash", app.position.clash?.rows.includes(index) ?? false);
      row.setAttribute("aria-label", `Row ${index + 1}: ${game.shown(word) || "empty"}`);
      row.setAttribute("aria-hidden", String(!word && !open));
      edit.disabled = !word && !open;
      tiles.forEach((tile, i) => {
        const [letter = "", colour = ""] = [letters[i], colours[i]];
        tile.className = `tile ${colour}`;
        tile.textContent = letter;
        tile.disabled = !letter;
        const holds = letter ? `${letter}, ${colourName(colour)}` : "empty";
        tile.setAttribute("aria-label", `Row ${index + 1}, tile ${i + 1}: ${holds}`);
      });
      if (!row.isConnected) byId("board").append(row);
    });

    field("undo").disabled = !app.store.canUndo && !input.box.value;
    byId("board").style.setProperty("--rows", String(count));
    for (const id of ["grey", "green", "submit"]) {
      field(id).disabled = !playing || !(openWord || typed.word);
      byId(id).hidden = app.over;
    }
    fill("green", `All ${colourName("G")}`);
    byId("entry").hidden = !playing && chosen < 0 && !input.box.value;
    byId("delete-row").hidden = chosen < 0;
    fill("delete-row", `Delete row ${chosen + 1}`);
    input.box.placeholder = chosen < 0 ? "Type your own word" : "New word";
    byId("overtime").hidden = app.position.phase !== "lost";
    byId("refuse").hidden = !openWord || chosen >= 0;
    fill("refuse", `My game refused ${said(game, openWord)}`);
    fill(
      "keys",
      `Tap any tile to make it ${colourName("Y")} (↔\ufe0e elsewhere), ${colourName("G")} ` +
        "(✓ in place) or grey. Or type 0 or B for grey, " +
        `1 or Y for ${colourName("Y")} and 2 or G for ${colourName("G")}, then Enter.`,
    );
  };
}
