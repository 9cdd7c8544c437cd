// Keeps the state in the browser. Browsers may refuse storage; the page works without it.
import { DEFAULT_SETTINGS, EMPTY_BOARD } from "./state.js";

/** @typedef {import("../lib/game.js").Game} Game */

const PALETTE_KEY = "treeplay-palette"; // Shared by every exported page.

/** @param {string[]} words */
export function digest(words) {
  let hash = 0;
  const text = words.join(" ");
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) >>> 0;
  return hash.toString(36);
}

/** Local files share one storage, so each list of answers has its own key. @param {Game} game */
export const storageKey = (game) => `treeplay-${digest(game.answers)}`;

/**
 * Whether something from storage or a link is a list of rows of this game.
 * @param {Game} game
 * @param {unknown} rows
 * @returns {rows is import("../lib/game.js").Row[]}
 */
export function areRows(game, rows, boards = 1) {
  const one = `[BYG]{${game.length}}`;
  const colours = new RegExp(boards > 1 ? `^(${one})?(,(${one})?){${boards - 1}}$` : `^${one}$`);
  return (
    Array.isArray(rows) &&
    rows.length <= 100 &&
    rows.every(
      (row) =>
        Array.isArray(row) &&
        row.every((part) => typeof part === "string") &&
        colours.test(row[1]) &&
        game.tilesOf(row[0]).length === game.length,
    )
  );
}

/** @param {object} value @param {object} model */
const sameShape = (value, model) =>
  Object.entries(model).every(
    ([key, like]) => Object(value)[key]?.constructor === like.constructor,
  );

/** @param {string} key @param {Game} game @returns {import("./state.js").State} */
export function loadState(key, game) {
  /** @type {import("./state.js").State} */
  const state = { board: EMPTY_BOARD, undone: [], several: {}, settings: { ...DEFAULT_SETTINGS } };
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? "{}");
    const settings = { ...DEFAULT_SETTINGS, ...stored.settings };
    if (sameShape(settings, DEFAULT_SETTINGS)) state.settings = settings;
    for (const [count, { board, undone }] of Object.entries({ ...stored.several, 1: stored })) {
      const boards = Number(count);
      /** @param {import("./state.js").Board} each */
      const sound = (each) => sameShape(each, EMPTY_BOARD) && areRows(game, each.rows, boards);
      /** @param {import("./state.js").Board} each */
      const upgraded = (each) => {
        const begun = Boolean(each?.rows?.length || each?.word || each?.refused?.length);
        return { ...each, day: each?.day ?? "", ownLists: each?.ownLists ?? (boards > 1 && begun) };
      };
      if (!sound(upgraded(board))) continue;
      const played = { board: upgraded(board), undone: undone.map(upgraded).filter(sound) };
      if (boards > 1) state.several[boards] = played;
      else Object.assign(state, played);
    }
    state.settings.colourBlind = localStorage.getItem(PALETTE_KEY) === "true";
  } catch {
    // What cannot be read gives a fresh board.
  }
  return state;
}

/** Whether it was stored. @param {string} key @param {import("./state.js").State} state */
export function saveState(key, state) {
  try {
    localStorage.setItem(PALETTE_KEY, String(state.settings.colourBlind));
    localStorage.setItem(key, JSON.stringify(state));
    return true;
  } catch {
    return false;
  }
}
