// Reads what the player types or pastes: a word, colours, or a word and then its colours.
import { coloursOf } from "../lib/colours.js";
import { counted } from "./wording.js";

/** @typedef {{word: string, colours: string, problem: string}} Typed */

/**
 * An unfinished text gives what there is so far, and a problem.
 * @param {import("../lib/game.js").Game} game
 * @param {string} text
 * @returns {Typed}
 */
export function readTyped(game, text) {
  const [first = "", ...rest] = text.trim().split(/\s+/);
  const tiles = game.tilesOf(game.spelling(first));
  let word = tiles.slice(0, game.length).join("");
  let colours = coloursOf(tiles.slice(game.length).join("") + rest.join(""));
  // Letters such as b, y and g begin a word until there is a whole row of them that is no word.
  const marks = coloursOf(text);
  const spellable = tiles.every((tile) => game.alphabet.includes(tile));
  if (marks !== null && !game.accepts(word) && (!spellable || marks.length >= game.length)) {
    [word, colours] = ["", marks];
  }
  let problem = "";
  if (word && (tiles.length < game.length || (colours === null && !rest.length))) {
    problem = `“${first}” has ${counted(tiles.length, "letter")}, and a word needs ${game.length}.`;
  } else if (game.tilesOf(word).some((t) => !game.alphabet.includes(t) && !/\p{L}/u.test(t))) {
    problem = `“${first}” is neither a word nor a row of colours.`;
  } else if (colours === null) {
    problem = "After the word, type its colours as 0, 1 and 2, or as B, Y and G.";
  } else if (colours && colours.length !== game.length) {
    problem = `That is ${counted(colours.length, "colour")}, and a row needs ${game.length}.`;
  }
  return { word, colours: colours ?? "", problem };
}
