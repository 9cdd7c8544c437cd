// The game in play: the chosen way, with today's odds if there are past answers.
import { readPast, todaysGame } from "../lib/history.js";
import { messageOf } from "./dom.js";

/**
 * @typedef {import("../lib/tree.js").Way} Way
 * @typedef {object} Setup
 * @property {number} id Differs whenever the game does.
 * @property {Way} way
 * @property {import("../lib/game.js").Game} game The way's own, unless there are past answers.
 * @property {string[]} notes On the past answers.
 */

/**
 * @param {Way} way
 * @param {string} text
 * @param {[string, string][]} added
 * @param {import("../lib/tree.js").Data} data
 */
function withPast({ game }, text, added, data) {
  if (!text && !added.length) return { game, notes: [] };
  try {
    const { past, notes } = text ? readPast(text, game) : { past: [], notes: [] };
    const dated = past.some(({ day }) => day);
    // A newer list may hold the added words already.
    const more = added
      .map(([day, word]) => ({ day: dated ? day : null, word }))
      .filter(({ day, word }) => !past.some((old) => old.word === word && old.day === day))
      .filter(({ word }) => game.accepts(word));
    const today = todaysGame(game, [...past, ...more], data);
    return { game: today.game, notes: [today.note, ...notes] };
  } catch (error) {
    return { game, notes: [`the stored past answers are not in use: ${messageOf(error)}`] };
  }
}

export class Setups {
  /** @param {Way[]} ways @param {import("../lib/tree.js").Data} data */
  constructor(ways, data) {
    this.ways = ways;
    this.data = data;
    this.sources = "";
    /** @type {Setup} */
    this.latest = { id: 0, way: ways[0], game: ways[0].game, notes: [] };
  }

  /** @param {import("./state.js").State} state */
  of({ settings, board }) {
    const way = this.ways.find(({ name }) => name === settings.way) ?? this.ways[0];
    // A word that was just solved counts from the next game on, so this one's review stays fair.
    const [word, colours] = board.rows.at(-1) ?? [];
    const fresh = word && settings.added.at(-1)?.[1] === word && /^G+$/.test(colours ?? "");
    const added = fresh ? settings.added.slice(0, -1) : settings.added;
    const sources = `${way.name}\n${added}\n${settings.past}`;
    if (sources !== this.sources) {
      this.sources = sources;
      const today = withPast(way, settings.past, added, this.data);
      this.latest = { id: this.latest.id + 1, way, ...today };
    }
    return this.latest;
  }
}
