// The grid of squares, and links that reopen a game.
import { wayNamed } from "../lib/tree.js";
import { byId, field, fill, onClick } from "./dom.js";
import { EMPTY_BOARD } from "./state.js";
import { areRows } from "./storage.js";
import { colourBlind } from "./wording.js";

/** @typedef {import("./app.js").App} App */

const LINK_MARK = "#game=";

/** The words are encoded, so the link itself spoils nothing. @param {App} app */
function linkTo({ setup, board }) {
  const bytes = new TextEncoder().encode(JSON.stringify([setup.way.name, board.rows]));
  const code = btoa(String.fromCharCode(...bytes)).replace(/=+$/, "");
  return location.href.replace(/#.*/, "") + LINK_MARK + encodeURIComponent(code);
}

/** @param {App} app @param {string} code */
function readLink({ game }, code) {
  try {
    const bytes = Uint8Array.from(atob(decodeURIComponent(code)), (byte) => byte.charCodeAt(0));
    const [way, rows] = JSON.parse(new TextDecoder().decode(bytes));
    return areRows(game, rows) ? { way: String(way), rows } : null;
  } catch {
    return null;
  }
}

/** @param {App} app */
function gridOf({ board, game, position }) {
  /** @type {Record<string, string>} */
  const squares = colourBlind() ? { B: "⬛", Y: "🟦", G: "🟧" } : { B: "⬛", Y: "🟨", G: "🟩" };
  const score = position.phase === "won" ? board.rows.length : "X";
  const lines = board.rows.map(
    ([, colours]) => (game.rtl ? "\u200f" : "") + [...colours].map((c) => squares[c]).join(""),
  );
  return [`treeplay ${score}${game.limit ? `/${game.limit}` : ""}`, ...lines].join("\n");
}

/** @param {string} text @param {string} done */
async function copyOut(text, done) {
  const box = field("copy");
  box.value = text;
  try {
    await navigator.clipboard.writeText(text);
    fill("copied", done);
  } catch {
    fill("copied", "This browser keeps the page from its clipboard. Copy it from here:");
    box.hidden = false;
    box.select();
  }
}

/** @param {App} app */
export function mountShare(app) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("spoiler"));
  /** @type {ReturnType<typeof readLink>} */
  let offered = null;

  function offer() {
    if (!location.hash.startsWith(LINK_MARK)) return;
    offered = readLink(app, location.hash.slice(LINK_MARK.length));
    if (!offered) app.complain("That link is cut short, or is for another game.");
    else if (!dialog.open) dialog.showModal();
  }

  addEventListener("hashchange", offer);
  queueMicrotask(offer);
  dialog.addEventListener("close", () => {
    if (!dialog.open) history.replaceState(null, "", location.href.replace(/#.*/, ""));
  });
  onClick("keep-mine", () => dialog.close());
  onClick("reveal", () => {
    dialog.close();
    if (!offered) return;
    const [{ rows }, way] = [offered, wayNamed(app.ways, offered.way)];
    app.input.instead(() => app.store.step({ ...EMPTY_BOARD, rows }));
    // The way to play is the reader's own setting, so a link does not change it.
    if (way && way !== app.setup.way) {
      app.complain(
        "",
        `This game was played as ${way.name}. Choose that above to review it by its rules.`,
      );
    }
  });
  onClick("copy-grid", () => copyOut(gridOf(app), "The grid is copied. It shows no letters."));
  onClick("copy-link", () => copyOut(linkTo(app), "The link is copied. It warns of spoilers."));

  return () => {
    byId("copy-grid").hidden = byId("copy-link").hidden = !app.over;
    byId("copy").hidden = true;
    fill("copied");
  };
}
