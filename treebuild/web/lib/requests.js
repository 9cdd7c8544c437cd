// Games, trees and rows as the core takes them.

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./tree.js").Tree} Tree
 * @typedef {{rows?: import("./game.js").Row[], refused?: string[], boards?: number}} Position
 */

/** @param {Game} game */
function described(game) {
  const { weights, exponent, mode, max_guesses, objective = "mean", within = 0 } = game.rules;
  return {
    ...{ weights, exponent, mode, max_guesses, objective, within },
    never_lose: Boolean(game.rules.never_lose),
    answers: game.tiled(game.answers),
    others: game.tiled(game.rules.others),
    given_up: game.tiled(game.rules.given_up ?? []),
  };
}

/** @param {Game} game @param {Tree} tree */
function followed(game, { game: compiled, root, summary }) {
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
  const own = game === compiled ? null : described(compiled);
  return { nodes, forced: summary.forced.length, game: own };
}

/** @param {Game} game @param {import("./tree.js").Data} data @param {Tree} [tree] */
export const open = (game, data, tree) => ({
  ask: "open",
  game: described(game),
  tree: tree && followed(game, tree),
  spellings: game.rules.spellings,
  familiarity: game.words.map(game.rules.familiarity),
  slurs: game.tiled(game.rules.slurs),
  tables: data.tables,
  resources: {},
});

/** @param {Game} game @param {Position} position */
export const at = (game, { rows = [], refused = [], boards }) => ({
  ...(boards === undefined ? {} : { boards: Number.isInteger(boards) ? boards : 0 }),
  rows: rows.map(([word, colours]) => [game.tiled([word]), colours]),
  refused: game.tiled(refused),
});
