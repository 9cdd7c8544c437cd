// The game in play: the chosen tree, with today's odds if there are past answers.
import { localDate } from "../lib/sync_core.js";
import { treeNamed } from "../lib/tree.js";
import { messageOf } from "./dom.js";

/**
 * @typedef {import("./app.js").App} App
 * @typedef {object} Setup
 * @property {number} id Differs whenever the game does.
 * @property {string} sources
 * @property {import("../lib/tree.js").Tree} tree
 * @property {import("../lib/game.js").Game} game The tree's own, unless there are past answers.
 * @property {import("../lib/sync_core.js").Entry[]} past
 * @property {string[]} notes On the past answers.
 * @property {string} problem Why they cannot be read.
 * @property {boolean} waiting This game needs the core, which has yet to load.
 */

let made = 0;

/** `latest`, if that still holds. @param {App} app @param {Setup} [latest] @returns {Setup} */
export function setupOf(app, latest, trees = app.trees) {
  const { state, board, boards, core, canSearch } = app;
  const { way, past: text, added, fetched } = state;
  // Several boards are played in normal mode. Past answers are one game's, so they leave those out.
  const usable = trees.filter(({ game }) => boards === 1 || game.rules.mode === "normal");
  const lists = boards > 1 && !board.ownLists && app.forBoards;
  const tree = lists || (treeNamed(usable, way) ?? usable[0]);
  const any = boards === 1 && Boolean(text || fetched || added.length);
  const [waiting, day] = [(any || boards > 1) && canSearch && !core, board.day || localDate()];
  const sources = [tree.name, boards, waiting, any && day, added, text, fetched].join("\n");
  if (latest?.sources === sources) return latest;
  const { game } = tree;
  const plain = { id: ++made, sources, tree, game, past: [], notes: [], problem: "", waiting };
  if (!core || !any) return plain;
  try {
    const past = core.past(game, fetched, { held: core.past(game, text), added });
    const today = core.today(game, past, { day: day === localDate() ? "" : day });
    return { ...plain, past, game: today, notes: core.notes };
  } catch (error) {
    return { ...plain, problem: messageOf(error) };
  }
}

/** For a game that was played in hard mode. @param {App} app @returns {Setup} */
export function setupInHardMode(app) {
  const { tree } = app.setup;
  if (tree.game.rules.mode !== "normal") return app.setup;
  const twin = treeNamed(app.trees, `${tree.name}-hard`);
  const trees = [twin ?? { ...tree, game: tree.game.changed({ mode: "hard" }) }];
  return setupOf(app, undefined, trees);
}

/** As it was for another game, which is over. @param {App} app @param {Setup} setup @param {{day: string, secret: string | null}} known @returns {Setup} */
export function setupBefore({ core }, setup, known) {
  if (!core || !setup.past.length) return setup;
  const game = core.today(setup.tree.game, setup.past, known);
  const same = game.rules.history?.answers === setup.game.rules.history?.answers;
  return same ? setup : { ...setup, game, id: ++made };
}
