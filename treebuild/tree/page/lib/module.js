// What `export --format js` offers: the tree as a lookup, and the solver for any other position.
import { Solver } from "./solver.js";
import { readWays } from "./tree.js";

/** @typedef {string | (string | number)[]} Feedback */

const SPELLINGS = { B: /[b0._⬛⬜-]/gu, Y: /[y1🟨🟦]/gu, G: /[g2🟩🟧]/gu };

/**
 * @param {Feedback} feedback
 * @param {number} length
 */
function readColours(feedback, length) {
  const text = [feedback].flat().join("");
  let colours = text.replace(/\s|\ufe0e|\ufe0f|\u200b|\u200d/g, "");
  for (const [colour, spelling] of Object.entries(SPELLINGS))
    colours = colours.replace(spelling, colour);
  if (!/^[BYG]*$/.test(colours))
    throw new Error(`"${text}" is not feedback. Use B for grey, Y for yellow and G for green`);
  if (colours.length !== length)
    throw new Error(`feedback needs ${length} tiles, but "${text}" has ${colours.length}`);
  return colours;
}

/** @param {import("./tree.js").Data} data */
export function open(data) {
  const [{ game, root, summary }] = readWays(data);
  const solver = new Solver(data);
  const won = "G".repeat(game.length);

  /** @param {string} text */
  function spell(text) {
    const word = game.spelling(String(text));
    if (game.tilesOf(word).length !== game.length || /\s/.test(word))
      throw new Error(`"${text}" is not a word of ${game.length} letters`);
    return word;
  }

  return {
    /** The JSON of `treebuild info`. */
    info: summary,

    /**
     * The guess to play after this feedback to the tree's earlier guesses.
     * @param {Feedback[] | string} feedbacks
     */
    guess(feedbacks = []) {
      let node = root;
      for (const feedback of typeof feedbacks === "string" ? [feedbacks] : feedbacks) {
        const colours = readColours(feedback, game.length);
        if (colours === won) throw new Error(`the game is over: ${node.guess} won it`);
        const next = node.children.get(colours);
        if (!next) throw new Error(`no word of this tree fits ${node.guess}=${colours}`);
        node = next;
      }
      return node.guess;
    },

    /**
     * The JSON of `treebuild advise`. A move is ["crane", "BBYBB"] or "crane=BBYBB".
     * @param {([string, Feedback] | string)[]} moves
     * @param {import("./solver.js").Control & {top?: number}} options
     */
    async advise(moves = [], { top = 10, signal, onProgress } = {}) {
      if (!Number.isInteger(top) || top < 1) throw new Error("top must be 1 or more");
      /** @type {import("./game.js").Row[]} */
      const rows = moves.map((move) => {
        const [word, feedback = ""] = typeof move === "string" ? move.split(/=(?!.*=)/) : move;
        return [spell(word), readColours(feedback, game.length)];
      });
      return solver.advise(game, rows, { top, signal, onProgress });
    },

    /**
     * The JSON of `treebuild review --tree`. The last of `words` is the secret.
     * @param {string[]} words
     * @param {import("./solver.js").Control} options
     */
    async review(words, { signal, onProgress } = {}) {
      return solver.review(game, words.map(spell), { signal, onProgress });
    },
  };
}
