// From the text of a list of past answers to JSON or rows of cells, as game/text.py does it.
// No pattern here looks behind, since older iPhones would then refuse the whole page.

/** @typedef {{line: number, cells: string[], separator: string, quoted: Set<string>}} TextRow */
/** @typedef {string | boolean | null | Json[] | {pairs: [string, Json][]}} Json */

export const WORD_HEADINGS = `word words wordlist list answer answers guess guesses solution
  solutions target targets opener openers entry entries term terms lemma token text name value item
  prime primes equation equations woord woorden wort wörter mot mots palabra palabras parola parole
  palavra palavras kelime sana sanat ord slovo słowo słowa слово слова wordle title vocab`.split(
  /\s+/,
);
export const WEIGHT_HEADINGS = `weight weights count counts freq frequency probability prob p score
  n occurrences gewicht anzahl häufigkeit aantal frequentie poids fréquence peso frecuencia`.split(
  /\s+/,
);

const QUOTED_CELL = /(^|[\s,;])("(?:[^"]|"")*"|'[^'\s]*'|“[^”]*”|‘[^’\s]*’)(?![^\s,;])/g;
const JSON_TOKEN = /"((?:[^"\\]|\\.)*)"(\s*:)?|-?\d[\d.eE+-]*|NaN/g;

/**
 * A note or an error's message, with its place.
 * @param {number} line 0 if it has none.
 * @param {string} text
 */
export function atLine(line, text) {
  return `past answers${line ? `, line ${line}` : ""}: ${text}`;
}

/** @param {string} text */
export function cleanText(text) {
  const content = text
    .replace(/\r\n?/g, "\n")
    .replace(/[\u00ad\u200b-\u200f\u2060\ufeff]|\cZ+$/g, "");
  const bad = /\ufffd|(?![\s\x85])\p{Cc}/u.exec(content);
  if (!bad) return content.normalize("NFC");
  const problem = bad[0] === "\ufffd" ? "this is not UTF-8 text" : "this is binary data, not text";
  const line = content.slice(0, bad.index).split("\n").length;
  throw new Error(atLine(line, `${problem}. Save it as plain text or CSV, in UTF-8`));
}

/**
 * The JSON in `text`, or null if it is not meant as JSON. Numbers stay strings, and an object
 * becomes pairs, so that no repeated key is lost.
 * @param {string} text
 * @returns {Json}
 */
export function readJson(text) {
  const content = text.replace(/^[ \t]*(#|\/\/|```).*/gm, "");
  if (!/^\s*[[{]/.test(content)) return null;
  try {
    JSON.parse(content.replace(/\bNaN\b/g, "0.0"));
  } catch (error) {
    if (!/^\s*[[{]+(\s|["']|[\p{L}\d_]+,)/u.test(content)) return null; // Words made of brackets.
    throw new Error(atLine(0, `broken JSON: ${/** @type {Error} */ (error).message}`));
  }
  const numbered = content.replace(JSON_TOKEN, (token, inside, colon, at) =>
    colon ? `"${at} ${inside}":` : inside === undefined ? `"${token}"` : token,
  );
  return JSON.parse(numbered, (_, value) =>
    value?.constructor === Object
      ? { pairs: Object.entries(value).map(([key, inner]) => [key.replace(/\d+ /, ""), inner]) }
      : value,
  );
}

/**
 * Each line that is not blank or a comment, split at tabs, semicolons, commas or spaces.
 * @param {string} text
 * @returns {TextRow[]}
 */
export function readRows(text) {
  return text.split("\n").flatMap((written, index) => {
    if (index === 0 && /^sep=.$/.test(written)) return []; // Excel's hint.
    // Quoted text is set aside, so that nothing in it counts as a separator.
    /** @type {string[]} */
    const aside = [];
    const line = written
      .replace(QUOTED_CELL, (_, before, cell) => {
        aside.push(cell.slice(1, -1).replaceAll('""', '"').trim());
        return `${before}\0`;
      })
      .replace(/(^|[\s,;])#.*/, "");
    const quoted = new Set(aside);
    let separator = [..."\t;,"].find((mark) => line.trim().includes(mark)) ?? " ";
    if (separator === "," && /^\s*[^\s,]+\s+[-+\d.]+(,[\d.]+)+\s*$/.test(line)) {
      separator = " "; // A word, then a number with commas in it.
    }
    const cells = (separator === " " ? line.trim().split(/\s+/) : line.split(separator)).map(
      (cell) => cell.trim().replaceAll("\0", () => aside.shift() ?? ""),
    );
    while (cells.at(-1) === "") cells.pop();
    return cells.length ? [{ line: index + 1, cells, separator, quoted }] : [];
  });
}

/**
 * The cell of `row` that names the earliest of `headings`, or -1.
 * @param {TextRow} row
 * @param {string[]} headings
 */
export function headingColumn(row, headings) {
  const names = row.cells.map((cell) => cell.toLowerCase().replace(/:+$/, ""));
  return headings.map((heading) => names.indexOf(heading)).find((column) => column >= 0) ?? -1;
}
