// The grid of squares, and links that reopen a game.
import { treeNamed } from "../lib/tree.js";
import { byId, element, fill, onClick, paragraphs } from "./dom.js";
import { EMPTY_BOARD } from "./state.js";
import { areRows, digest } from "./storage.js";
import { colourBlind } from "./wording.js";

/** @typedef {import("./app.js").App} App */

const LINK_MARK = "#game=";
const OTHER_LISTS =
  "This game was played with another word list, so the words left and a review will not be its own.";

/** Names the answers and the other words. @param {import("../lib/tree.js").Tree} tree */
const listsOf = ({ game }) => digest([...game.answers, "", ...game.rules.others]);

/**
 * The words are encoded, so the link itself spoils nothing.
 * @param {Pick<App, "setup">} app @param {import("../lib/requests.js").Position} game @param {string} id
 */
export function copyLink({ setup: { tree } }, { rows, refused = [] }, id) {
  const bytes = new TextEncoder().encode(JSON.stringify([tree.name, rows, listsOf(tree), refused]));
  const code = btoa(String.fromCharCode(...bytes)).replace(/=+$/, "");
  const local =
    !/^https?:/.test(location.protocol) || /^(localhost|127\.|\[::1)/.test(location.host);
  const use = local
    ? "This page is on your own device, so the link works only there. Others can read a grid."
    : "It warns of spoilers.";
  const link = location.href.replace(/#.*/, "") + LINK_MARK + encodeURIComponent(code);
  return copyOut(link, id, "The link is copied.", use);
}

/** An earlier page's links have only the tree and the rows. @param {App} app @param {string} code */
function readLink({ game, trees }, code) {
  try {
    const bytes = Uint8Array.from(atob(decodeURIComponent(code)), (byte) => byte.charCodeAt(0));
    const [name, rows, lists, refused = []] = JSON.parse(new TextDecoder().decode(bytes));
    const named = treeNamed(trees, name);
    const tree = [named ?? [], trees]
      .flat()
      .find((each) => (lists ? listsOf(each) === lists : each === named));
    const own = refused.filter(
      (/** @type {string} */ word) => game.tilesOf(word).length === game.length,
    );
    return areRows(game, rows) ? { tree, rows, refused: own } : null;
  } catch {
    return null;
  }
}

/** @param {App} app */
function gridOf({ board, game, position }) {
  /** @type {Record<string, string>} */
  const squares = colourBlind() ? { B: "⬛", Y: "🟦", G: "🟧" } : { B: "⬛", Y: "🟨", G: "🟩" };
  const late = game.limit > 0 && board.rows.length > game.limit;
  const score = position.phase === "won" && !late ? board.rows.length : "X";
  const star = game.rules.mode === "hard" ? "*" : "";
  const lines = board.rows.map(
    ([, colours]) => (game.rtl ? "\u200f" : "") + [...colours].map((c) => squares[c]).join(""),
  );
  return [`treeplay ${score}${game.limit ? `/${game.limit}${star}` : ""}`, ...lines].join("\n");
}

/** @param {string} text @param {string} id Where to say so. @param {string} done @param {string} use */
async function copyOut(text, id, done, use) {
  try {
    await navigator.clipboard.writeText(text);
    fill(id, ...paragraphs([`${done} ${use}`]));
  } catch {
    const box = Object.assign(element("textarea", "", text), { readOnly: true, rows: 3 });
    box.setAttribute("aria-label", "Text to copy");
    fill(id, ...paragraphs([`This browser will not copy it, so do that from here. ${use}`]), box);
    box.select();
  }
  byId(id).scrollIntoView({ block: "nearest" });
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
    fill("link-note", offered?.tree ? "" : OTHER_LISTS);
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
    const { tree, rows, refused } = offered;
    app.store.set({ boards: 1 });
    app.input.instead(() => app.store.step({ ...EMPTY_BOARD, rows, refused }));
    if (!tree) app.complain(OTHER_LISTS);
    // The way to play is the reader's own setting, so a link does not change it.
    if (tree && tree !== app.setup.tree) {
      const label = byId("way").children[app.trees.indexOf(tree)].textContent;
      app.complain("", `This game was played as “${label}”. Choose that above to review it so.`);
    }
  });
  onClick("copy-grid", () =>
    copyOut(gridOf(app), "copied", "The grid is copied.", "It shows no letters."),
  );
  onClick("copy-link", () => copyLink(app, app.board, "copied"));

  let copiedAt = "";
  return () => {
    byId("copy-grid").hidden = byId("copy-link").hidden = !app.over;
    if (copiedAt !== app.key) fill("copied");
    copiedAt = app.key;
  };
}
