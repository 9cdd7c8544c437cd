// What `export --format js` offers: the tree as a lookup, and the solver for any other position.
import { coloursOf } from "./lib/colours.js";
import { InputError, NoWordFitsError } from "./lib/errors.js";
import { inHardMode, readPlayed } from "./lib/played.js";
import { Solver } from "./lib/solver.js";
import { readTrees } from "./lib/tree.js";
import { SyncCore } from "./lib/sync_core.js";

export { InputError, NoWordFitsError, TreebuildError } from "./lib/errors.js";

/**
 * @typedef {string | (string | number)[]} Feedback
 * @typedef {([string, Feedback] | Feedback)[] | string} Moves Each is ["crane", "BBYBB"] or
 *   "crane=BBYBB", or only the feedback to the suggested word.
 * @typedef {import("./lib/solver.js").Control} Control
 */

/** @param {{opener?: string, mode?: string, history?: string, date?: string, boards?: number}} options As `treeplay` takes them. */
export async function load({ opener, mode, history, date: day, boards, ...others } = {}) {
  for (const name of Object.keys(others)) throw new InputError(`there is no option "${name}"`);
  // @ts-expect-error The export defines it.
  const data = JSON.parse(TREE_DATA);
  const [tree] = readTrees(data);
  let { game } = tree;
  if (mode && !["normal", "hard", "strict"].includes(mode))
    throw new InputError(`there is no mode "${mode}"`);
  if (mode && mode !== game.rules.mode) game = game.changed({ mode });
  if (day !== undefined && history === undefined) throw new InputError("date goes with history");
  if (day !== undefined && new Date(day).toJSON()?.slice(0, 10) !== day)
    throw new InputError(`"${day}" is not a date like 2025-05-21`);
  const plain = game;
  let core = history === undefined ? undefined : await SyncCore.load(data);
  const past = core?.past(plain, history ?? "", { day });
  if (core && past) game = core.today(plain, past, { day });
  const [setup, solver] = [{ game, tree }, new Solver(data)];
  const several = boards !== undefined;
  const opening =
    opener === undefined ? [tree.root.guess] : (several ? opener.split(",") : [opener]).map(spell);
  if (!opening.every((word) => game.accepts(word)))
    throw new InputError(`"${opener}" is not an accepted word of this game`);

  /** @param {unknown} feedback */
  function readColours(feedback) {
    const text = [feedback].flat().join("");
    const colours = coloursOf(text);
    if (colours === null)
      throw new InputError(
        `"${text}" is not feedback. Use B for grey, Y for yellow and G for green`,
      );
    if (colours.length !== game.length)
      throw new InputError(
        `feedback needs ${game.length} tiles, but "${text}" has ${colours.length}`,
      );
    return colours;
  }

  /** A move's word, or "", and its feedback. @param {Moves[number]} move @returns {unknown[]} */
  function partsOf(move) {
    const named = (word = "") => game.tilesOf(game.spelling(word)).length === game.length;
    const marked = (text = "") => coloursOf(text.replaceAll(",", "")) !== null;
    const parts =
      typeof move === "string" ? /^\s*(\S+?)(?:=(?!.*=)|\s+=?)(.*)$/s.exec(move)?.slice(1) : move;
    const [first] = Array.isArray(parts) && parts.length === 2 ? parts : [];
    if (typeof first !== "string")
      return typeof move === "string" && !marked(move) && named(move) ? [move, ""] : ["", move];
    return marked(first) && !(named(first) && (!several || game.accepts(game.spelling(first))))
      ? ["", move]
      : [...(parts ?? [])];
  }

  /** @param {import("./lib/game.js").Row[]} rows @param {Control} control */
  function nextAfter(rows, control) {
    const request = { ask: several ? "next on boards" : "next", opener: game.tiled(opening) };
    return solver.ask(setup, request, { rows, boards }, control);
  }

  /** @param {Moves} moves @param {Control} control */
  async function readMoves(moves, control) {
    /** @type {import("./lib/game.js").Row[]} */
    const rows = [];
    for (const [word, feedback] of [moves].flat().map(partsOf)) {
      if (word && feedback === "")
        throw new InputError(`"${word}" is neither feedback nor a move such as crane=BBYBB`);
      const places = several ? [feedback].flat().join().split(",") : [feedback];
      const row = places.map((each) => (several && !each ? "" : readColours(each))).join();
      const own = word || (rows.length ? (await nextAfter(rows, control)).guess : opening[0]);
      rows.push([spell(own), row]);
    }
    return rows;
  }

  /** @param {string} text */
  function spell(text) {
    const word = game.spelling(String(text));
    if (game.tilesOf(word).length !== game.length || /\s/.test(word))
      throw new InputError(`"${text}" is not a word of ${game.length} letters`);
    return word;
  }

  return {
    /** The JSON of `treebuild info`. */
    info: tree.summary,

    /**
     * The guess to play after this feedback to the tree's earlier guesses.
     * @param {Feedback[] | string} feedbacks
     */
    guess(feedbacks = []) {
      let node = tree.root;
      for (const feedback of Object(feedbacks) === feedbacks ? feedbacks : [feedbacks]) {
        const colours = readColours(feedback);
        if (/^G+$/.test(colours)) throw new InputError(`the game is over: ${node.guess} won it`);
        const next = node.children.get(colours);
        if (!next) throw new NoWordFitsError(`no word of this tree fits ${node.guess}=${colours}`);
        node = next;
      }
      return node.guess;
    },

    /** The object that `treeplay --json` prints. @param {Moves} moves @param {Control} control */
    async next(moves = [], control = {}) {
      return nextAfter(await readMoves(moves, control), control);
    },

    /** The JSON of `treebuild advise`. @param {Moves} moves @param {Control & {top?: number}} options */
    async advise(moves = [], { top = 10, ...control } = {}) {
      if (!Number.isInteger(top) || top < 1) throw new InputError("top must be 1 or more");
      const request = several
        ? { ask: "advise on boards", top }
        : { ask: "advise", top, playing: true, opener: game.tiled(opening) };
      return solver.ask(setup, request, { rows: await readMoves(moves, control), boards }, control);
    },

    /** The JSON of `treebuild review`. @param {Moves | string} words @param {Control} control */
    async review(words, control = {}) {
      core ??= await SyncCore.load(data);
      const text = typeof words === "string" ? words : words.flat(2).join(" ");
      const starred = !mode && plain.rules.mode === "normal" && inHardMode(text);
      const own = starred ? plain.changed({ mode: "hard" }) : plain;
      const played = core.played(own, readPlayed(own, text, true));
      const before = {
        tree,
        game: past ? core.today(own, past, { day, secret: played.secret }) : own,
      };
      const request = { ask: "review", secret: played.secret && own.tiled([played.secret]) };
      return { ...(await solver.ask(before, request, played, control)), date: day ?? null };
    },
  };
}
