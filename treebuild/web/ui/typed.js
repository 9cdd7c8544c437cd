// Reads what the player types or pastes: a word, colours, or a word and then its colours.
import { coloursOf } from "../lib/colours.js";
import { counted } from "./wording.js";

/** Commas part the boards. @param {string} text */
function marksOf(text) {
  const places = text.split(",").map(coloursOf);
  return places.includes(null) ? null : places.join();
}

/**
 * An unfinished text gives what there is so far, and a problem. `places` has each board's colours.
 * @param {import("../lib/game.js").Game} game @param {string} text
 * @param {boolean[]} open Whether each board takes colours. The others may be left out.
 */
export function readTyped(game, text, open) {
  const [first = "", ...rest] = text.trim().split(/\s+/);
  const tiles = game.tilesOf(game.spelling(first));
  let word = tiles.slice(0, game.length).join("");
  let colours = marksOf(tiles.slice(game.length).join("") + rest.join(""));
  // Letters such as b, y and g begin a word until there is a whole row of them that is no word.
  const marks = marksOf(text);
  const spellable = tiles.every((tile) => game.alphabet.includes(tile));
  if (marks !== null && !game.accepts(word) && (!spellable || marks.length >= game.length)) {
    [word, colours] = ["", marks];
  }
  const joined = open.length > 1 && !colours?.includes(",");
  const given = colours?.split(joined ? new RegExp(`(.{${game.length}})`) : ",") ?? [];
  const queue = joined || given.length !== open.length ? given.filter(Boolean) : given;
  const whole = queue.length === open.length;
  const places = open.map((takes, n) => (takes && (whole ? queue[n] : queue.shift())) || "");
  const filled = places.every((own, n) => !open[n] || own.length === game.length);

  let problem = "";
  if (word && (tiles.length < game.length || (colours === null && !rest.length))) {
    problem = `“${first}” has ${counted(tiles.length, "letter")}, and a word needs ${game.length}.`;
  } else if (game.tilesOf(word).some((t) => !game.alphabet.includes(t) && !/\p{L}/u.test(t))) {
    problem = `“${first}” is neither a word nor a row of colours.`;
  } else if (colours === null) {
    problem = "After the word, type its colours as 0, 1 and 2, or as B, Y and G.";
  } else if (colours && !(filled && (whole || !queue.length))) {
    const each = open.length > 1 ? " for each board that is not solved" : "";
    problem = `That is ${counted(given.join("").length, "colour")}, and a row needs ${game.length}${each}.`;
  }
  return { word, places: colours ? places : null, problem };
}
