// The grid of squares, and links that reopen a game.
import { localDate } from "../lib/sync_core.js";
import { treeNamed } from "../lib/tree.js";
import { byId, element, fill, lines, on, show } from "./dom.js";
import { areRows, EMPTY_BOARD } from "./storage.js";
import { colourBlind } from "./wording.js";

/** @typedef {import("./app.js").App} App */

const LINK_MARK = "#game=";
const OTHER_LISTS = "This game had another word list, so its words left and its review may differ.";
const LOCAL = "This page is on your device, so the link works only there. Others can read a grid.";

/**
 * The words are encoded, so the link itself spoils nothing.
 * @param {import("../lib/tree.js").Tree} tree @param {import("../lib/sync_core.js").Played} game @param {string} id
 */
export function copyLink({ name, lists }, { rows, refused = [], secret }, id) {
  const bytes = new TextEncoder().encode(JSON.stringify([name, rows, lists, refused, secret]));
  const code = btoa(String.fromCharCode(...bytes)).replace(/=+$/, "");
  const served = /^https?:\/\/(?!localhost|127\.|\[::1)/.test(location.href);
  const link = location.href.replace(/#.*/, "") + LINK_MARK + encodeURIComponent(code);
  return copyOut(link, id, "The link is copied.", served ? "It warns of spoilers." : LOCAL);
}

/** A link may end after any part from its rows on. @param {App} app @param {string} code */
function readLink(app, code) {
  const { game } = app.trees[0];
  try {
    const bytes = Uint8Array.from(atob(decodeURIComponent(code)), (byte) => byte.charCodeAt(0));
    const [name, rows, lists, words = [], last] = JSON.parse(new TextDecoder().decode(bytes));
    const [named, boards] = [treeNamed(app.trees, name), rows[0]?.[1].split(",").length ?? 1];
    const trees = [(boards > 1 && app.forBoards) || [], named ?? [], app.trees].flat();
    const tree = trees.find((each) => (lists ? each.lists === lists : each === named));
    const isWord = (word = "") => areRows(game, [[word, ""]]);
    const secret = last && isWord(last) && last !== rows.at(-1)?.[0] ? last : "";
    const [ownLists, day] = [boards > 1 && !!tree && tree !== app.forBoards, localDate()];
    const board = { ...EMPTY_BOARD, rows, refused: words.filter(isWord), secret, ownLists, day };
    return boards <= app.mostBoards && areRows(game, rows, boards) ? { tree, boards, board } : null;
  } catch {
    return null;
  }
}

/** Boards come one below the other. @param {App} app */
function gridOf({ game, position: { phase, played, limit, wonAt } }) {
  const [{ rows }, squares] = [played, [...(colourBlind() ? "⬛🟦🟧" : "⬛🟨🟩")]];
  const score = phase === "won" && rows.length <= (limit || Infinity) ? rows.length : "X";
  const of = limit ? `/${limit}${game.rules.mode === "hard" ? "*" : ""}` : "";
  const grids = wonAt.map((won, n) => rows.slice(0, won + 1).map(([, row]) => row.split(",")[n]));
  const text = grids.map((grid) => grid.map((row) => (game.rtl ? "\u200f" : "") + row).join("\n"));
  const painted = text.join("\n\n").replace(/[BYG]/g, (colour) => squares["BYG".indexOf(colour)]);
  return `treeplay ${score}${of}\n${painted}`;
}

/** @param {string} text @param {string} id Where to say so. @param {string} done @param {string} use */
async function copyOut(text, id, done, use) {
  try {
    await navigator.clipboard.writeText(text);
    fill(id, lines(`${done} ${use}`));
  } catch {
    const box = element(
      "textarea",
      { readonly: true, rows: 3, label: "Text to copy" },
      new Text(text),
    );
    fill(id, lines(`This browser will not copy it, so do that from here. ${use}`), box);
    byId(id).querySelector("textarea")?.select();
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
    if (!offered) app.tell({ problem: "That link is cut short, or is for another game." });
    else if (!dialog.open) dialog.showModal();
    fill("link-note", !offered?.tree && OTHER_LISTS);
  }

  addEventListener("hashchange", offer);
  queueMicrotask(offer);
  on(
    "spoiler",
    "close",
    () => dialog.open || history.replaceState(null, "", location.href.replace(/#.*/, "")),
  );
  on("keep-mine", "click", () => dialog.close());
  on("reveal", "click", () => {
    dialog.close();
    if (!offered) return;
    const { tree, boards, board } = offered;
    app.store.step({ boards, games: { ...app.state.games, [boards]: board } });
    if (!tree) app.tell({ problem: OTHER_LISTS });
    // The way to play is the reader's own setting, so a link does not change it.
    else if (boards === 1 && tree !== app.setup.tree) {
      const label = byId("way").children[app.trees.indexOf(tree)].textContent;
      app.tell({ text: `This game was played as “${label}”. Choose that above to review it so.` });
    }
  });
  const [done, use] = ["The grid is copied.", "It shows no letters."];
  const game = () => ({ ...app.position.played, secret: app.board.secret });
  on("copy-grid", "click", () => copyOut(gridOf(app), "copied", done, use));
  on("copy-link", "click", () => copyLink(app.setup.tree, game(), "copied"));

  let copiedAt = "";
  return () => {
    for (const id of ["copy-grid", "copy-link"]) show(id, app.over);
    if (copiedAt !== app.key) fill("copied");
    copiedAt = app.key;
  };
}
