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
 * @property {boolean} waiting There are past answers, and the core has yet to load.
 */

/** `latest`, if that still holds. @param {Pick<App, "trees" | "store" | "core" | "canSearch">} app @param {Setup} [latest] @returns {Setup} */
export function setupOf({ trees, store, core, canSearch }, latest) {
  const { way, past: text, added, fetched } = store.state.settings;
  const [tree, any] = [treeNamed(trees, way) ?? trees[0], Boolean(text || fetched || added.length)];
  const [waiting, day] = [any && canSearch && !core, store.state.board.day || localDate()];
  const sources = `${tree.name}\n${waiting}\n${any && day}\n${added}\n${text}\n${fetched}`;
  if (latest?.sources === sources) return latest;
  const id = (latest?.id ?? 0) + 1;
  const plain = { id, sources, tree, game: tree.game, past: [], notes: [], problem: "", waiting };
  if (!core || !any) return plain;
  try {
    const past = core.past(tree.game, fetched, { held: core.past(tree.game, text), added });
    const game = core.today(tree.game, past, { day: day === localDate() ? "" : day });
    return { ...plain, past, game, notes: core.notes };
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
  return setupOf({ ...app, trees });
}

/** As it was for another game, which is over. @param {Pick<App, "setup" | "core">} app @param {{day: string, secret: string | null}} known @returns {Setup} */
export function setupBefore({ setup, core }, known) {
  if (!core || !setup.past.length) return setup;
  const game = core.today(setup.tree.game, setup.past, known);
  const same = game.rules.history?.answers === setup.game.rules.history?.answers;
  return same ? setup : { ...setup, game };
}
