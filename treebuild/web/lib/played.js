// Reads played games: words, rows of colours and shared grids. The core pairs them up.
// treebuild/game/played.py does the same, and tests/lookup.json holds the two together.
import { coloursOf } from "./colours.js";

const SQUARES = "((?:[⬛⬜🟨🟦🟩🟧](?:\ufe0e|\ufe0f)?)+)";
// A link, or a name and a score such as `Wordle 1,234 X/6*`.
const CAPTION = /https?:\/\/\S+|(?:\p{L}+:? +)?(?:#?\d[\d,. ]* +)?\b(?:\d+|[Xx])\/\d+\*?/gu;

/** The words and the rows of colours, each in their order. @param {import("./game.js").Game} game @param {string} text */
export function readPlayed(game, text) {
  const isWord = (/** @type {string} */ piece) => game.accepts(game.spelling(piece));
  const fits = (/** @type {string} */ piece) =>
    game.tilesOf(game.spelling(piece)).length === game.length;
  const tokens = (/** @type {string} */ some) => some.split(/\s+/).filter(Boolean);

  /** @param {string} token */
  function pieces(token) {
    if (isWord(token)) return [token];
    const [word, marks] = token.replace(/,+$/, "").split(/=(?!.*=)/);
    if (marks && fits(word) && coloursOf(marks)) return [word, `=${marks}`];
    return token.split(new RegExp(`[,|]|${SQUARES}`, "u")).filter(Boolean);
  }

  const square = new RegExp(`^[^=]*?${SQUARES}`, "u");
  const shared = tokens(text).some((token) => square.test(token) && !isWord(token));
  /** @type {{words: string[], colours: string[]}} */
  const found = { words: [], colours: [] };
  let row = "";
  for (const token of tokens(shared ? text.replace(CAPTION, " ") : text)) {
    for (const piece of pieces(token)) {
      const [marks, begun, count] = [coloursOf(piece), row, found.words.length];
      if (isWord(piece)) found.words.push(game.spelling(piece));
      else if (shared && piece[0] !== "=" && !square.test(piece)) {
        // Counts and a bot's remarks stand around a grid too.
        if (fits(piece) && !/\d/.test(piece)) found.words.push(game.spelling(piece));
      } else if (marks !== null) row += marks;
      else if (fits(piece)) found.words.push(game.spelling(piece));
      else throw new Error(`“${piece}” is not a word of ${game.length} letters`);
      const over = row.length > game.length && (begun || row.length % game.length);
      if (over || (begun && found.words.length > count))
        throw new Error(`a row needs ${game.length} colours: look at or before “${token}”`);
      if (row.length >= game.length) {
        found.colours.push(...(row.match(new RegExp(`.{${game.length}}`, "g")) ?? []));
        row = "";
      }
    }
  }
  if (row) throw new Error(`a row needs ${game.length} colours, but the last has ${row.length}`);
  return found;
}
