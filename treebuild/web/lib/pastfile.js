// From a file of past answers to rows of cells and data, in which the core finds them; and back.
// No pattern here looks behind, since older iPhones would then refuse the whole page.

const NAME = "past answers";
const QUOTED = '"[^"]*(?:""[^"]*)*"';
const BRACKETS = /^\s*[[{]+(\s|["'\]}]|\/[/*]|\w+[,\]]\s*(?![-+*/=])|\w+:\s*["'[\d])/;
const SOURCE =
  /(?:[\w$\]>]\s*=|\bexport\s+default)\s*(?:[\w. <>]{1,40}\()?[[({]\s*(["'`[{#/]|[\w$]+\s*:)/;
const TOKEN =
  /\/\/.*|#.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|("[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|`[^`$\\]*`|[\p{L}\d_$.+-]+|\S)/gu;
const CLOSING = new Map(["[]", "{}", "()"].map(([open, close]) => [open, close]));

/**
 * JSON, or a script that only declares literals, in the form of treebuild/game/datafile.py. A page
 * may not run text, and JSON.parse loses repeated keys.
 * @param {string} text @param {boolean} declared
 */
function readData(text, declared) {
  const tokens = Array.from(text.matchAll(TOKEN), (match) => match[1]).filter(Boolean);
  let at = 0;
  const take = (/** @type {string} */ token) => tokens[at] === token && ++at;
  const fail = (token = tokens[at] ?? "its end") => {
    const problem = declared ? "this program does more than list words" : "broken JSON";
    throw new Error(`${NAME}: ${problem}, at ${token}. Save it as JSON or CSV`);
  };

  /** @returns {unknown} */
  function literal() {
    const token = tokens[at++] ?? fail();
    if (token === "new" || /^(Set|set|frozenset|tuple|Object\.freeze)$/.test(token))
      return literal();
    if (/^["'`]./.test(token)) {
      const escaped = token.slice(1, -1).replace(/\\x|\\.|"/g, (found) => {
        return { '"': '\\"', "\\'": "'", "\\x": "\\u00" }[found] ?? found;
      });
      return JSON.parse(`"${escaped.replaceAll("\t", " ")}"`);
    }
    const close = CLOSING.get(token);
    if (!close) {
      if (tokens[at] === ":" || /^(-?\d|true$|false$)/i.test(token)) return token;
      return /^(null|None|NaN)$/.test(token) ? null : fail(token);
    }
    const [items, pairs] = /** @type {unknown[][]} */ ([[], []]);
    while (!take(close)) {
      const item = literal();
      if (take(":")) pairs.push([item, literal()]);
      else items.push(item);
      if (!take(",") && tokens[at] !== close) fail();
    }
    if (items.length && pairs.length) fail();
    if (token === "(" && items.length === 1 && tokens[at - 2] !== ",") return items[0];
    return token === "{" && !items.length ? { pairs } : items;
  }

  const found = [];
  while (at < tokens.length) {
    while (declared && /^(export|const|let|var)$/.test(tokens[at])) at++;
    const name = declared && tokens[at++].replace(/^module\./, "");
    if (name && tokens[at] === ":") at = Math.max(at, tokens.indexOf("=", at));
    if (name && name !== "default" && !take("=")) fail();
    found.push(name ? [name, literal()] : literal());
    if (take("as")) at++;
    take(";") || (declared && take(","));
  }
  if (!declared && found.length > 1 && found.length !== text.trim().split(/\n\s*/).length) fail();
  return declared ? { pairs: found } : found.length === 1 ? found[0] : found;
}

/** The rows without comments, and the separator that most lines have. @param {string} source */
function readRows(source) {
  const comment = new RegExp(`(^|[\\s,;])(?:(${QUOTED})|(?:#(?![,;0-9])|//\\s).*)|^//.*`, "gm");
  const text = source.replace(/^sep=.(?=\n)/, "").replace(comment, "$1$2");
  const lines = text.slice(0, 1e6).replace(new RegExp(QUOTED, "g"), "_").split("\n");
  const marks = [..."\t;, "];
  const own = lines.map((line) =>
    marks.find((mark) => line.replace(/^ +| +$/g, "").includes(mark)),
  );
  const votes = marks.map((mark) => own.filter((each) => each === mark).length);
  const separator = Math.max(...votes) ? marks[votes.indexOf(Math.max(...votes))] : " ";
  const cell = new RegExp(` *(${QUOTED})?([^${separator}\\n]*)([${separator}\\n])`, "gy");
  const whole = `${separator === " " ? text.replace(/[^\S\n]/g, " ") : text}\n`;
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, rest, end] of whole.matchAll(cell)) {
    if (!quoted && rest[0] === '"')
      throw new Error(`${NAME}, line ${rows.length}: a quote opens here, and never closes`);
    rows[rows.length - 1].push((quoted?.slice(1, -1).replaceAll('""', '"') ?? "") + rest);
    if (end === "\n") rows.push([]);
  }
  return { rows, separator };
}

/** A file, as csrc/protocol/requests.cpp describes it. @param {string} source @param {string} key */
export function readPast(source, key) {
  const text = source
    .replace(/\r\n?/g, "\n")
    .replace(/^[ \t]*```.*/gm, "")
    .replace(/\cZ+$/, "");
  const bad = /\ufffd|(?![\s\x85])\p{Cc}/u.exec(text);
  if (bad) {
    const problem =
      bad[0] === "\ufffd" ? "this is not UTF-8 text" : "this is binary data, not text";
    const line = text.slice(0, bad.index).split("\n").length;
    throw new Error(`${NAME}, line ${line}: ${problem}. Save it as plain text or CSV, in UTF-8`);
  }
  const file = { name: NAME, role: "past", key };
  const bare = text.replace(/^[ \t]*(#|\/\/).*/gm, (comment) => " ".repeat(comment.length));
  if (BRACKETS.test(bare)) {
    const end = Math.max(bare.lastIndexOf("]"), bare.lastIndexOf("}")) + 1 || bare.length;
    const rest = bare.slice(0, end).replace(/.+/g, "") + bare.slice(end).replace(/^;/, "");
    return { ...file, data: readData(text.slice(0, end), false), ...readRows(rest) };
  }
  return { ...file, ...(SOURCE.test(bare) ? { data: readData(text, true) } : readRows(text)) };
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
