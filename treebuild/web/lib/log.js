// A file's records, with their dates and words. treebuild/reading/log.py and dates.py do the same,
// and explain it. tests/test_past_files.py holds the two together.
import { readFile, refusal } from "./rows.js";

/** @typedef {Map<string, string>} Fields */

/** For each test in turn, those that pass it, unless none does. @param {string[]} items @param {((item: string) => unknown)[]} tests */
export const prefer = (items, ...tests) =>
  tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), items);
/** @param {(cell: string) => unknown} test */
export const mostly = (cells = [""], test) =>
  cells[0] && 2 * cells.filter(test).length >= cells.length;
export const capitals = (w = "") => (w === w.toLowerCase() ? 0 : w === w.toUpperCase() ? 2 : 1);
const nameOf = (path = "") => path.toLowerCase().replace(/^.*\.|[\d _#:]+$/g, "");

export class Log {
  /** @param {import("./game.js").Game} game @param {import("./tree.js").Data} data */
  constructor(game, { patterns, headings }, text = "") {
    const compiled = Object.entries(patterns).map(([name, each]) => [name, new RegExp(each, "i")]);
    /** @type {import("./rows.js").Patterns} */
    this.is = Object.fromEntries(compiled);
    this.kindOf = (path = "") =>
      Object.hasOwn(headings, nameOf(path)) ? headings[nameOf(path)] : "";
    this.accepts = (cell = "") => game.accepts(game.spelling(cell));
    this.fits = (cell = "") => game.tilesOf(game.spelling(cell)).length === game.length;
    const { data, rows, spaced } = readFile(this.is, game.clean(text));
    const walked = data && data.length !== 0 ? [...this.#walk(data, "", [])] : [];
    const found = rows
      .slice(0, data ? 0 : 8)
      .map(([, row], n) => this.#isHeader(row, rows[n + 1]?.[1] ?? [], spaced));
    const start = found.lastIndexOf(true) + 1;
    const header = rows[start - 1]?.[1] ?? [];
    const nameAt = (n = 0, h = header[n] ?? "") =>
      h && header.indexOf(h) === header.lastIndexOf(h) ? h : h + (n + 1);
    this.header = header;
    this.spaced = spaced;
    this.skipped = /** @type {number[]} */ ([]);
    this.rows = walked.map((own) => ({
      line: 0,
      fields: new Map(own),
      rest: own.map(([, cell]) => cell).join(" "),
    }));
    for (const [n, [line, row]] of rows.entries()) {
      const loose =
        data || n < start || row.length < 2 || (spaced && start && row.length !== header.length);
      const fields = new Map(loose ? [] : row.slice(0, 99).map((cell, m) => [nameAt(m), cell]));
      if (`${row}` !== `${header}`) this.rows.push({ line, fields, rest: row.join(" ") });
    }
  }

  /** The words between its spaces and punctuation, and whether it has numbers too. */
  split(text = "") {
    const { is, accepts } = this;
    const parts = text
      .split(/\s+/)
      .flatMap((part) => (accepts(part) ? part : part.split(is.PUNCTUATION)));
    const pieces = parts.filter((piece) => accepts(piece) || !is.SIGN.test(piece));
    const words = pieces.filter((piece) => !/^\d/.test(piece) || accepts(piece));
    return { words, labelled: words.length < pieces.length };
  }

  #isHeader(row = [""], below = [""], spaced = false) {
    const known = row.filter((cell) => /answer|guess|date/.test(this.kindOf(cell)));
    const numbers = row.some((cell) => this.is.NUMBER.test(cell) || this.is.DATE.test(cell));
    const unlike = this.split(below.join(" ")).labelled || !known.every(this.accepts);
    const wide = row.filter(Boolean).length > 1 && (below.length === row.length || !spaced);
    const entry =
      known.every((cell) => below.includes(cell)) || (numbers && !row.join(" ").includes(" 1 2 3"));
    return known.length > 0 && unlike && wide && !entry;
  }

  /** @param {any} data @param {[string, string][]} lead @returns {Generator<[string, string][]>} */
  *#walk(data, path = "", lead = [], inside = false) {
    const { is, kindOf, accepts } = this;
    const isFlat = (/** @type {any} */ list) =>
      list.every?.((item = "") => typeof item === "string");
    /** @type {[string, any][]} */
    const pairs = data.pairs ?? [];
    const keys = pairs.map(([key]) => key);
    const named =
      keys.every(kindOf) || pairs.some(([, v]) => accepts(isFlat(v) ? v[0] : v.trim?.()));
    const worded = !inside && (keys[9] || !named) && mostly(keys, accepts);
    if (typeof data === "string" || data.length === 0) yield [...lead, [path, `${data}`]];
    else if (inside && isFlat(data) && !data.every((item = "") => is.DATE.test(item)))
      yield [...lead, ...data.map((item = "", n = 0) => [path + (n + 1), item])];
    else if (!keys.length) for (const item of data) yield* this.#walk(item, path, lead, true);
    else if (worded || keys.every((key) => /^\d/.test(key) || is.DATE.test(key)))
      for (const [key, value] of pairs)
        yield* this.#walk(
          value,
          path,
          [[`${path}key`, key]],
          !(isFlat(value) && /^\d{4}(-\d\d)?$/.test(key)),
        );
    else if (pairs.some(([key, value]) => kindOf(key) === "date" && isFlat(value))) {
      const lists = pairs.filter(([, value]) => isFlat(value)); // Side by side.
      for (const n of lists[0][1].keys())
        yield lists.map(([key, list]) => [path + key, list[n] ?? ""]);
    } else {
      const own = [...lead];
      for (const [key, value] of pairs)
        if (typeof value === "string") own.push([path + key, value]);
        else if (inside && value.pairs)
          own.push(...this.#walk(value, `${path}${key}.`, [], true).next().value);
        else yield* this.#walk(value, `${path}${key}.`);
      yield own;
    }
  }

  /** The cells of each field that are not empty. */
  columns() {
    const found = /** @type {Map<string, string[]>} */ (new Map());
    for (const [path, cell] of this.rows.flatMap(({ fields }) => [...fields]))
      found
        .set(path, found.get(path) ?? [])
        .get(path)
        ?.push(...(cell ? [cell] : []));
    return { paths: [...found.keys()], cells: Object.fromEntries(found) };
  }

  /** Without the titles at the top. */
  records() {
    const [{ is, kindOf, accepts, fits }, { paths, cells }] = [this, this.columns()];
    const isDay = (cell = "") => is.COUNTED.test(cell) && !accepts(cell);
    const counted = paths.filter((p) => !/weight|number/.test(kindOf(p)) || nameOf(p) === "day");
    const named = paths.filter((path) => kindOf(path) === "date");
    const written = paths.filter((path) => mostly(cells[path], (cell) => is.DATE.test(cell)));
    const found =
      [written, counted.filter((p) => mostly(cells[p], isDay)), named].find((all) => all.length) ??
      [];
    const [dates] = prefer(found, (p) => named.includes(p)).sort(
      (a, b) => new Set(cells[b]).size - new Set(cells[a]).size,
    );
    const records = this.rows.map(({ line, fields, rest: whole }) => {
      const own = dates !== undefined && fields.size ? (fields.get(dates) ?? "") : whole;
      const cell = this.spaced && !is.COUNTED.test(own) ? whole : own;
      const [full, part] = [is.DATE.exec(cell), is.YEARLESS.exec(cell)?.[0]];
      const date = full?.[1] ?? (!part && cell !== whole && /\d/.test(cell) ? cell : "");
      const month = !date && part && /[A-Z][a-z]/.test(part);
      const rest =
        date || month ? whole.replace(full?.[0] ?? part ?? cell, month ? " 0 " : " ") : whole;
      const { words, labelled } = this.split(rest);
      const form = `${[labelled || !!date, !date, words.length, /^\p{L}/u.test(rest)]}`;
      return { line, fields, date, rest, words, labelled: labelled || !!date, form };
    });
    const middle = records.slice((records.length >> 1) + 1).slice(0, 1);
    while (records[1] && this.skipped.length < 9) {
      const [{ line, fields, date, rest, words, labelled, form }, others] = [
        records[0],
        [records[1], ...middle],
      ];
      const own = words.filter((word) => !others.some((other) => other.words.includes(word)));
      const unlike = others.every((other) => other.form !== form);
      const headed = own.some((w) => kindOf(w) === "answer" && (/^words$/i.test(w) || !accepts(w)));
      const odd =
        !date &&
        unlike &&
        (labelled || !own.every(fits) || (words[1] && others[0].date)) &&
        own[0] === words[0];
      const titled =
        (headed && (!labelled || (unlike && words[1]))) || (odd && /^[A-Z][a-z]/.test(rest));
      const wide = !this.spaced && [...fields.values()].filter(Boolean)[1];
      const tabular = this.header.length ? fields.size : wide;
      const entry =
        rest !== rest.toUpperCase() && words.some((w) => capitals(w) === 2 && accepts(w));
      if (!line || tabular || ((entry || !titled) && words.some(fits))) break;
      this.skipped.push(records.splice(0, 1)[0].line);
    }
    return records;
  }

  /** `order` is that of the numbers in 01/02/03. */
  #timeOf(written = "", order = "") {
    const number = this.is.COUNTED.exec(written)?.[1] ?? "";
    if (number.length === 5) return (Number(number) - 25569) * 864e5;
    if (number.length > 8) return Math.floor(Number(number.slice(0, 10)) / 86400) * 864e5;
    const parts = (number.replace(/(....)(..)/, "$1 $2 ") || written).match(/\d+|[a-z]{3,}/gi) ?? [
      "",
    ];
    const at = parts.findIndex((part) => this.is.MONTH.test(part));
    if (at >= 0) parts[at] = `${new Date(`${parts[at]} 15, 2000`).getMonth() + 1}`;
    const own = parts[0].length === 4 ? "ymd" : at < 0 ? order : at ? "dmy" : "mdy";
    const [y, m, d] = [..."ymd"].map((part) =>
      parts[own.indexOf(part)]?.padStart(+(part < "y") * 2, "0"),
    );
    const iso = `${y?.length === 2 ? (y < "69" ? 20 : 19) : ""}${y}-${m}-${d}`;
    return !parts[3] && new Date(iso).toJSON()?.startsWith(iso) ? Date.parse(iso) : Number.NaN;
  }

  /** Each date's ISO form, in the order that spans the least time. @param {Map<string, number>} lines */
  days(lines) {
    const dates = [...lines.keys()];
    const fail = (date = "", why = "") =>
      refusal(lines.get(date), `${date} ${why}. Write it as 2025-05-21`);
    const readings = ["mdy", "dmy", "ymd"].map((order) => {
      const times = dates.map((date) => this.#timeOf(date, order));
      const [sorted, bad] = [Float64Array.from(times).sort(), times.filter(Number.isNaN).length];
      return { order, times, bad, span: sorted[times.length - 1] - sorted[0] };
    });
    const [best, ...rivals] = readings.sort((a, b) => a.bad - b.bad || a.span - b.span);
    if (best.bad)
      throw fail(dates[best.times.findIndex(Number.isNaN)], "is no date, or not like the others");
    for (const { order, times } of rivals.filter(({ span }) => span === best.span)) {
      const either = order === "ymd" ? "the year first or last" : "the day or the month first";
      const date = dates.find(
        (d, n) => times[n] !== best.times[n] && (order !== "ymd" || d[2] === "-"),
      );
      if (date) throw fail(date, `could have ${either}`);
    }
    return new Map(dates.map((date, n) => [date, new Date(best.times[n]).toJSON().slice(0, 10)]));
  }
}
