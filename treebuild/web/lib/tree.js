// The trees that treebuild/web/export.py embeds. Playing them is a lookup.
import { Game } from "./game.js";

/**
 * A leaf is its word's number, in three of the DIGITS. Any other node is [, or ( if its guess
 * cannot win; that guess's number; its children; and ]. A child's feedback follows from any word
 * that it solves.
 * @typedef {string} Packed
 */

/** @typedef {string} Subset Of the words. Each character, from ?, has the bits of six of them. */

/**
 * @typedef {object} Data
 * @property {string} words The accepted words, sorted, as `wordsOf` reads them.
 * @property {string[]} [unpacked]
 * @property {Subset} familiar
 * @property {number[]} grades
 * @property {string} familiarity A letter for each familiar word, with a for the first grade.
 * @property {{answers: Subset, weights: number[] | null, lacks: Subset}[]} lists A game
 *   `lacks` the words that it does not accept.
 * @property {PackedTree[]} trees
 * @property {PackedTree | null} forBoards If several boards have lists of their own. Its tree is
 *   only an opener.
 * @property {Subset} classic For the daily model: the classic answers.
 * @property {string[]} tables Of openers, for the core.
 * @property {Record<string, string>} patterns Those of treebuild/reading/, for past answers.
 * @property {Record<string, string>} headings What each says of its column.
 * @property {string} worker The solver's script.
 * @property {string} core Its WebAssembly, gzipped, in Base64.
 */

/**
 * @typedef {object} PackedTree
 * @property {string} name
 * @property {number} list
 * @property {string} [lists] On a page: a digest of its words, for links.
 * @property {Omit<import("./game.js").Rules, "answers" | "others" | "weights" | "familiarity">} rules
 * @property {Packed} root
 * @property {Record<string, any>} summary The JSON of `treebuild info`.
 */

/** @typedef {Omit<PackedTree, "list" | "rules" | "root"> & {game: Game, root: Node}} Tree */

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDE";

/** The first number after the start that `skipped` matches. @param {Packed} packed @param {RegExp} skipped */
function numberIn(packed, skipped) {
  const [high, middle, low] = packed.replace(skipped, "");
  return (DIGITS.indexOf(high) * 41 + DIGITS.indexOf(middle)) * 41 + DIGITS.indexOf(low);
}

/** @param {Packed} packed */
function childrenOf(packed) {
  const found = [];
  for (let at = 4, start = 4, depth = 0; at < packed.length - 1; ) {
    const step = packed[at] === "]" ? -1 : "[(".includes(packed[at]) ? 1 : 0;
    depth += step;
    at += step < 0 ? 1 : 3 + step;
    if (depth) continue;
    found.push(packed.slice(start, at));
    start = at;
  }
  return found;
}

export class Node {
  /** @type {Map<string, Node> | undefined} */
  #children;
  #unpack;

  /** @param {Packed} packed @param {string[]} words @param {Game} game */
  constructor(packed, words, game) {
    this.wins = packed[0] !== "(";
    this.guess = words[numberIn(packed, /^[[(]/)];
    /** @type {() => [string, Node][]} */
    this.#unpack = () =>
      childrenOf(packed).map((child) => [
        game.feedback(this.guess, words[numberIn(child, /^(\(.{3})*\[?/)]),
        new Node(child, words, game),
      ]);
  }

  /** What to play after each feedback but the winning one. */
  get children() {
    this.#children ??= new Map(this.#unpack());
    return this.#children;
  }
}

/**
 * The tree of that name. On an earlier page, salet-daily and its twin had no opener in their names.
 * @param {Tree[]} trees @param {string} name
 */
export const treeNamed = (trees, name) =>
  trees.find((tree) => tree.name === name) ?? trees.find((tree) => tree.name === `salet-${name}`);

/** Each word starts with a capital, which says how much of the one before it keeps. @param {Data} data */
function wordsOf(data) {
  let word = "";
  data.unpacked ??= data.words.split(/(?=[A-Z])/).map((piece) => {
    word = [...word].slice(0, piece.charCodeAt(0) - 65).join("") + piece.slice(1);
    return word;
  });
  return data.unpacked;
}

/** @param {Data} data @param {Subset} subset */
export const wordsIn = (data, subset) =>
  wordsOf(data).filter((_, n) => ((subset.charCodeAt(Math.floor(n / 6)) - 63) >> (n % 6)) & 1);

/** @param {Data} data @returns {Tree[]} */
export function readTrees(data, trees = data.trees) {
  const words = wordsOf(data);
  /** @type {Map<string, number> | undefined} */
  let grades;
  const familiarity = (/** @type {string} */ word) => {
    const grade = (/** @type {number} */ n) => data.grades[data.familiarity.charCodeAt(n) - 97];
    grades ??= new Map(wordsIn(data, data.familiar).map((each, n) => [each, grade(n)]));
    return grades.get(word) ?? 0;
  };
  return trees.map(({ list, rules, root, ...about }) => {
    const { answers: listed, weights, lacks } = data.lists[list];
    const answers = wordsIn(data, listed);
    const taken = new Set([...answers, ...wordsIn(data, lacks)]);
    const others = words.filter((word) => !taken.has(word));
    const game = new Game({ ...rules, answers, others, weights, familiarity });
    return { ...about, game, root: new Node(root, words, game) };
  });
}
