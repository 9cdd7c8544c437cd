// The trees that treebuild/web/export.py embeds. Playing them is a lookup.
import { Game } from "./game.js";

/**
 * A leaf is its word's number. Any other node is its guess's number, inverted if the guess cannot
 * win, and then its children. A child's feedback follows from any word that it solves.
 * @typedef {number | [number, ...any[]]} Packed
 */

/**
 * @typedef {object} Data
 * @property {string} words The accepted words, sorted, with spaces between them.
 * @property {number[]} familiarity For each word. It settles ties.
 * @property {{answers: number[], weights: number[] | null}[]} lists
 * @property {PackedWay[]} ways
 * @property {number[]} classic For the daily model: the steps in `words` between classic answers.
 * @property {string[]} headings What people call a column of words.
 * @property {string} worker The solver's script.
 * @property {string} core Its WebAssembly, gzipped, in Base64.
 */

/**
 * @typedef {object} PackedWay
 * @property {string} name
 * @property {number} list
 * @property {Omit<import("./game.js").Rules, "answers" | "others" | "weights">} rules
 * @property {Packed} root
 * @property {Record<string, any>} summary The JSON of `treebuild info`.
 * @property {string} claim What is proven about the tree.
 */

/** @typedef {Omit<PackedWay, "list" | "rules" | "root"> & {game: Game, root: Node}} Way */

/**
 * @param {Packed} packed
 * @returns {number}
 */
function anySolved(packed) {
  if (typeof packed === "number") return packed;
  return packed[0] >= 0 ? packed[0] : anySolved(packed[1]);
}

export class Node {
  /** @type {Map<string, Node> | undefined} */
  #children;
  #unpack;

  /**
   * @param {Packed} packed
   * @param {string[]} words
   * @param {Game} game
   */
  constructor(packed, words, game) {
    const [number, ...rest] = typeof packed === "number" ? [packed] : packed;
    this.wins = number >= 0;
    this.guess = words[this.wins ? number : ~number];
    /** @type {() => [string, Node][]} */
    this.#unpack = () =>
      rest.map((child) => [
        game.feedback(this.guess, words[anySolved(child)]),
        new Node(child, words, game),
      ]);
  }

  /** What to play after each feedback but the winning one. */
  get children() {
    this.#children ??= new Map(this.#unpack());
    return this.#children;
  }

  /** @returns {string[]} */
  solved() {
    const below = [...this.children.values()].flatMap((child) => child.solved());
    return this.wins ? [this.guess, ...below] : below;
  }
}

/**
 * The guesses with which a way finds `secret`, or null if its tree does not cover that word.
 * @param {Way} way
 * @param {string} secret
 */
export function pathTo({ game, root }, secret) {
  const path = [];
  for (let /** @type {Node | undefined} */ node = root; node; ) {
    path.push(node.guess);
    if (node.guess === secret) return path;
    node = node.children.get(game.feedback(node.guess, secret));
  }
  return null;
}

/** @param {Data} data @returns {Way[]} */
export function readWays(data) {
  const words = data.words.split(" ");
  return data.ways.map(({ list, rules, root, ...about }) => {
    const { answers, weights } = data.lists[list];
    const taken = new Set(answers);
    const others = words.filter((_, number) => !taken.has(number));
    const game = new Game({ ...rules, answers: answers.map((n) => words[n]), others, weights });
    return { ...about, game, root: new Node(root, words, game) };
  });
}
