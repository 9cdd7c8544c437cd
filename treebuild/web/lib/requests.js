// Games, trees and rows as the core takes them.
import { wordsOf } from "./tree.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {{rows?: import("./game.js").Row[], refused?: string[], boards?: number}} Position
 */

/** @param {Game} game */
const described = (game) => ({
  ...game.rules,
  answers: game.tiled(game.answers),
  others: game.tiled(game.rules.others),
  given_up: game.tiled(game.rules.given_up ?? []),
});

/** @param {Game} game @param {import("./tree.js").Data} data */
export function open(game, data) {
  const grade = (/** @type {number} */ n) => data.grades[data.familiarity.charCodeAt(n) - 97];
  const known = new Map(wordsOf(data).map((word, number) => [word, grade(number)]));
  return {
    ask: "open",
    game: described(game),
    familiarity: game.words.map((word) => known.get(word)),
    slurs: game.tiled(game.rules.slurs),
    tables: data.tables,
    resources: { kernel: "portable" },
  };
}

/** @param {Game} game @param {import("./tree.js").Way} way */
export function follow(game, { game: compiled, root, summary }) {
  const numbers = new Map(compiled.words.map((word, number) => [word, number]));
  const [all, feedback] = [[root], [0]];
  for (const node of all) {
    for (const [colours, child] of node.children) {
      all.push(child);
      feedback.push([...colours].reduce((number, colour) => 3 * number + "BYG".indexOf(colour), 0));
    }
  }
  const nodes = {
    guess: all.map((node) => numbers.get(node.guess)),
    feedback,
    children: all.map((node) => node.children.size),
    wins: all.map((node) => node.wins),
  };
  return {
    ask: "follow",
    nodes,
    proven: summary.proven,
    forced: summary.forced.length,
    game: game === compiled ? null : described(compiled),
  };
}

/** @param {Game} game @param {Position} position */
export const at = (game, { rows = [], refused = [], boards }) => ({
  boards,
  rows: rows.map(([word, colours]) => [game.tiled([word]), colours]),
  refused: game.tiled(refused),
});
