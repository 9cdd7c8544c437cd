// Keeps the state in the browser. Browsers may refuse storage; the page works without it.

/** @typedef {import("../lib/game.js").Game} Game @typedef {import("./state.js").State} State */

const PALETTE_KEY = "treeplay-palette"; // Shared by every exported page.
export const NOTHING_TYPED = { typed: "", chosen: -1 };
/** @type {import("./state.js").Board} */
export const EMPTY_BOARD = {
  ...{ rows: [], word: "", colours: "", refused: [], secret: "", day: "", ownLists: false },
  ...{ covered: {}, ...NOTHING_TYPED },
};
/** @type {State} */
const FRESH = {
  ...{ games: {}, boards: 1, way: "", opener: "", colourBlind: false, bestOpen: false },
  ...{ past: "", added: [], online: "", fetched: "", fetchedOn: "", steps: [] },
};

/** Whether rows from storage or a link are of this game. What are no rows at all may throw. @param {Game} game @param {string[][]} rows */
export function areRows(game, rows, boards = 1) {
  const one = `([BYG]{${game.length}}|g{${game.length}})?`;
  const pattern = new RegExp(`^${one}(,${one}){${boards - 1}}$`);
  const sized = (word = "") => game.tilesOf(word.trim()).length === game.length;
  return rows.length <= 100 && rows.every(([word, marks]) => sized(word) && marks.match(pattern));
}

/** Those fields of `value` that have the type of the model's. @param {object} value @param {any} model */
function like(value, model) {
  const same = (/** @type {any[]} */ [key, own]) => own?.constructor === model[key]?.constructor;
  return Object.fromEntries(Object.entries(value).filter(same));
}

/** In version 2 and before, each number of boards had its own steps. @param {any} stored */
function upgraded({ board, undone, several, settings }) {
  const [old, current] = [{ 1: { board, undone }, ...several }, `${settings.boards ?? 1}`];
  const order = Object.keys(old).sort((a, b) => Number(a === current) - Number(b === current));
  /** @type {(n: string, own: import("./state.js").Board) => object} */
  const named = (n, own) => {
    const begun = n > "1" && Boolean(own.rows.length || own.word || own.refused.length);
    return { [n]: { ...own, ownLists: own.ownLists ?? begun } };
  };
  const games = Object.assign({}, ...order.map((n) => named(n, old[n].board)));
  const step = (n = "", own = board) => ({ boards: +n, games: { ...games, ...named(n, own) } });
  const steps = order.flatMap((n) => [...old[n].undone].map((own) => step(n, own)));
  return { ...settings, games, steps };
}

/** From the first of the `keys` that has any. @param {string[]} keys @param {Game} game @returns {State} */
export function loadState(keys, game) {
  /** A state, or a step, without what is damaged. @param {any} part */
  function sound(part) {
    const games = Object.entries(part.games)
      .map(([boards, board]) => [boards, { ...EMPTY_BOARD, ...like(board, EMPTY_BOARD) }])
      .filter((/** @type {any[]} */ [boards, { rows }]) => areRows(game, rows, +boards));
    return { ...like(part, FRESH), games: Object.fromEntries(games) };
  }
  let colourBlind = false;
  try {
    colourBlind = localStorage.getItem(PALETTE_KEY) === "true";
    const found = JSON.parse(keys.map((key) => localStorage.getItem(key)).find(Boolean) ?? "");
    const stored = found.settings ? upgraded(found) : found;
    return { ...FRESH, ...sound(stored), steps: stored.steps.map(sound), colourBlind };
  } catch {
    return { ...FRESH, colourBlind }; // What cannot be read gives a fresh board.
  }
}

/** Whether it was stored. @param {string} key @param {State} state */
export function saveState(key, state) {
  try {
    localStorage.setItem(key, JSON.stringify(state));
    localStorage.setItem(PALETTE_KEY, String(state.colourBlind));
    return true;
  } catch {
    return false;
  }
}
