// The past answers in a file. treebuild/reading/past.py does the same, and explains it.
import { capitals, Log, mostly, prefer } from "./log.js";
import { refusal } from "./rows.js";

/** @param {Log} log @param {string} key The whole path of a field. @returns {string | undefined} */
function answerField(log, key) {
  const [{ is, kindOf, accepts, rows }, { paths, cells }] = [log, log.columns()];
  const [{ line, rest }, lists] = [rows[0], paths.filter((path) => path.endsWith("."))];
  const marks = paths.filter((p) => cells[p][1] && cells[p].every((cell) => is.FLAG.test(cell)));
  const counts = paths.filter((p) => is.USE.test(p) && /^\d+$/.test(cells[p].join("")));
  const named = paths.find((path) => key && [key, `${key}.`].includes(path));
  if (named && ![...marks, ...counts].includes(named)) return named;
  let found = paths.filter((p) => !marks.includes(p) && mostly(cells[p], accepts));
  for (const path of [...marks, ...counts]) {
    const kept = rows.filter(({ fields }) => !is.NO.test((fields.get(path) ?? "yes") || "no"));
    if (path === named) log.rows = kept;
    else if (!key && kept.length < rows.length && (is.USE.test(path) || !is.DATE.test(rest)))
      throw refusal(0, `the column '${path}' ${is.SAYS_NO.source}`, [path, ...found]);
  }
  found.push(...lists.filter((p) => !cells[p][0] && (is.USE.test(p) || !found.length)));
  const headed = paths.filter((p) => kindOf(p) === "answer" && (found.includes(p) || !log.spaced));
  found = prefer(found, (p) => line || cells[p][1] || [...lists, ...headed].includes(p));
  if (headed[0] && found.every((p) => cells[p].length <= 7 * cells[headed[0]].length)) {
    const used = lists.filter((p) => found.includes(p) && is.USE.test(p.split(".").at(-2) ?? ""));
    found = [...prefer(headed, (path) => found.includes(path)), ...used];
  }
  const varied = (p = "") => 2 * new Set(cells[p]).size > cells[p].length || !cells[p][0];
  found = prefer(found, (path) => kindOf(path) !== "aside", varied);
  if (line && !log.header.length && (log.spaced || found[1] || !log.rows[1])) return;
  const keys = found.slice(0, 20).map((path) => path.replace(/\.$/, ""));
  if (found.length > 1) throw refusal(0, `the answers could be in '${keys.join("' or '")}'`, keys);
  return found[0];
}

/** The core's `name` and `entries`, and any notes. @param {import("./game.js").Game} game @param {import("./tree.js").Data} data */
export function readPast(game, data, text = "", key = "") {
  const log = new Log(game, data, text);
  const [{ is, accepts, fits, skipped }, path] = [log, log.rows[0] && answerField(log, key)];
  const dates = log.rows.filter(({ rest }) => is.DATE.test(rest)).length;
  log.rows = log.rows.filter(({ line, fields }) => line || path === undefined || fields.get(path));
  const [records, uses] = [log.records(), new Map()];
  const wordy = records.filter(({ words }) => words[1]).map(({ words }) => [...new Set(words)]);
  for (const word of wordy.flat()) uses.set(word, (uses.get(word) ?? 0) + 1);
  const frequent = [...uses].flatMap(([word, n]) => (n > 1 && 2 * n > wordy.length ? word : []));
  const found = records.map(({ fields, words }) => {
    const all = words.filter(
      (w) => path === undefined || !fields.size || fields.get(path)?.includes(w),
    );
    const own = prefer(
      all,
      fits,
      (w) => !frequent.includes(w),
      (w) => capitals(w) === 2,
    );
    return own.some(accepts) ? [...new Set(own.filter(accepts))] : own.slice(0, 1).filter(fits);
  });
  const cases = found.filter((own) => own.length === 1).map(([word]) => capitals(word));
  const count = (kind = 0) => cases.filter((each) => each === kind).length;
  const [common] = [0, 2, 1].sort((a, b) => count(b) - count(a));
  const dated = records.some(({ date }, n) => date && found[n][0]);
  const ends = records.slice(-99).filter(({ line, labelled }) => line && labelled);
  const sumOf = (text = "") => [...text.matchAll(/\d{1,9}/g)].reduce((sum, [n]) => sum + +n, 0);
  const [[sum, ...sums], last] = [ends.map(({ rest }) => sumOf(rest)).reverse(), ends.at(-1)];
  const total =
    sum > Math.max(2 * sums[0], ...sums) &&
    !last?.date &&
    /\btotal\b/i.test(`${last?.rest}`) &&
    last;

  const entries = records.flatMap((record, n) => {
    const [{ line, fields, date, words, labelled }, own] = [record, found[n]];
    const usual =
      (fields.size && path !== undefined) ||
      (words[1] ? words.some((w) => frequent.includes(w)) : labelled);
    const plain = !words[1] || (4 * words.filter(fits).length >= 3 * words.length && !frequent[0]);
    const heading =
      (is.MONTH.test(words[0]) || (dated && words[1])) && capitals(words[0]) === 1 && common !== 1;
    if (plain && words[0] && !(labelled || usual || heading))
      return words.map((word) => ({ line, date, word }));
    if (
      record === total ||
      !own[0] ||
      !(usual || !cases.length || own.map(capitals).includes(/** @type {0} */ (common)))
    )
      return skipped.push(line) ? [] : [];
    const placed = dated
      ? date || `${log.header}` === "date,answer"
      : usual || labelled || 2 * wordy.length > records.length;
    if (own[1] || (accepts(own[0]) && !placed))
      throw refusal(line, `${own.slice(0, 8).join(" or ")} ${is[own[1] ? "TWO" : "ODD"].source}`);
    return { line, date, word: own[0] };
  });
  if (entries[250000]) throw refusal(0, "it has too many entries: the limit is 250,000");
  if ((records[0] && !entries[0]) || (!dated && 2 * dates > Math.max(2, entries.length)))
    throw refusal(skipped[0], is.NONE.source);
  const more =
    skipped.length > 1 ? `, and ${(skipped.length - 1).toLocaleString("en")} more like it` : "";
  const notes = skipped
    .slice(0, 1)
    .map((n) => refusal(n, `skipped a line with no answer${more}`).message);
  const days = log.days(new Map(entries.filter((e) => e.date).map((e) => [e.date, e.line])));
  const spelled = entries.map(({ date, word }) => [
    days.get(date) ?? null,
    accepts(word) ? game.spelling(word) : word,
  ]);
  return { name: "past answers", entries: spelled, notes };
}

/**
 * A text that `readPast` and the command line read back. Words with no date are the latest.
 * @param {import("./game.js").Game} game @param {import("./sync_core.js").Entry[]} entries
 */
export function writePast(game, entries) {
  const lines = entries.map(([day, word]) => {
    const cell = /[,;"#]/.test(word) ? `"${word.replaceAll('"', '""')}"` : game.shown(word);
    return `${day ?? ""},${cell}\n`;
  });
  return lines.length ? `date,answer\n${lines.join("")}` : "";
}
