// Finds the words in a list with no dates, under its titles and headers, as game/wordfile.py does.

import { atLine, headingColumn, WEIGHT_HEADINGS, WORD_HEADINGS } from "./pasttext.js";

/** @typedef {import("./pasttext.js").TextRow} TextRow */

const PREAMBLE = 5; // Titles and headers are looked for in this many rows.

/** @param {string} text */
const letterCount = (text) => [...text].length;
/** @param {string} text */
const isLower = (text) => text === text.toLowerCase() && text !== text.toUpperCase();
/** @param {string} text */
export const isUpper = (text) => text === text.toUpperCase() && text !== text.toLowerCase();
/** @param {string} text */
export const isAlpha = (text) => /^\p{L}+$/u.test(text);
/** @param {string} text */
export const hasAlpha = (text) => /\p{L}/u.test(text);
/** @param {string} cell */
const looksNumeric = (cell) => /^[-+−]?[\d.,'’\s]*\d[.,]?([eE][-+]?\d+)?\s*%?$/.test(cell);
/** @param {string} cell A label is a number, a bullet or a date. */
const isLabel = (cell) =>
  looksNumeric(cell) || /^(?:[-*•]|\d+\)|\d{1,4}([-/])\d\d?\1\d{1,4})$/.test(cell);
/** @param {TextRow} row */
const wordsInRow = (row) =>
  row.cells
    .flatMap((cell) => (row.quoted.has(cell) ? cell : cell.split(/[\s,;]+/)))
    .filter(Boolean);
/** @param {TextRow[]} rows */
const ofOneLength = (rows) => new Set(rows.flatMap((row) => row.cells.map(letterCount))).size === 1;

/**
 * The words of a table that has them in one column, or null if `rows` are no such table.
 * @param {TextRow[]} all
 * @param {string[]} notes
 */
export function tableWords(all, notes) {
  const total = endsInTotal(all);
  const rows = total ? all.slice(0, -1) : all;
  const [column, start] = wordColumn(rows);
  if (column < 0) return null;
  const words = rows.slice(start).map(({ cells, line }) => {
    if (cells[column]) return cells[column];
    throw new Error(atLine(line, `no word in column ${column + 1}. Add one or delete the line`));
  });
  if (total) notes.push(atLine(all[rows.length].line, "skipped the total of the rows above"));
  notes.push(atLine(0, `took the words from column ${column + 1}`));
  noteSkipped(rows.slice(0, start), notes);
  return words;
}

/**
 * The words of a plain list or a grid.
 * @param {TextRow[]} rows
 * @param {(word: string) => boolean} isAnswer Settles a heading that could be a word.
 * @param {string[]} notes
 */
export function listedWords(rows, isAnswer, notes) {
  if (rows.length === 1 && rows[0].cells.join() === "word") return [];
  const length = usualLength(rows.slice(-2000).flatMap(wordsInRow));
  let start = 0;
  for (; start < Math.min(PREAMBLE, rows.length - 1); start++) {
    const heading = isHeading(rows, start, length);
    if (heading ?? !isAnswer(rows[start].cells[0])) continue;
    if (heading === null) noteTaken(rows[start], notes);
    break;
  }
  const words = rows.slice(start).flatMap(wordsInRow);
  if (words.length > 2 && /^\p{Lu}\p{Ll}*$/u.test(words[0]) && words.slice(1).every(isLower)) {
    noteTaken(rows[start], notes);
  }
  noteSkipped(rows.slice(0, start), notes);
  return words;
}

/**
 * @param {TextRow} row
 * @param {string[]} notes
 */
function noteTaken(row, notes) {
  const [word] = wordsInRow(row);
  notes.push(atLine(row.line, `took '${word}' as a word. If it is a title, put # before it`));
}

/**
 * @param {TextRow[]} rows
 * @param {string[]} notes
 */
function noteSkipped(rows, notes) {
  for (const { line, cells, separator } of rows) {
    const heading = cells.join(separator);
    const how = /[\s,;]/.test(heading) ? "" : ". To keep it as a word, move it below another word";
    notes.push(atLine(line, `skipped '${heading}' as a title or header${how}`));
  }
}

/**
 * Whether a spreadsheet's last row is called "total" and holds a column's sum.
 * @param {TextRow[]} rows
 */
function endsInTotal(rows) {
  const last = rows.length < 3 ? [] : rows[rows.length - 1].cells;
  /** @param {string} cell */
  const value = (cell = "") => (/^\d+([.,]\d+)?$/.test(cell) ? Number(cell.replace(",", ".")) : 0);
  return (
    last.some((cell) => /^(total|sum)$/i.test(cell)) &&
    last.map(value).some((total, column) => {
      const sum = rows.slice(0, -1).reduce((sum, row) => sum + value(row.cells[column]), 0);
      return Math.abs(sum - total) < total * 1e-9;
    })
  );
}

/**
 * The most common length; of equals, the later word's, since headings come first.
 * @param {string[]} words
 */
function usualLength(words) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const length of words.map(letterCount).reverse()) {
    counts.set(length, (counts.get(length) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/**
 * A table's column of words, or -1, and its first row of data.
 * @param {TextRow[]} rows
 */
function wordColumn(rows) {
  for (let index = Math.min(PREAMBLE, rows.length - 1) - 1; index >= 0; index--) {
    const pair = rows.slice(index, index + 2);
    const column = headingColumn(pair[0], WORD_HEADINGS);
    if (column < 0 || pair.some((row) => row.cells.length < 2)) continue;
    // In a grid of words, a word like "guess" is no header.
    if (!ofOneLength(pair) && !pair[0].cells.some(looksNumeric)) return [column, index + 1];
  }

  const last = rows.at(-1)?.cells ?? [];
  const textual = last.filter((cell) => cell && !isLabel(cell));
  if (textual.length !== 1 || last.length < 2) return [-1, 0];
  // Words beside numbers. Whatever comes before the first such row is a heading.
  const shape = last.map(isLabel).join();
  const alike = rows.map((row) => row.cells.map(isLabel).join() === shape);
  const start = alike.indexOf(true);
  /** @param {TextRow} row */
  const heads = (row) =>
    headingColumn(row, WEIGHT_HEADINGS) >= 0 ||
    wordsInRow(row).some((word) => letterCount(word) !== letterCount(textual[0]));
  const isTable =
    start <= PREAMBLE &&
    rows.slice(0, start).every(heads) &&
    alike.slice(start).every(Boolean) &&
    (isAlpha(textual[0]) || !ofOneLength(rows.slice(start)));
  return isTable ? [last.indexOf(textual[0]), start] : [-1, 0];
}

/**
 * Whether a row near the top is a title or header, or null if its form does not tell.
 * @param {TextRow[]} rows
 * @param {number} index
 * @param {number} length
 */
function isHeading(rows, index, length) {
  const [above, row, below] = [rows[index - 1], rows[index], rows.slice(index + 1)];
  const words = wordsInRow(row);
  const own = words.join("");
  const named = headingColumn({ ...row, cells: words }, WORD_HEADINGS) >= 0;
  const headed = above?.cells.length === 1 && headingColumn(above, WORD_HEADINGS) === 0;
  if (headed && !named && hasAlpha(own)) return false; // Titles come before a header.

  const body = below.slice(0, 5000).flatMap(wordsInRow);
  const sample = body.slice(-200).join("");
  const standsOut = (isLower(sample) && !isLower(own)) || (isUpper(sample) && !isUpper(own));
  const fits = words.filter((word) => letterCount(word) === length).length;
  if (words.length > 1) {
    const aloneBelow = below.slice(-20).every((other) => wordsInRow(other).length === 1);
    if (fits === words.length) {
      return named && standsOut && (aloneBelow || row.separator !== below[0].separator);
    }
    return 2 * fits <= words.length
      ? aloneBelow || named || standsOut || !fits
      : aloneBelow && (named || standsOut);
  }
  if (!own || (isAlpha(sample) && !hasAlpha(own))) return true; // A count, or an underline.
  if (!fits) {
    const headerFollows = headingColumn(below[0], WORD_HEADINGS) >= 0;
    return named || headerFollows || own.endsWith(":") || (standsOut && letterCount(own) > length);
  }
  if (!named) return false;

  // A heading that could itself be a word.
  const [word, ...lower] = [own, ...body].map((text) => text.toLowerCase());
  const inOrder = lower.length > 2 && lower.every((next, at) => !at || lower[at - 1] <= next);
  if (inOrder && word <= lower[0] && !standsOut) return false;
  return inOrder || standsOut || index > 0 || lower.includes(word) || null;
}
