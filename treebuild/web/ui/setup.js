// The game in play: the chosen way, with today's odds if there are past answers.
import { wayNamed } from "../lib/tree.js";
import { messageOf } from "./dom.js";

/**
 * @typedef {import("./app.js").App} App
 * @typedef {object} Setup
 * @property {number} id Differs whenever the game does.
 * @property {string} sources
 * @property {import("../lib/tree.js").Way} way
 * @property {import("../lib/game.js").Game} game The way's own, unless there are past answers.
 * @property {import("../lib/umpire.js").Entry[]} past
 * @property {string[]} notes On the past answers.
 * @property {string} problem Why they cannot be read.
 * @property {boolean} waiting There are past answers, and the core has yet to load.
 */

/** `latest`, if that still holds. @param {Pick<App, "ways" | "settings" | "umpire" | "canSearch">} app @param {Setup} [latest] @returns {Setup} */
export function setupOf({ ways, settings, umpire, canSearch }, latest) {
  const way = wayNamed(ways, settings.way) ?? ways[0];
  const { past: text, added } = settings;
  const waiting = Boolean(text || added.length) && canSearch && !umpire;
  const sources = `${way.name}\n${waiting}\n${added}\n${text}`;
  if (latest?.sources === sources) return latest;
  const id = (latest?.id ?? 0) + 1;
  const plain = { id, sources, way, game: way.game, past: [], notes: [], problem: "", waiting };
  if (!umpire || !(text || added.length)) return plain;
  try {
    const past = umpire.past(way.game, text, { added });
    return { ...plain, past, game: umpire.today(way.game, past), notes: umpire.notes };
  } catch (error) {
    return { ...plain, problem: messageOf(error) };
  }
}

/** For a game that was played in hard mode. @param {App} app @returns {Setup} */
export function setupInHardMode(app) {
  const { way } = app.setup;
  if (way.game.rules.mode !== "normal") return app.setup;
  const twin = wayNamed(app.ways, `${way.name}-hard`);
  const ways = [twin ?? { ...way, game: way.game.changed({ mode: "hard" }) }];
  return setupOf({ ...app, ways, settings: app.settings });
}

/** As it was for a game that is over. @param {Pick<App, "setup" | "umpire">} app @param {string | null} secret @returns {Setup} */
export function setupBefore({ setup, umpire }, secret) {
  if (!umpire || !setup.past.length) return setup;
  const game = umpire.today(setup.way.game, setup.past, secret);
  const same = game.rules.history?.answers === setup.game.rules.history?.answers;
  return same ? setup : { ...setup, game };
}
