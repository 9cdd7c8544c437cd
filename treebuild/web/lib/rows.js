// From a file's text to its data and its rows, as in treebuild/reading/literals.py and text.py.
// No pattern here looks behind, since older iPhones would then refuse the whole page.
import { InputError } from "./errors.js";

/** @typedef {Record<string, RegExp>} Patterns Those of treebuild/reading/, by name. */

/** @param {string[]} cause Any of these keys would settle it. */
export function refusal(line = 0, problem = "", cause = []) {
  const choice = cause.length ? ". Choose one" : "";
  return new InputError(`past answers${line ? `, line ${line}` : ""}: ${problem}${choice}`, {
    cause,
  });
}

/** JSON, or a script that only declares literals. A page may not run text. @param {Patterns} is */
function readData(is, text = "", declared = false) {
  const token = `${is.COMMENT.source}|(${is.STRING.source})|([\\w$.+-]+)(\\s*:)?|(\\S)`;
  const code = (c = "") => (c[1] ? c : `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const ignored = /^(new|Date|[Ss]et|frozenset|tuple|Object\.freeze|export|const|let|var|as)$/;
  // JSON.parse loses repeated keys, so all become arrays: 0 is a colon, and 1 a parenthesis.
  const marks = Object({ "{": "[", "(": "[1,", "}": "]", ")": "]", ":": ",0,", ";": "," });
  const json = text.replace(new RegExp(token, "g"), (_, string, bare, colon, mark = "") => {
    const inside = string?.slice(1, -1).replaceAll("\\'", "'").replaceAll("\\x", "\\u00");
    if (string) return `"${inside.trim().replace(/\\.|[",=[\]\t]/g, code)}"`;
    if (colon || /^(-?\d|true$|false$)/i.test(bare)) return `"${bare}"${colon ? ",0," : ""}`;
    if (/^(null|None|NaN)$/.test(bare)) return '""';
    return ignored.test(bare) ? "" : (bare ?? marks[mark] ?? mark);
  });
  const names = /"([\w$]+)",0,[^="]*=|(?:module\.)?\b([\w$.]+)\s*=|\b(default)(?=\s*\[)/g;
  const all = declared ? json.replace(names, ',"$1$2$3",0,') : json.replace(/\]\s*\n\[/g, "],[");
  try {
    return JSON.parse(
      `[1,${all}]`.replace(declared ? /,[\s,]*(,|\])/g : /,\s*(\])/g, "$1"),
      (_, found) => {
        const own = found[0] === 1 ? found.slice(1) : found;
        if (
          Array.isArray(own) &&
          own.includes(0) &&
          (own.length % 3 || own.some((v = 0, n = 0) => (v === 0) !== (n % 3 === 1)))
        )
          throw own;
        if (own[1] !== 0) return own !== found && own.length === 1 ? own[0] : own;
        return { pairs: [...own].flatMap((key, n) => (n % 3 ? [] : [[key, own[n + 2]]])) };
      },
    );
  } catch {
    const problem = declared ? "this program does more than list words" : "broken JSON";
    throw refusal(0, `${problem}. Save it as JSON or CSV`);
  }
}

/** The rows that are not empty, each with its line. @param {Patterns} is */
function readRows({ QUOTED: { source: quote }, HASH, RULE }, source = "") {
  const ours = source.startsWith("date,answer\n") ? source.replaceAll(",'", ",") : source;
  const comment = new RegExp(
    `(^|[\\s,;])(?:(${quote})|(?:${HASH.source}(?!\\d)|//\\s).*)|^//.*`,
    "gm",
  );
  const bare = ours.replace(comment, "$1$2").replace(new RegExp(RULE, "gm"), "");
  const text = bare.replace(/^\|(.*)\| *$/gm, (_, row) => row.replaceAll("|", "\t"));
  const [marks, lines] = [[..."\t;, "], text.slice(0, 1e5).replace(new RegExp(quote, "g"), "_")];
  const own = lines.split(/ *\n */).map((line) => marks.find((mark) => line.includes(mark)));
  const votes = marks.map((mark) => own.filter((each) => each === mark).length);
  const mark = Math.max(...votes) ? marks[votes.indexOf(Math.max(...votes))] : " ";
  const cell = new RegExp(` *(${quote})?([^${mark}\\n]*)([${mark}\\n])`, "gy");
  const [spaced, rows] = [mark === " ", /** @type {[number, string[]][]} */ ([[1, []]])];
  const whole = `${spaced ? text.replace(/[^\S\n]/g, " ") : text}\n`;
  for (const [, quoted = "", rest, end] of whole.matchAll(cell)) {
    const [line, cells] = rows[rows.length - 1];
    if (rest[0] === '"' || (spaced && quoted.includes("\n")))
      throw refusal(line, "a quote opens here, and never closes");
    const found = (quoted.slice(1, -1).replaceAll('""', '"') + rest).trim();
    if (found || !spaced) cells.push(found);
    if (end === "\n") rows.push([line + cells.join().split("\n").length, []]);
  }
  return { spaced, rows: rows.filter(([, cells]) => cells.some(Boolean)) };
}

/** Plain words may follow data. @param {Patterns} is */
export function readFile(is, source = "") {
  const text = source.replace(/\r\n?/g, "\n").replace(/^[ \t]*```.*|\cZ+$/gm, "");
  const bad = /\ufffd|(?![\s\x85])\p{Cc}/u.exec(text);
  const fault = `this is ${bad?.[0] === "\ufffd" ? "not UTF-8" : "binary data, not text"}`;
  const line = text.slice(0, bad?.index ?? 0).split("\n").length;
  if (bad) throw refusal(line, `${fault}. Save it as plain text or CSV, in UTF-8`);
  const bare = text.replace(/^[ \t]*(#|\/\/).*/gm, (comment) => " ".repeat(comment.length));
  const bracketed = is.BRACKETS.test(bare);
  if (!bracketed && !is.SOURCE.test(bare)) return { data: null, ...readRows(is, text) };
  const end = (bracketed && Math.max(bare.lastIndexOf("]"), bare.lastIndexOf("}")) + 1) || 1 / 0;
  const rest = bare.slice(0, end).replace(/.+/g, "") + bare.slice(end).replace(/^;/, "");
  return {
    data: readData(is, text.slice(0, end), !bracketed),
    ...readRows(is, rest),
    spaced: false,
  };
}
