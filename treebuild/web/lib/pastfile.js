// From a file of past answers to rows of cells and data, in which the core finds them; and back.
// No pattern here looks behind, since older iPhones would then refuse the whole page.

const NAME = "past answers";

/** @param {string} line */
function cells(line) {
  const mark = [..."\t;,"].find((each) => line.replace(/"[^"]*"/g, "").includes(each));
  if (!mark) return [line];
  const cell = new RegExp(`( *"(?:[^"]|"")*"|[^${mark}]*)${mark}`, "g");
  return Array.from((line + mark).matchAll(cell), ([, text]) => text.replace(/^ *"(.*)"$/, "$1"));
}

/** The fields of the core's `past` request. Plain words may follow JSON. @param {string} source */
export function readPast(source) {
  const text = source.replace(/\r\n?/g, "\n").replace(/^sep=.(?=\n)|\cZ+$/g, "");
  const bad = /\ufffd|(?![\s\x85])\p{Cc}/u.exec(text);
  if (bad) {
    const problem =
      bad[0] === "\ufffd" ? "this is not UTF-8 text" : "this is binary data, not text";
    const line = text.slice(0, bad.index).split("\n").length;
    throw new Error(`${NAME}, line ${line}: ${problem}. Save it as plain text or CSV, in UTF-8`);
  }
  let [data, rest] = [null, text];
  const bare = text.replace(/^[ \t]*(#|\/\/|```).*/gm, "");
  if (/^\s*[[{]+(\s|["'\]}]|[\p{L}\d_]+[,\]])/u.test(bare)) {
    const end = Math.max(bare.lastIndexOf("]"), bare.lastIndexOf("}")) + 1 || bare.length;
    try {
      data = JSON.parse(bare.slice(0, end).replace(/\bNaN\b/g, "null"));
    } catch (error) {
      throw new Error(`${NAME}: broken JSON: ${/** @type {Error} */ (error).message}`);
    }
    rest = bare.slice(0, end).replace(/.+/g, "") + bare.slice(end);
  }
  return { name: NAME, data, rows: rest.split("\n").map(cells) };
}

/**
 * A text that `readPast` and the command line read back. Words with no date are the latest.
 * @param {import("./game.js").Game} game @param {import("./umpire.js").Entry[]} entries
 */
export function writePast(game, entries) {
  const lines = entries.map(([day, word]) => {
    const cell = /[,;"#]/.test(word) ? `"${word.replaceAll('"', '""')}"` : game.shown(word);
    return `${day ?? ""},${cell}\n`;
  });
  return lines.length ? `date,answer\n${lines.join("")}` : "";
}
