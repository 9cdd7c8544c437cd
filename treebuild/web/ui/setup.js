// The game in play: the chosen way, with today's odds if there are past answers.
import { wayNamed } from "../lib/tree.js";
import { messageOf } from "./dom.js";

/**
 * @typedef {object} Setup
 * @property {number} id Differs whenever the game does.
 * @property {string} sources
 * @property {import("../lib/tree.js").Way} way
 * @property {import("../lib/game.js").Game} game The way's own, unless there are past answers.
 * @property {string[]} notes On the past answers.
 * @property {boolean} waiting There are past answers, and the core has yet to load.
 */

/** `latest`, if that still holds. @param {import("./app.js").App} app @param {Setup} [latest] @returns {Setup} */
export function setupOf({ ways, settings, board, umpire, canSearch }, latest) {
  const way = wayNamed(ways, settings.way) ?? ways[0];
  // A word that was just solved counts from the next game on, so this one's review stays fair.
  const [word, colours] = board.rows.at(-1) ?? [];
  const fresh = word && settings.added.at(-1)?.[1] === word && /^G+$/.test(colours ?? "");
  const added = fresh ? settings.added.slice(0, -1) : settings.added;
  const waiting = Boolean(settings.past || added.length) && canSearch && !umpire;
  const sources = `${way.name}\n${waiting}\n${added}\n${settings.past}`;
  if (latest?.sources === sources) return latest;
  const plain = { id: (latest?.id ?? 0) + 1, sources, way, game: way.game, notes: [], waiting };
  if (!umpire || !(settings.past || added.length)) return plain;
  try {
    return { ...plain, ...umpire.today(way.game, settings.past, added) };
  } catch (error) {
    return { ...plain, notes: [`the stored past answers are not in use: ${messageOf(error)}`] };
  }
}
