// The game in play: the chosen tree, with today's odds if there are past answers.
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

/** `latest`, if that still holds. @param {Pick<App, "trees" | "settings" | "core" | "canSearch">} app @param {Setup} [latest] @returns {Setup} */
export function setupOf({ trees, settings, core, canSearch }, latest) {
  const tree = treeNamed(trees, settings.way) ?? trees[0];
  const { past: text, added } = settings;
  const waiting = Boolean(text || added.length) && canSearch && !core;
  const sources = `${tree.name}\n${waiting}\n${added}\n${text}`;
  if (latest?.sources === sources) return latest;
  const id = (latest?.id ?? 0) + 1;
  const plain = { id, sources, tree, game: tree.game, past: [], notes: [], problem: "", waiting };
  if (!core || !(text || added.length)) return plain;
  try {
    const past = core.past(tree.game, text, { added });
    return { ...plain, past, game: core.today(tree.game, past), notes: core.notes };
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
  return setupOf({ ...app, trees, settings: app.settings });
}

/** As it was for a game that is over. @param {Pick<App, "setup" | "core">} app @param {string | null} secret @returns {Setup} */
export function setupBefore({ setup, core }, secret) {
  if (!core || !setup.past.length) return setup;
  const game = core.today(setup.tree.game, setup.past, secret);
  const same = game.rules.history?.answers === setup.game.rules.history?.answers;
  return same ? setup : { ...setup, game };
}
