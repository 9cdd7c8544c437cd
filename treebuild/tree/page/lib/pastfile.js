// Finds past answers, and their dates if they have any, as game/pastfile.py does. Beyond that,
// any list may be followed by plain words, one a line, which is how the page adds to it.

import { atLine, cleanText, headingColumn, readJson, readRows, WORD_HEADINGS } from "./pasttext.js";
import { hasAlpha, isAlpha, isUpper, listedWords, tableWords } from "./pastwords.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./pasttext.js").Json} Json */
/** @typedef {{day: string | null, word: string}} Past The day is an ISO date. */
/** @typedef {{line: number, written: string, word: string}} Found `written` is a date, or "". */

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH_PATTERN =
  "\\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?" +
  "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?";
const YEAR_PATTERN = "(?:19|20)\\d\\d\\b(?![-/.]\\d)"; // And not the start of another date.
const DAY_PATTERN = "\\b\\d\\d?(?:st|nd|rd|th)?";
const DATES = new RegExp(
  [
    /\b\d{1,4}([-/.])\d\d?\1\d{1,4}(?!\d)(?:[T ]\d\d?:[\d:.]+(?:Z|[+-][\d:]+| [AP]M)?)?/.source,
    `${MONTH_PATTERN} ${DAY_PATTERN},? ${YEAR_PATTERN}`,
    `${DAY_PATTERN}[ -]${MONTH_PATTERN}(?:[ -]${YEAR_PATTERN}|, ${YEAR_PATTERN}|-\\d\\d\\b)`,
  ].join("|"),
  "gi",
);
// The orders of a date's pieces, in the letters of strptime.
const DATE_ORDERS = ["Ymd", "mdY", "dmY", "mdy", "dmy"];
const NAMED_ORDERS = ["bdY", "dbY", "dby"];

/** @param {string} text */
const datesIn = (text) => text.match(DATES) ?? [];
/** @param {Json} value */
const isDate = (value) => typeof value === "string" && datesIn(value)[0] === value.trim();
/** @param {string} word */
const undated = (word) => ({ day: null, word });

/**
 * The past answers in `source`, as they were written.
 * @param {string} source
 * @param {Game} game It tells an answer from the other words on its line.
 * @param {string[]} notes
 * @returns {Past[]}
 */
export function findPast(source, game, notes) {
  const text = cleanText(source).replace(/#(?=\d)/g, ""); // #1432 starts no comment.
  const lines = text.split("\n");
  let end = lines.length;
  while (end && /^\s*[^\s,;[\]{}]*\s*$/.test(lines[end - 1]) && !isDate(lines[end - 1])) end--;
  const body = lines.slice(0, end).join("\n");
  const added = readRows(lines.slice(end).join("\n").replaceAll("```", ""))
    .flatMap((row) => row.cells)
    .map(undated);

  const data = readJson(body);
  if (data !== null) {
    const past = withDays(inJson(data));
    if (past.length || !/^\s*\{/.test(text)) return [...past, ...added];
    throw new Error(atLine(0, "there are no past answers in it"));
  }
  const rows = readRows(text);
  const own = rows.filter((row) => row.line <= end);
  if (own.length === 1 && ["date", "word"].every((name) => own[0].cells.includes(name))) {
    return added;
  }
  // One date above plain words may be in their title, unless it stands beside a single word.
  const dates = datesIn(text).length;
  const last = own.at(-1)?.cells.join(" ") ?? "";
  const isEntry = last.replace(DATES, " ").match(/\p{L}+/gu)?.length === 1;
  if (dates && 2 * dates >= (dates > 1 || isEntry ? own : rows).length) {
    return withDays(inDatedLines(text, game, notes));
  }
  const table = own.length > 1 || !added.length ? tableWords(own, notes) : null;
  if (table) return [...table.map(undated), ...added];
  return listedWords(rows, (word) => game.weightOf.has(game.spelling(word)), notes).map(undated);
}

/**
 * From lists of words or records, or a map between dates and words, however wrapped.
 * @param {Json} data
 * @returns {Found[]}
 */
function inJson(data) {
  /** @type {(written: string | undefined, word: string) => Found} */
  const found = (written, word) => ({ line: 0, written: written ?? "", word });
  if (typeof data !== "object" || data === null) return [];
  if (Array.isArray(data)) {
    const texts = data.filter((item) => typeof item === "string");
    const written = texts.find(isDate);
    if (written) return texts.filter(isAlpha).map((word) => found(written, word));
    return data.flatMap((item) => (typeof item === "string" ? found("", item) : inJson(item)));
  }
  /** @type {[string, string][]} */
  const texts = [];
  for (const [key, value] of data.pairs) {
    if (typeof value === "string") texts.push([key.toLowerCase(), value]);
  }
  const byKey = new Map(texts);
  const word = byKey.get("word") ?? byKey.get("solution") ?? byKey.get("answer");
  if (word) return [found([...byKey.values()].find(isDate), word)];
  const nested = data.pairs.map(([, value]) => value).filter((v) => v && typeof v === "object");
  if (nested.length) return nested.flatMap(inJson);
  return [...byKey]
    .filter(([key, value]) => isDate(key) !== isDate(value))
    .map(([key, value]) => (isDate(key) ? found(key, value) : found(value, key)));
}

/**
 * @param {string} text
 * @param {Game} game
 * @param {string[]} notes
 */
function inDatedLines(text, game, notes) {
  const lines = text.split("\n");
  /** @type {Found[]} */
  const found = [];
  const skipped = [];
  let [column, width] = [0, 0];
  for (const row of readRows(text)) {
    const { line, cells, separator } = row;
    const [written] = datesIn(lines[line - 1]);
    if (!written && cells.length > 1 && headingColumn(row, WORD_HEADINGS) >= 0) {
      if (separator !== " ") [column, width] = [headingColumn(row, WORD_HEADINGS), cells.length];
      continue;
    }
    const rest = (cells.length === width ? [cells[column]] : cells)
      .join(separator === "," ? ", " : " ")
      .replace(DATES, " ");
    const tokens = rest.split(/[\s|]+/).map((t) => t.replace(/^[:,;()*"']+|[:,;()*"']+$/g, ""));
    let words = tokens.filter((token) => game.accepts(game.spelling(token)));
    if (words.some(isUpper)) words = words.filter(isUpper); // Web pages set the answer in capitals.
    if (written && words.length > 1) {
      const problem = "could be the answer. Keep one, or head its column `word`";
      throw new Error(atLine(line, `${words.join(" or ")} ${problem}`));
    }
    if (written) {
      const unknown = tokens.filter(hasAlpha);
      const word = words[0] ?? unknown.find(isUpper) ?? unknown[0] ?? rest.trim();
      found.push({ line, written, word });
    } else if (tokens.length === 1 && words.length) {
      found.push({ line, written: "", word: words[0] });
    } else {
      skipped.push(line);
    }
  }
  if (skipped.length) {
    const more = (skipped.length - 1).toLocaleString("en");
    const rest = skipped.length > 1 ? `, and ${more} more like it` : "";
    notes.push(atLine(skipped[0], `skipped a line with no date${rest}`));
  }
  return found;
}

/**
 * The ISO date that `written` is with its pieces in that order, if it is one.
 * @param {string} written
 * @param {string} order
 */
function dayIn(written, order) {
  const pieces = (written.toLowerCase().match(/\d+|[a-z]{3,}/g) ?? []).slice(0, 3);
  const { Y, y, m, b, d } = Object.fromEntries(pieces.map((piece, at) => [order[at], piece]));
  if (!(Y ? /^\d{4}$/.test(Y) : /^\d\d$/.test(y)) || !/^\d\d?$/.test(d)) return undefined;
  const year = Y ?? (Number(y) < 69 ? "20" : "19") + y;
  const month = m ?? String(MONTHS.indexOf(b.slice(0, 3)) + 1);
  const day = `${year}-${month.padStart(2, "0")}-${d.padStart(2, "0")}`;
  return new Date(day).toJSON()?.startsWith(day) ? day : undefined;
}

/**
 * One order of day and month holds for a whole file. Daily puzzles are close together.
 * @param {Found[]} found
 * @returns {Past[]}
 */
function withDays(found) {
  const dated = found.filter(({ written }) => written);
  /** @type {Map<string, {span: number, days: (string | undefined)[]}>} */
  const readings = new Map();
  let furthest = 0;
  for (const order of DATE_ORDERS) {
    const orders = [DATE_ORDERS[0], ...NAMED_ORDERS];
    const days = dated.map(({ written }) =>
      orders.reduce((day, next) => day ?? dayIn(written, next), dayIn(written, order)),
    );
    furthest = Math.max(furthest, days.indexOf(undefined));
    if (days.includes(undefined)) continue;
    const times = days.map((day) => Date.parse(String(day))).sort((a, b) => a - b);
    readings.set(days.join(), { span: times[times.length - 1] - times[0], days });
    if (order === DATE_ORDERS[0]) break;
  }
  const [best, second] = [...readings.values()].sort((a, b) => a.span - b.span);
  if (!best || best.span === second?.span) {
    const { line, written } = dated[best ? 0 : furthest];
    const problem = best
      ? "could have the day or the month first"
      : "is no date, or not like the others";
    throw new Error(atLine(line, `${written} ${problem}. Write it as 2025-05-21`));
  }
  const dayOf = new Map(dated.map(({ written }, at) => [written, best.days[at]]));
  return found.map(({ written, word }) => ({ day: dayOf.get(written) ?? null, word }));
}
