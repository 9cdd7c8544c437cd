// Reads played games: words, rows of colours, and the texts that games share.
// treebuild/game/played.py does the same, and tests/lookup.json holds the two together.
import { coloursOf } from "./colours.js";
import { InputError } from "./errors.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {{words: string[], colours: string[], places: (number | null)[]}} Given
 */

const SQUARES = /((?:[⬛⬜◼◻◾◽🟨🟦🟪🟩🟧](?:\ufe0e|\ufe0f)?)+)/u;
const NAMES = ["black", "white", "yellow", "blue", "purple", "green", "orange", "red", "brown"];
const NAME = new RegExp(
  `:(?:large\\\\?_)?(${NAMES.join("|")})\\\\?_(?:(?:large|medium)\\\\?_)?square:`,
  "g",
);
const SCORE = /^[(*]*(?:\d+|[Xx])\/\d+(\\?\*)?[).,!*]*$/; // As in `Wordle 1,234 X/6*`.
const UNITS = ["word", "words", "left", "remaining", "possible", "answers", "options", "bits"];

/** @param {string} text */
const tokensOf = (text) => text.split(/\s+/).filter(Boolean);
/** @param {string} text */
const unnamed = (text) =>
  text.replace(NAME, (_, name) => [..."⬛⬜🟨🟦🟪🟩🟧🟥🟫"][NAMES.indexOf(name)]);
/** @param {string} text */
const isLetters = (text) => /^\p{L}[\p{L}\p{M}]*$/u.test(text);
/** @param {string} text */
const isTitle = (text) => /^\p{Lu}\P{Lu}*$/u.test(text);

/** Whether a header says so. Two stars make it bold. @param {string} text */
export const inHardMode = (text) => /(^|[\s(])(\d+|[Xx])\/\d+\\?\*(\*\*)?(?![*\d=])/.test(text);

/** Whether it has squares, a score or a link. @param {Game} game @param {string} text */
export const isShared = (game, text) =>
  tokensOf(unnamed(text)).some(
    (token) =>
      [SQUARES, SCORE, /[🟥🟫]|^https?:\/\//u].some((sign) => sign.test(token)) &&
      !game.accepts(game.spelling(token)),
  );

/** Each row's word, or "", and its colours. @param {Given} given */
export function movesOf({ words, colours, places }) {
  const rows = words.length === colours.length ? words.map((_, row) => row) : places;
  const stray = rows.findIndex((row, n) => row === null || !colours[row] || rows.indexOf(row) < n);
  if (stray >= 0)
    throw new InputError(
      `${words[stray]} has no row of colours. Put it before its own, or delete it`,
    );
  return colours.map((marks, row) => [words[rows.indexOf(row)] ?? "", marks]);
}

/**
 * The words and the rows of colours, each in their order. If the words are known to be `named`, a
 * phone may have given the first of them a capital.
 * @param {Game} game @param {string} text @returns {Given}
 */
export function readPlayed(game, text, named = false) {
  const { length } = game;
  const isWord = (/** @type {string} */ piece) => game.accepts(game.spelling(piece));
  const sized = (/** @type {string} */ piece) =>
    game.tilesOf(game.spelling(piece)).length === length;
  const fits = (/** @type {string} */ piece) => isWord(piece) || (sized(piece) && isLetters(piece));
  const isRow = (/** @type {string} */ piece) => piece[0] === "=" && !isWord(piece);

  /** Words, and colours with = before them. @param {string} line */
  const typed = (line) =>
    tokensOf(line).flatMap((token) => {
      if (isWord(token)) return [token];
      const [word, marks] = token.replace(/,+$/, "").split(/=(?!.*=)/);
      if (marks && sized(word) && coloursOf(marks)) return [word, `=${marks}`];
      const pieces = token.split(",").filter(Boolean);
      return pieces.map((p) => (p[0] !== "=" && coloursOf(p) && !isWord(p) ? `=${p}` : p));
    });

  /** Whether it has only words and whole rows, which may come tile by tile. @param {string} line */
  function isTyped(line) {
    const pieces = typed(line);
    const sizes = pieces.filter(isRow).map((row) => coloursOf(row)?.length || -1);
    const whole = sizes.every((size) => size === 1 || size % length === 0);
    const sum = sizes.reduce((a, b) => a + b, 0);
    return whole && sum % length === 0 && pieces.every((piece) => isRow(piece) || fits(piece));
  }

  /** Among other text, only words in capitals were played. @param {string[]} tokens @param {boolean} beside */
  function remark(tokens, beside) {
    const pieces = [];
    const strange = new RegExp(`^([^\\0-\\u24ff]{${length}}|(:\\w+:){${length}})$`, "u");
    let [chatty, counted] = [false, false];
    for (const piece of typed(tokens.join(" "))) {
      const word = isWord(piece)
        ? piece
        : piece.replace(/^[-.:;()[\]"'*=]+|[-.:;()[\]"'*=]+$/g, "");
      const marks = piece.replace(/=|\ufe0e|\ufe0f/g, "");
      if (isRow(piece)) {
        if (marks.length === length && !/^[12]\d*$/.test(marks)) pieces.push(piece);
      } else if (counted && UNITS.includes(word)) continue;
      else if (fits(word) && (beside || !isTitle(word))) pieces.push(word);
      else if (strange.test(marks))
        throw new InputError(`${piece} is no row of colours that is known. Use ⬛, 🟨 and 🟩`);
      else chatty ||= isLetters(word.replace(/[!?]+$/, ""));
      counted = /\d/.test(piece);
    }
    return pieces.filter(
      (piece) => !chatty || isRow(piece) || /^\P{Ll}*\p{Lu}\P{Ll}*$/u.test(piece),
    );
  }

  /** The same as `typed`, from among scores, counts and remarks. @param {string} line */
  function shared(line) {
    const strange = /[🟥🟫]/u.exec(line);
    if (strange) throw new InputError(`${strange[0]} is no colour of this game. Use ⬛, 🟨 and 🟩`);
    const parts = line.split(new RegExp(`${SQUARES.source}|\\|+|>!|!<|\`|\\*\\*`, "u"));
    let beside = false;
    return parts.flatMap((part, index) => {
      beside ||= Boolean(index % 2 && part);
      if (index % 2) return part ? [`=${part}`] : [];
      /** @type {string[][]} */
      const [found, said] = [[], []];
      for (const token of tokensOf(part)) {
        if (isWord(token) || !SCORE.test(token)) said.push(token);
        else {
          // A score follows a name and a number, unless it is that of a row's word.
          while (/^[(#]*\d[\d,.]*[):]*$/.test(said.at(-1) ?? "")) said.pop();
          const last = said.at(-1) ?? "";
          if (!beside || !fits(last) || isTitle(last)) said.pop();
          found.push(...remark(said.splice(0), beside));
        }
      }
      return [...found, ...remark(said, SQUARES.test(line))];
    });
  }

  const lines = unnamed(text).split(/[\r\n]+/);
  const read = isShared(game, text) && !lines.every(isTyped) ? shared : typed;
  /** @type {Given} */
  const given = { words: [], colours: [], places: [] };
  const { words, colours, places } = given;
  for (const line of lines) {
    const [firstWord, firstRow] = [words.length, colours.length];
    let row = "";
    for (const piece of read(line)) {
      const [begun, marks] = [row, isRow(piece) ? coloursOf(piece) : null];
      if (marks !== null) row += marks;
      else if (sized(piece)) places[words.push(game.spelling(piece)) - 1] = colours.length;
      else throw new InputError(`“${piece}” is not a word of ${length} letters`);
      if ((begun && marks === null) || (row.length > length && (begun || row.length % length)))
        throw new InputError(
          `a row needs ${length} colours: look at or before “${piece.replace(/^=/, "")}”`,
        );
      if (row.length >= length) {
        colours.push(...(row.match(new RegExp(`.{${length}}`, "g")) ?? []));
        row = "";
      }
    }
    if (row) throw new InputError(`a row needs ${length} colours, but one has ${row.length}`);
    const [rows, count] = [colours.length - firstRow, words.length - firstWord];
    for (let n = 0; n < count && (!rows || rows === count); n++)
      places[firstWord + n] = rows ? firstRow + n : null;
  }
  if (!named || words.length) return given;
  return readPlayed(
    game,
    text.replace(/^\p{L}/gmu, (first) => first.toLowerCase()),
  );
}
