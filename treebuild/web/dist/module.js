// lib/colours.js
var MARKS = new Map(
  Object.entries({ B: "b0.-_\u2B1B\u2B1C\u25FC\u25FB\u25FE\u25FD", Y: "y1\u{1F7E8}\u{1F7E6}\u{1F7EA}", G: "g2\u{1F7E9}\u{1F7E7}" }).flatMap(
    ([colour, marks]) => [...marks].map((mark) => [mark, colour])
  )
);
function feedback(guess, secret) {
  const spare = secret.filter((tile, i) => tile !== guess[i]);
  const colours = guess.map((tile, i) => {
    if (tile === secret[i]) return "G";
    return spare.includes(tile) && spare.splice(spare.indexOf(tile), 1) ? "Y" : "B";
  });
  return colours.join("");
}
function coloursOf(text) {
  const marks = [...text.toLowerCase().replace(/^\s*=|\s|\ufe0e|\ufe0f|\p{Cf}/gu, "")];
  return marks.every((mark) => MARKS.has(mark)) ? marks.map((m) => MARKS.get(m)).join("") : null;
}

// lib/errors.js
var TreebuildError = class extends Error {
  name = "TreebuildError";
};
var InputError = class extends TreebuildError {
  name = "InputError";
};
var NoWordFitsError = class extends TreebuildError {
  name = "NoWordFitsError";
};
var errorOf = ({ error, kind = "" }) => Object.assign(new ({ input: InputError, "no word": NoWordFitsError }[kind] ?? Error)(error), {
  kind
});

// lib/played.js
var SQUARES = /((?:[⬛⬜◼◻◾◽🟨🟦🟪🟩🟧](?:\ufe0e|\ufe0f)?)+)/u;
var NAMES = ["black", "white", "yellow", "blue", "purple", "green", "orange", "red", "brown"];
var NAME = new RegExp(
  `:(?:large\\\\?_)?(${NAMES.join("|")})\\\\?_(?:(?:large|medium)\\\\?_)?square:`,
  "g"
);
var SCORE = /^[(*]*(?:\d+|[Xx])\/\d+(\\?\*)?[).,!*]*$/;
var UNITS = ["word", "words", "left", "remaining", "possible", "answers", "options", "bits"];
var tokensOf = (text) => text.split(/\s+/).filter(Boolean);
var unnamed = (text) => text.replace(NAME, (_, name) => [..."\u2B1B\u2B1C\u{1F7E8}\u{1F7E6}\u{1F7EA}\u{1F7E9}\u{1F7E7}\u{1F7E5}\u{1F7EB}"][NAMES.indexOf(name)]);
var isLetters = (text) => /^\p{L}[\p{L}\p{M}]*$/u.test(text);
var isTitle = (text) => /^\p{Lu}\P{Lu}*$/u.test(text);
var inHardMode = (text) => /(^|[\s(])(\d+|[Xx])\/\d+\\?\*(\*\*)?(?![*\d=])/.test(text);
var isShared = (game, text) => tokensOf(unnamed(text)).some(
  (token) => [SQUARES, SCORE, /[🟥🟫]|^https?:\/\//u].some((sign) => sign.test(token)) && !game.accepts(game.spelling(token))
);
function readPlayed(game, text, named = false) {
  const { length } = game;
  const isWord = (piece) => game.accepts(game.spelling(piece));
  const sized = (piece) => game.tilesOf(game.spelling(piece)).length === length;
  const fits = (piece) => isWord(piece) || sized(piece) && isLetters(piece);
  const isRow = (piece) => piece[0] === "=" && !isWord(piece);
  const typed = (line) => tokensOf(line).flatMap((token) => {
    if (isWord(token)) return [token];
    const [word, marks] = token.replace(/,+$/, "").split(/=(?!.*=)/);
    if (marks && sized(word) && coloursOf(marks)) return [word, `=${marks}`];
    const pieces = token.split(",").filter(Boolean);
    return pieces.map((p) => p[0] !== "=" && coloursOf(p) && !isWord(p) ? `=${p}` : p);
  });
  function isTyped(line) {
    const pieces = typed(line);
    const sizes = pieces.filter(isRow).map((row) => coloursOf(row)?.length || -1);
    const whole = sizes.every((size) => size === 1 || size % length === 0);
    const sum = sizes.reduce((a, b) => a + b, 0);
    return whole && sum % length === 0 && pieces.every((piece) => isRow(piece) || fits(piece));
  }
  function remark(tokens, beside) {
    const pieces = [];
    const strange = new RegExp(`^([^\\0-\\u24ff]{${length}}|(:\\w+:){${length}})$`, "u");
    let [chatty, counted] = [false, false];
    for (const piece of typed(tokens.join(" "))) {
      const word = isWord(piece) ? piece : piece.replace(/^[-.:;()[\]"'*=]+|[-.:;()[\]"'*=]+$/g, "");
      const marks = piece.replace(/=|\ufe0e|\ufe0f/g, "");
      if (isRow(piece)) {
        if (marks.length === length && !/^[12]\d*$/.test(marks)) pieces.push(piece);
      } else if (counted && UNITS.includes(word)) continue;
      else if (fits(word) && (beside || !isTitle(word))) pieces.push(word);
      else if (strange.test(marks))
        throw new InputError(`${piece} is no row of colours that is known. Use \u2B1B, \u{1F7E8} and \u{1F7E9}`);
      else chatty ||= isLetters(word.replace(/[!?]+$/, ""));
      counted = /\d/.test(piece);
    }
    return pieces.filter(
      (piece) => !chatty || isRow(piece) || /^\P{Ll}*\p{Lu}\P{Ll}*$/u.test(piece)
    );
  }
  function shared(line) {
    const strange = /[🟥🟫]/u.exec(line);
    if (strange) throw new InputError(`${strange[0]} is no colour of this game. Use \u2B1B, \u{1F7E8} and \u{1F7E9}`);
    const parts = line.split(new RegExp(`${SQUARES.source}|\\|+|>!|!<|\`|\\*\\*`, "u"));
    let beside = false;
    return parts.flatMap((part, index) => {
      beside ||= Boolean(index % 2 && part);
      if (index % 2) return part ? [`=${part}`] : [];
      const [found, said] = [[], []];
      for (const token of tokensOf(part)) {
        if (isWord(token) || !SCORE.test(token)) said.push(token);
        else {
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
  const given = { words: [], colours: [], places: [] };
  const { words, colours, places } = given;
  for (const line of lines) {
    const [firstWord, firstRow] = [words.length, colours.length];
    let row = "";
    for (const piece of read(line)) {
      const [begun, marks] = [row, isRow(piece) ? coloursOf(piece) : null];
      if (marks !== null) row += marks;
      else if (sized(piece)) places[words.push(game.spelling(piece)) - 1] = colours.length;
      else throw new InputError(`\u201C${piece}\u201D is not a word of ${length} letters`);
      if (begun && marks === null || row.length > length && (begun || row.length % length))
        throw new InputError(
          `a row needs ${length} colours: look at or before \u201C${piece.replace(/^=/, "")}\u201D`
        );
      if (row.length >= length) {
        colours.push(...row.match(new RegExp(`.{${length}}`, "g")) ?? []);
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
    text.replace(/^\p{L}/gmu, (first) => first.toLowerCase())
  );
}

// lib/core.js
var [NULL, FLAG, INTEGER, REAL, TEXT, , LIST, MAP] = Array(8).keys();
var PROBE = "AGFzbQEAAAABBAFgAAADAgEACgwBCgAGQEEA/Q8aCws=";
function fromBase64(text) {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
}
var Core = class _Core {
  static get available() {
    return typeof WebAssembly === "object" && typeof DecompressionStream === "function" && WebAssembly.validate(fromBase64(PROBE));
  }
  /** @type {string[]} Those of the last reply. */
  notes = [];
  /** @type {Record<string, any>} */
  #exports = {};
  /** @type {any[]} */
  #stack = [];
  #encoder = new TextEncoder();
  #decoder = new TextDecoder();
  /**
   * @param {string} packed Gzipped, in Base64.
   * @param {() => void} pulse It is called about every millisecond of a search.
   */
  static async load(packed, pulse = () => {
  }) {
    const stream = new Response(fromBase64(packed)).body?.pipeThrough(
      new DecompressionStream("gzip")
    );
    const core = new _Core();
    const proc_exit = () => {
      throw new Error("the solver stopped");
    };
    const used = { pulse, proc_exit, give: core.#receive.bind(core) };
    const imports = new Proxy({}, { get: (_, name) => used[String(name)] ?? (() => 0) });
    const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer(), {
      env: imports,
      wasi_snapshot_preview1: imports
    });
    core.#exports = instance.exports;
    core.#exports._initialize();
    return core;
  }
  /** The result. A refusal is thrown. @param {object} request @returns {any} */
  ask(request) {
    this.#send(request);
    this.#exports.ask();
    const reply = this.#stack.pop();
    if (reply.error) throw errorOf(reply);
    this.notes = reply.notes;
    return reply.result;
  }
  /** @param {unknown} value */
  #send(value) {
    const { take, room, memory } = this.#exports;
    if (typeof value === "string") {
      const bytes = this.#encoder.encode(value);
      const start = room(bytes.length);
      new Uint8Array(memory.buffer, start).set(bytes);
      take(TEXT, 0);
    } else if (typeof value === "object" && value) {
      const items = Array.isArray(value) ? value : Object.entries(value).flat();
      for (const item of items) this.#send(item);
      take(items === value ? LIST : MAP, items.length);
    } else if (typeof value === "number") take(Number.isSafeInteger(value) ? INTEGER : REAL, value);
    else take(typeof value === "boolean" ? FLAG : NULL, Number(value ?? 0));
  }
  /** @param {number} kind @param {number} number @param {number} start */
  #receive(kind, number, start) {
    const stack = this.#stack;
    if (kind >= LIST) {
      const items = stack.splice(stack.length - number);
      const pairs = () => items.flatMap((key, i) => i % 2 ? [] : [[key, items[i + 1]]]);
      stack.push(kind === LIST ? items : Object.fromEntries(pairs()));
    } else if (kind === TEXT) {
      stack.push(this.#decoder.decode(new Uint8Array(this.#exports.memory.buffer, start, number)));
    } else stack.push(kind === NULL ? null : kind === FLAG ? number !== 0 : number);
  }
};

// lib/requests.js
function described(game) {
  const { weights, exponent, mode, max_guesses, objective = "mean", within = 0 } = game.rules;
  return {
    ...{ weights, exponent, mode, max_guesses, objective, within },
    never_lose: Boolean(game.rules.never_lose),
    answers: game.tiled(game.answers),
    others: game.tiled(game.rules.others),
    given_up: game.tiled(game.rules.given_up ?? [])
  };
}
function followed(game, { game: compiled, root, summary }) {
  const numbers = new Map(compiled.words.map((word, number) => [word, number]));
  const [all, feedback2] = [[root], [0]];
  for (const node of all) {
    for (const [colours, child] of node.children) {
      all.push(child);
      feedback2.push([...colours].reduce((number, colour) => 3 * number + "BYG".indexOf(colour), 0));
    }
  }
  const nodes = {
    guess: all.map((node) => numbers.get(node.guess)),
    feedback: feedback2,
    children: all.map((node) => node.children.size),
    wins: all.map((node) => node.wins)
  };
  const own = game === compiled ? null : described(compiled);
  return { nodes, forced: summary.forced.length, game: own };
}
var open = (game, data, tree) => ({
  ask: "open",
  game: described(game),
  tree: tree && followed(game, tree),
  spellings: game.rules.spellings,
  familiarity: game.words.map(game.rules.familiarity),
  slurs: game.tiled(game.rules.slurs),
  tables: data.tables,
  resources: {}
});
var at = (game, { rows = [], refused = [], boards }) => ({
  ...boards === void 0 ? {} : { boards: Number.isInteger(boards) ? boards : 0 },
  rows: rows.map(([word, colours]) => [game.tiled([word]), colours]),
  refused: game.tiled(refused)
});

// lib/solver.js
var GRACE_MS = 150;
async function spawn(source, receive) {
  const fail = () => receive({ error: "the solver's worker could not start here" });
  if (typeof Worker === "function") {
    const url2 = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(url2);
    worker.onmessage = (event) => receive(event.data);
    worker.onerror = fail;
    return worker;
  }
  const name = "node:worker_threads";
  const threads = await import(
    /* webpackIgnore: true */
    /* @vite-ignore */
    name
  );
  const script = `import { parentPort as self } from "${name}";${source}`;
  const url = new URL(`data:text/javascript,${encodeURIComponent(script)}`);
  return new threads.Worker(url, { execArgv: [] }).on("message", receive).on("error", fail);
}
var Solver = class {
  #data;
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Setup | undefined} What is open in the thread. */
  #open;
  #following = false;
  // Whether its tree is there too.
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {(reply: Reply) => void} */
  #receive = () => {
  };
  /** @type {string[]} Those of the last reply. */
  notes = [];
  /** @param {import("./tree.js").Data} data */
  constructor(data) {
    this.#data = data;
  }
  /**
   * Requests take turns. A `position` joins the request's own fields.
   * @param {Setup} setup @param {{ask: string, [field: string]: unknown}} request
   * @param {Position | null} position @param {Control} control @returns {Promise<any>}
   */
  ask(setup, request, position, control) {
    const [opener = setup.tree.root.guess] = position?.rows?.[0] ?? [];
    const away = request.ask === "advise" && opener !== setup.tree.root.guess;
    const treeless = away || Boolean(position?.boards);
    const whole = { ...request, ...position && at(setup.game, position) };
    const result = this.#queue.then(() => this.#run(setup, whole, control, treeless));
    this.#queue = result.catch(() => {
    });
    return result;
  }
  /** @param {Setup} setup @param {object} request @param {Control} control @param {boolean} treeless */
  async #run(setup, request, { signal, onProgress }, treeless) {
    if (!Core.available) throw new Error("the solver needs WebAssembly with SIMD");
    const abandoned = new DOMException("the search was abandoned", "AbortError");
    if (signal?.aborted) throw abandoned;
    const thread = this.#thread ?? await spawn(this.#data.worker, (reply) => this.#thread === thread && this.#receive(reply));
    this.#thread = thread;
    const over = new AbortController();
    try {
      thread.ref?.();
      return await new Promise((resolve, reject) => {
        const end = () => {
          if (over.signal.aborted) return;
          thread.terminate();
          this.#thread = this.#open = void 0;
          reject(abandoned);
        };
        if (signal?.aborted) return reject(abandoned);
        signal?.addEventListener("abort", () => setTimeout(end, GRACE_MS), { signal: over.signal });
        this.#receive = ({ progress, result, notes = [], error, kind }) => {
          this.notes = notes;
          if (progress) return signal?.aborted || onProgress?.(progress);
          if (error) reject(errorOf({ error, kind }));
          else if (signal?.aborted) reject(abandoned);
          else resolve(result);
          if (error && !kind) end();
        };
        const ready = this.#open === setup && (this.#following || treeless);
        const tree = treeless ? void 0 : setup.tree;
        const first = ready ? [] : [open(setup.game, this.#data, tree)];
        if (!ready) [this.#open, this.#following] = [setup, !treeless];
        thread.postMessage({ packed: this.#data.core, requests: [...first, request] });
      });
    } finally {
      over.abort();
      thread.unref?.();
    }
  }
};

// lib/game.js
var INVISIBLE = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;
var FINALS = "\u05DB\u05DA \u05DE\u05DD \u05E0\u05DF \u05E4\u05E3 \u05E6\u05E5 \u03C3\u03C2".split(" ").map((forms) => [...forms]);
var JOINERS = /\u200c|\u200d/g;
var Game = class _Game {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.answers = rules.answers;
    this.words = [...rules.answers, ...rules.others];
    this.accepted = new Set(this.words);
    this.weightOf = new Map(rules.answers.map((word, i) => [word, rules.weights?.[i] ?? 1]));
    this.limit = rules.max_guesses || (rules.within ?? 0);
    this.slurs = new Set(rules.slurs);
    this.rtl = rules.rtl;
    const long = [...rules.tiles?.long ?? []].sort((a, b) => b.length - a.length);
    const escaped = long.map((tile) => tile.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
    this.tile = escaped.length ? new RegExp([...escaped, "."].join("|"), "gsu") : null;
    this.length = 0;
    this.length = this.tilesOf(rules.answers[0]).length;
    this.tiles = void 0;
  }
  get alphabet() {
    this.tiles ??= [...new Set(this.words.flatMap((word) => this.tilesOf(word)))];
    return this.tiles;
  }
  /** @param {string} word @returns {string[]} */
  tilesOf(word) {
    const tiles = this.tile ? word.match(this.tile) ?? [] : [...word];
    const unseen = this.rules.tiles?.kind === "graphemes" && this.length && tiles.length !== this.length;
    if (!unseen || !Intl.Segmenter) return tiles;
    return Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment);
  }
  /** Without invisible marks, and with accents composed unless tiles are raw. @param {string} text */
  clean(text) {
    const kind = this.rules.tiles?.kind;
    const visible = (kind === "graphemes" ? text : text.replace(JOINERS, "")).replace(
      INVISIBLE,
      ""
    );
    return kind === "raw" ? visible : visible.normalize();
  }
  /** `text` in this game's spelling, whatever it is. @param {string} text */
  spelling(text) {
    const { tiles, dotless, fold } = this.rules;
    let word = this.clean(text).trim().replaceAll("\u0130", "i");
    if (dotless) word = word.replaceAll("I", "\u0131");
    word = this.clean(word.toLowerCase().replaceAll("i\u0307", "i"));
    word = [...word].map((letter) => fold[letter] ?? letter).join("");
    if (tiles?.kind !== "raw" || this.accepts(word) || /^[ -~]*$/.test(word)) return word;
    const apart = word.normalize("NFD");
    const unlisted = [...apart].length === this.length ? apart : word;
    return this.words.find((other) => other.normalize("NFD") === apart) ?? unlisted;
  }
  /** As its list spelled it, or else with the final letters that folding hides. @param {string} word */
  shown(word) {
    const { spellings, fold } = this.rules;
    if (this.accepts(word)) return Object.hasOwn(spellings, word) ? spellings[word] : word;
    const tiles = this.tilesOf(word).map((tile, place) => {
      const forms = FINALS.find(([a, b]) => (fold[a] ?? a) === tile && (fold[b] ?? b) === tile);
      return forms?.[Number(place === this.length - 1)] ?? tile;
    });
    return tiles.join("");
  }
  /** @param {string} word */
  accepts(word) {
    return this.accepted.has(word);
  }
  /** @param {string} guess @param {string} secret */
  feedback(guess, secret) {
    return feedback(this.tilesOf(guess), this.tilesOf(secret));
  }
  /** Words as the core takes them. @param {string[]} words */
  tiled(words) {
    return (this.tile ? words.map((word) => this.tilesOf(word).join("")) : words).join(" ");
  }
  /** @param {Partial<Rules>} changes */
  changed(changes) {
    return new _Game({ ...this.rules, ...changes });
  }
};

// lib/tree.js
var DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDE";
function numberIn(packed, skipped) {
  const [high, middle, low] = packed.replace(skipped, "");
  return (DIGITS.indexOf(high) * 41 + DIGITS.indexOf(middle)) * 41 + DIGITS.indexOf(low);
}
function childrenOf(packed) {
  const found = [];
  for (let at2 = 4, start = 4, depth = 0; at2 < packed.length - 1; ) {
    const step = packed[at2] === "]" ? -1 : "[(".includes(packed[at2]) ? 1 : 0;
    depth += step;
    at2 += step < 0 ? 1 : 3 + step;
    if (depth) continue;
    found.push(packed.slice(start, at2));
    start = at2;
  }
  return found;
}
var Node = class _Node {
  /** @type {Map<string, Node> | undefined} */
  #children;
  #unpack;
  /** @param {Packed} packed @param {string[]} words @param {Game} game */
  constructor(packed, words, game) {
    this.wins = packed[0] !== "(";
    this.guess = words[numberIn(packed, /^[[(]/)];
    this.#unpack = () => childrenOf(packed).map((child) => [
      game.feedback(this.guess, words[numberIn(child, /^(\(.{3})*\[?/)]),
      new _Node(child, words, game)
    ]);
  }
  /** What to play after each feedback but the winning one. */
  get children() {
    this.#children ??= new Map(this.#unpack());
    return this.#children;
  }
};
function wordsOf(data) {
  let word = "";
  data.unpacked ??= data.words.split(/(?=[A-Z])/).map((piece) => {
    word = [...word].slice(0, piece.charCodeAt(0) - 65).join("") + piece.slice(1);
    return word;
  });
  return data.unpacked;
}
var wordsIn = (data, subset) => wordsOf(data).filter((_, n) => subset.charCodeAt(Math.floor(n / 6)) - 63 >> n % 6 & 1);
function readTrees(data, trees = data.trees) {
  const words = wordsOf(data);
  let grades;
  const familiarity = (word) => {
    const grade = (n) => data.grades[data.familiarity.charCodeAt(n) - 97];
    grades ??= new Map(wordsIn(data, data.familiar).map((each, n) => [each, grade(n)]));
    return grades.get(word) ?? 0;
  };
  return trees.map(({ list, rules, root, ...about }) => {
    const { answers: listed, weights, lacks } = data.lists[list];
    const answers = wordsIn(data, listed);
    const taken = /* @__PURE__ */ new Set([...answers, ...wordsIn(data, lacks)]);
    const others = words.filter((word) => !taken.has(word));
    const game = new Game({ ...rules, answers, others, weights, familiarity });
    return { ...about, game, root: new Node(root, words, game) };
  });
}

// lib/rows.js
function refusal(line = 0, problem = "", cause = []) {
  const choice = cause.length ? ". Choose one" : "";
  return new InputError(`past answers${line ? `, line ${line}` : ""}: ${problem}${choice}`, {
    cause
  });
}
function readData(is, text = "", declared = false) {
  const token = `${is.COMMENT.source}|(${is.STRING.source})|([\\w$.+-]+)(\\s*:)?|(\\S)`;
  const code = (c = "") => c[1] ? c : `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const ignored = /^(new|Date|[Ss]et|frozenset|tuple|Object\.freeze|export|const|let|var|as)$/;
  const marks = Object({ "{": "[", "(": "[1,", "}": "]", ")": "]", ":": ",0,", ";": "," });
  const json = text.replace(new RegExp(token, "g"), (_, string, bare, colon, mark = "") => {
    const inside = string?.slice(1, -1).replaceAll("\\'", "'").replaceAll("\\x", "\\u00");
    if (string) return `"${inside.trim().replace(/\\.|[",=[\]\t]/g, code)}"`;
    if (colon || /^(-?\d|true$|false$)/i.test(bare)) return `"${bare}"${colon ? ",0," : ""}`;
    if (/^(null|None|NaN)$/.test(bare)) return '""';
    return ignored.test(bare) ? "" : bare ?? marks[mark] ?? mark;
  });
  const names = /"([\w$]+)",0,[^="]*=|(?:module\.)?\b([\w$.]+)\s*=|\b(default)(?=\s*\[)/g;
  const all = declared ? json.replace(names, ',"$1$2$3",0,') : json.replace(/\]\s*\n\[/g, "],[");
  try {
    return JSON.parse(
      `[1,${all}]`.replace(declared ? /,[\s,]*(,|\])/g : /,\s*(\])/g, "$1"),
      (_, found) => {
        const own = found[0] === 1 ? found.slice(1) : found;
        if (Array.isArray(own) && own.includes(0) && (own.length % 3 || own.some((v = 0, n = 0) => v === 0 !== (n % 3 === 1))))
          throw own;
        if (own[1] !== 0) return own !== found && own.length === 1 ? own[0] : own;
        return { pairs: [...own].flatMap((key, n) => n % 3 ? [] : [[key, own[n + 2]]]) };
      }
    );
  } catch {
    const problem = declared ? "this program does more than list words" : "broken JSON";
    throw refusal(0, `${problem}. Save it as JSON or CSV`);
  }
}
function readRows({ QUOTED: { source: quote }, HASH, RULE }, source = "") {
  const ours = source.startsWith("date,answer\n") ? source.replaceAll(",'", ",") : source;
  const comment = new RegExp(
    `(^|[\\s,;])(?:(${quote})|(?:${HASH.source}(?!\\d)|//\\s).*)|^//.*`,
    "gm"
  );
  const bare = ours.replace(comment, "$1$2").replace(new RegExp(RULE, "gm"), "");
  const text = bare.replace(/^\|(.*)\| *$/gm, (_, row) => row.replaceAll("|", "	"));
  const [marks, lines] = [[..."	;, "], text.slice(0, 1e5).replace(new RegExp(quote, "g"), "_")];
  const own = lines.split(/ *\n */).map((line) => marks.find((mark2) => line.includes(mark2)));
  const votes = marks.map((mark2) => own.filter((each) => each === mark2).length);
  const mark = Math.max(...votes) ? marks[votes.indexOf(Math.max(...votes))] : " ";
  const cell = new RegExp(` *(${quote})?([^${mark}\\n]*)([${mark}\\n])`, "gy");
  const [spaced, rows] = [
    mark === " ",
    /** @type {[number, string[]][]} */
    [[1, []]]
  ];
  const whole = `${spaced ? text.replace(/[^\S\n]/g, " ") : text}
`;
  for (const [, quoted = "", rest, end] of whole.matchAll(cell)) {
    const [line, cells] = rows[rows.length - 1];
    if (rest[0] === '"' || spaced && quoted.includes("\n"))
      throw refusal(line, "a quote opens here, and never closes");
    const found = (quoted.slice(1, -1).replaceAll('""', '"') + rest).trim();
    if (found || !spaced) cells.push(found);
    if (end === "\n") rows.push([line + cells.join().split("\n").length, []]);
  }
  return { spaced, rows: rows.filter(([, cells]) => cells.some(Boolean)) };
}
function readFile(is, source = "") {
  const text = source.replace(/\r\n?/g, "\n").replace(/^[ \t]*```.*|\cZ+$/gm, "");
  const bad = /\ufffd|(?![\s\x85])\p{Cc}/u.exec(text);
  const fault = `this is ${bad?.[0] === "\uFFFD" ? "not UTF-8" : "binary data, not text"}`;
  const line = text.slice(0, bad?.index ?? 0).split("\n").length;
  if (bad) throw refusal(line, `${fault}. Save it as plain text or CSV, in UTF-8`);
  const bare = text.replace(/^[ \t]*(#|\/\/).*/gm, (comment) => " ".repeat(comment.length));
  const bracketed = is.BRACKETS.test(bare);
  if (!bracketed && !is.SOURCE.test(bare)) return { data: null, ...readRows(is, text) };
  const end = bracketed && Math.max(bare.lastIndexOf("]"), bare.lastIndexOf("}")) + 1 || 1 / 0;
  const rest = bare.slice(0, end).replace(/.+/g, "") + bare.slice(end).replace(/^;/, "");
  return {
    data: readData(is, text.slice(0, end), !bracketed),
    ...readRows(is, rest),
    spaced: false
  };
}

// lib/log.js
var prefer = (items, ...tests) => tests.reduce((left, test) => left.some(test) ? left.filter(test) : left, items);
var mostly = (cells = [""], test) => cells[0] && 2 * cells.filter(test).length >= cells.length;
var capitals = (w = "") => w === w.toLowerCase() ? 0 : w === w.toUpperCase() ? 2 : 1;
var nameOf = (path = "") => path.toLowerCase().replace(/^.*\.|[\d _#:]+$/g, "");
var Log = class {
  /** @param {import("./game.js").Game} game @param {import("./tree.js").Data} data */
  constructor(game, { patterns, headings }, text = "") {
    const compiled = Object.entries(patterns).map(([name, each]) => [name, new RegExp(each, "i")]);
    this.is = Object.fromEntries(compiled);
    this.kindOf = (path = "") => Object.hasOwn(headings, nameOf(path)) ? headings[nameOf(path)] : "";
    this.accepts = (cell = "") => game.accepts(game.spelling(cell));
    this.fits = (cell = "") => game.tilesOf(game.spelling(cell)).length === game.length;
    const { data, rows, spaced } = readFile(this.is, game.clean(text));
    const walked = data && data.length !== 0 ? [...this.#walk(data, "", [])] : [];
    const found = rows.slice(0, data ? 0 : 8).map(([, row], n) => this.#isHeader(row, rows[n + 1]?.[1] ?? [], spaced));
    const start = found.lastIndexOf(true) + 1;
    const header = rows[start - 1]?.[1] ?? [];
    const nameAt = (n = 0, h = header[n] ?? "") => h && header.indexOf(h) === header.lastIndexOf(h) ? h : h + (n + 1);
    this.header = header;
    this.spaced = spaced;
    this.skipped = /** @type {number[]} */
    [];
    this.rows = walked.map((own) => ({
      line: 0,
      fields: new Map(own),
      rest: own.map(([, cell]) => cell).join(" ")
    }));
    for (const [n, [line, row]] of rows.entries()) {
      const loose = data || n < start || row.length < 2 || spaced && start && row.length !== header.length;
      const fields = new Map(loose ? [] : row.slice(0, 99).map((cell, m) => [nameAt(m), cell]));
      if (`${row}` !== `${header}`) this.rows.push({ line, fields, rest: row.join(" ") });
    }
  }
  /** The words between its spaces and punctuation, and whether it has numbers too. */
  split(text = "") {
    const { is, accepts } = this;
    const parts = text.split(/\s+/).flatMap((part) => accepts(part) ? part : part.split(is.PUNCTUATION));
    const pieces = parts.filter((piece) => accepts(piece) || !is.SIGN.test(piece));
    const words = pieces.filter((piece) => !/^\d/.test(piece) || accepts(piece));
    return { words, labelled: words.length < pieces.length };
  }
  #isHeader(row = [""], below = [""], spaced = false) {
    const known = row.filter((cell) => /answer|guess|date/.test(this.kindOf(cell)));
    const numbers = row.some((cell) => this.is.NUMBER.test(cell) || this.is.DATE.test(cell));
    const unlike = this.split(below.join(" ")).labelled || !known.every(this.accepts);
    const wide = row.filter(Boolean).length > 1 && (below.length === row.length || !spaced);
    const entry = known.every((cell) => below.includes(cell)) || numbers && !row.join(" ").includes(" 1 2 3");
    return known.length > 0 && unlike && wide && !entry;
  }
  /** @param {any} data @param {[string, string][]} lead @returns {Generator<[string, string][]>} */
  *#walk(data, path = "", lead = [], inside = false) {
    const { is, kindOf, accepts } = this;
    const isFlat = (list) => list.every?.((item = "") => typeof item === "string");
    const pairs = data.pairs ?? [];
    const keys = pairs.map(([key]) => key);
    const named = keys.every(kindOf) || pairs.some(([, v]) => accepts(isFlat(v) ? v[0] : v.trim?.()));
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
          !(isFlat(value) && /^\d{4}(-\d\d)?$/.test(key))
        );
    else if (pairs.some(([key, value]) => kindOf(key) === "date" && isFlat(value))) {
      const lists = pairs.filter(([, value]) => isFlat(value));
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
    const found = (
      /** @type {Map<string, string[]>} */
      /* @__PURE__ */ new Map()
    );
    for (const [path, cell] of this.rows.flatMap(({ fields }) => [...fields]))
      found.set(path, found.get(path) ?? []).get(path)?.push(...cell ? [cell] : []);
    return { paths: [...found.keys()], cells: Object.fromEntries(found) };
  }
  /** Without the titles at the top. */
  records() {
    const [{ is, kindOf, accepts, fits }, { paths, cells }] = [this, this.columns()];
    const isDay = (cell = "") => is.COUNTED.test(cell) && !accepts(cell);
    const counted = paths.filter((p) => !/weight|number/.test(kindOf(p)) || nameOf(p) === "day");
    const named = paths.filter((path) => kindOf(path) === "date");
    const written = paths.filter((path) => mostly(cells[path], (cell) => is.DATE.test(cell)));
    const found = [written, counted.filter((p) => mostly(cells[p], isDay)), named].find((all) => all.length) ?? [];
    const [dates] = prefer(found, (p) => named.includes(p)).sort(
      (a, b) => new Set(cells[b]).size - new Set(cells[a]).size
    );
    const records = this.rows.map(({ line, fields, rest: whole }) => {
      const own = dates !== void 0 && fields.size ? fields.get(dates) ?? "" : whole;
      const cell = this.spaced && !is.COUNTED.test(own) ? whole : own;
      const [full, part] = [is.DATE.exec(cell), is.YEARLESS.exec(cell)?.[0]];
      const date = full?.[1] ?? (!part && cell !== whole && /\d/.test(cell) ? cell : "");
      const month = !date && part && /[A-Z][a-z]/.test(part);
      const rest = date || month ? whole.replace(full?.[0] ?? part ?? cell, month ? " 0 " : " ") : whole;
      const { words, labelled } = this.split(rest);
      const form = `${[labelled || !!date, !date, words.length, /^\p{L}/u.test(rest)]}`;
      return { line, fields, date, rest, words, labelled: labelled || !!date, form };
    });
    const middle = records.slice((records.length >> 1) + 1).slice(0, 1);
    while (records[1] && this.skipped.length < 9) {
      const [{ line, fields, date, rest, words, labelled, form }, others] = [
        records[0],
        [records[1], ...middle]
      ];
      const own = words.filter((word) => !others.some((other) => other.words.includes(word)));
      const unlike = others.every((other) => other.form !== form);
      const headed = own.some((w) => kindOf(w) === "answer" && (/^words$/i.test(w) || !accepts(w)));
      const odd = !date && unlike && (labelled || !own.every(fits) || words[1] && others[0].date) && own[0] === words[0];
      const titled = headed && (!labelled || unlike && words[1]) || odd && /^[A-Z][a-z]/.test(rest);
      const wide = !this.spaced && [...fields.values()].filter(Boolean)[1];
      const tabular = this.header.length ? fields.size : wide;
      const entry = rest !== rest.toUpperCase() && words.some((w) => capitals(w) === 2 && accepts(w));
      if (!line || tabular || (entry || !titled) && words.some(fits)) break;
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
      ""
    ];
    const at2 = parts.findIndex((part) => this.is.MONTH.test(part));
    if (at2 >= 0) parts[at2] = `${(/* @__PURE__ */ new Date(`${parts[at2]} 15, 2000`)).getMonth() + 1}`;
    const own = parts[0].length === 4 ? "ymd" : at2 < 0 ? order : at2 ? "dmy" : "mdy";
    const [y, m, d] = [..."ymd"].map(
      (part) => parts[own.indexOf(part)]?.padStart(+(part < "y") * 2, "0")
    );
    const iso = `${y?.length === 2 ? y < "69" ? 20 : 19 : ""}${y}-${m}-${d}`;
    return !parts[3] && new Date(iso).toJSON()?.startsWith(iso) ? Date.parse(iso) : Number.NaN;
  }
  /** Each date's ISO form, in the order that spans the least time. @param {Map<string, number>} lines */
  days(lines) {
    const dates = [...lines.keys()];
    const fail = (date = "", why = "") => refusal(lines.get(date), `${date} ${why}. Write it as 2025-05-21`);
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
        (d, n) => times[n] !== best.times[n] && (order !== "ymd" || d[2] === "-")
      );
      if (date) throw fail(date, `could have ${either}`);
    }
    return new Map(dates.map((date, n) => [date, new Date(best.times[n]).toJSON().slice(0, 10)]));
  }
};

// lib/pastfile.js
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
function readPast(game, data, text = "", key = "") {
  const log = new Log(game, data, text);
  const [{ is, accepts, fits, skipped }, path] = [log, log.rows[0] && answerField(log, key)];
  const dates = log.rows.filter(({ rest }) => is.DATE.test(rest)).length;
  log.rows = log.rows.filter(({ line, fields }) => line || path === void 0 || fields.get(path));
  const [records, uses] = [log.records(), /* @__PURE__ */ new Map()];
  const wordy = records.filter(({ words }) => words[1]).map(({ words }) => [...new Set(words)]);
  for (const word of wordy.flat()) uses.set(word, (uses.get(word) ?? 0) + 1);
  const frequent = [...uses].flatMap(([word, n]) => n > 1 && 2 * n > wordy.length ? word : []);
  const found = records.map(({ fields, words }) => {
    const all = words.filter(
      (w) => path === void 0 || !fields.size || fields.get(path)?.includes(w)
    );
    const own = prefer(
      all,
      fits,
      (w) => !frequent.includes(w),
      (w) => capitals(w) === 2
    );
    return own.some(accepts) ? [...new Set(own.filter(accepts))] : own.slice(0, 1).filter(fits);
  });
  const cases = found.filter((own) => own.length === 1).map(([word]) => capitals(word));
  const count = (kind = 0) => cases.filter((each) => each === kind).length;
  const [common] = [0, 2, 1].sort((a, b) => count(b) - count(a));
  const dated = records.some(({ date }, n) => date && found[n][0]);
  const ends = records.slice(-99).filter(({ line, labelled }) => line && labelled);
  const sumOf = (text2 = "") => [...text2.matchAll(/\d{1,9}/g)].reduce((sum2, [n]) => sum2 + +n, 0);
  const [[sum, ...sums], last] = [ends.map(({ rest }) => sumOf(rest)).reverse(), ends.at(-1)];
  const total = sum > Math.max(2 * sums[0], ...sums) && !last?.date && /\btotal\b/i.test(`${last?.rest}`) && last;
  const entries = records.flatMap((record, n) => {
    const [{ line, fields, date, words, labelled }, own] = [record, found[n]];
    const usual = fields.size && path !== void 0 || (words[1] ? words.some((w) => frequent.includes(w)) : labelled);
    const plain = !words[1] || 4 * words.filter(fits).length >= 3 * words.length && !frequent[0];
    const heading = (is.MONTH.test(words[0]) || dated && words[1]) && capitals(words[0]) === 1 && common !== 1;
    if (plain && words[0] && !(labelled || usual || heading))
      return words.map((word) => ({ line, date, word }));
    if (record === total || !own[0] || !(usual || !cases.length || own.map(capitals).includes(
      /** @type {0} */
      common
    )))
      return skipped.push(line) ? [] : [];
    const placed = dated ? date || `${log.header}` === "date,answer" : usual || labelled || 2 * wordy.length > records.length;
    if (own[1] || accepts(own[0]) && !placed)
      throw refusal(line, `${own.slice(0, 8).join(" or ")} ${is[own[1] ? "TWO" : "ODD"].source}`);
    return { line, date, word: own[0] };
  });
  if (entries[25e4]) throw refusal(0, "it has too many entries: the limit is 250,000");
  if (records[0] && !entries[0] || !dated && 2 * dates > Math.max(2, entries.length))
    throw refusal(skipped[0], is.NONE.source);
  const more = skipped.length > 1 ? `, and ${(skipped.length - 1).toLocaleString("en")} more like it` : "";
  const notes = skipped.slice(0, 1).map((n) => refusal(n, `skipped a line with no answer${more}`).message);
  const days = log.days(new Map(entries.filter((e) => e.date).map((e) => [e.date, e.line])));
  const spelled = entries.map(({ date, word }) => [
    days.get(date) ?? null,
    accepts(word) ? game.spelling(word) : word
  ]);
  return { name: "past answers", entries: spelled, notes };
}

// lib/sync_core.js
function localDate() {
  const now = /* @__PURE__ */ new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 6e4).toISOString().slice(0, 10);
}
var SyncCore = class _SyncCore {
  /** @param {import("./tree.js").Data} data */
  static async load(data) {
    return new _SyncCore(await Core.load(data.core), data);
  }
  /** @type {Game | undefined} */
  #open;
  #core;
  #data;
  /** @type {string[]} On the last played game, or the last past answers and their odds. */
  notes = [];
  /** @param {Core} core @param {import("./tree.js").Data} data */
  constructor(core, data) {
    this.#core = core;
    this.#data = data;
  }
  /** A `position` joins the request's own fields. @param {Game} game @param {object} request @param {import("./requests.js").Position} [position] */
  ask(game, request, position) {
    if (this.#open !== game) this.#core.ask(open(game, this.#data));
    this.#open = game;
    return this.#core.ask({ ...request, ...position && at(game, position) });
  }
  /** Where an opener stands, if that can be looked up. @param {Game} game @param {string} word @returns {string | null} */
  standing(game, word) {
    return this.ask(game, { ask: "place", word: game.tiled([word]) });
  }
  /**
   * A game's rows and secret. If it cannot have been played, the error says why.
   * @param {Game} game @param {{words: string[], colours: string[], secret?: string}} given @returns {Played}
   */
  played(game, { words, colours, secret }) {
    const given = { words: game.tiled(words), secret: secret ? game.tiled([secret]) : null };
    const found = this.ask(game, { ask: "played", ...given, colours, remark: true });
    this.notes = this.#core.notes;
    return found;
  }
  /**
   * The past answers in a file's text, oldest first. If it cannot be read, the error says why.
   * @param {Game} game @param {string} text
   * @param {{held?: Entry[], added?: Entry[], key?: string, day?: string}} others To join them,
   *   unless they are there; which of several lists or columns to take; and the game's day.
   * @returns {Entry[]}
   */
  past(game, text, others = {}) {
    const { key = "", day = "", ...joined } = others;
    const { notes, ...file } = readPast(game, this.#data, text, key);
    const date = [day, localDate()].sort()[1];
    const past = this.ask(game, { ask: "past", ...file, date, ...joined });
    this.notes = [...notes, ...this.#core.notes];
    return past;
  }
  /**
   * `game` with the odds of its `day`. Without that, the `secret` of a finished game may tell it.
   * @param {Game} game @param {Entry[]} past @param {{day?: string, secret?: string | null}} known
   */
  today(game, past, { day, secret } = {}) {
    const classic = game.rules.daily ? game.tiled(wordsIn(this.#data, this.#data.classic)) : null;
    const when = { secret, day: day || null, date: localDate() };
    const today = this.ask(game, { ask: "today", past, classic, ...when });
    this.notes = [...this.#core.notes, ...this.notes];
    if (!today) return game.changed({ history: { answers: 0, last: null } });
    const answers = new Set(today.answers);
    const others = game.rules.others.filter((word) => !answers.has(word));
    this.#open = game.changed({ ...today, others, exponent: 0 });
    return this.#open;
  }
};

// module.js
async function load({ opener, mode, history, date: day, boards, ...others } = {}) {
  for (const name of Object.keys(others)) throw new InputError(`there is no option "${name}"`);
  const data = JSON.parse(TREE_DATA);
  const [tree] = readTrees(data);
  let { game } = tree;
  if (mode && !["normal", "hard", "strict"].includes(mode))
    throw new InputError(`there is no mode "${mode}"`);
  if (mode && mode !== game.rules.mode) game = game.changed({ mode });
  if (day !== void 0 && history === void 0) throw new InputError("date goes with history");
  if (day !== void 0 && new Date(day).toJSON()?.slice(0, 10) !== day)
    throw new InputError(`"${day}" is not a date like 2025-05-21`);
  const plain = game;
  let core = history === void 0 ? void 0 : await SyncCore.load(data);
  const past = core?.past(plain, history ?? "", { day });
  if (core && past) game = core.today(plain, past, { day });
  const [setup, solver] = [{ game, tree }, new Solver(data)];
  const several = boards !== void 0;
  const opening = opener === void 0 ? [tree.root.guess] : (several ? opener.split(",") : [opener]).map(spell);
  if (!opening.every((word) => game.accepts(word)))
    throw new InputError(`"${opener}" is not an accepted word of this game`);
  function readColours(feedback2) {
    const text = [feedback2].flat().join("");
    const colours = coloursOf(text);
    if (colours === null)
      throw new InputError(
        `"${text}" is not feedback. Use B for grey, Y for yellow and G for green`
      );
    if (colours.length !== game.length)
      throw new InputError(
        `feedback needs ${game.length} tiles, but "${text}" has ${colours.length}`
      );
    return colours;
  }
  function partsOf(move) {
    const named = (word = "") => game.tilesOf(game.spelling(word)).length === game.length;
    const marked = (text = "") => coloursOf(text.replaceAll(",", "")) !== null;
    const parts = typeof move === "string" ? /^\s*(\S+?)(?:=(?!.*=)|\s+=?)(.*)$/s.exec(move)?.slice(1) : move;
    const [first] = Array.isArray(parts) && parts.length === 2 ? parts : [];
    if (typeof first !== "string")
      return typeof move === "string" && !marked(move) && named(move) ? [move, ""] : ["", move];
    return marked(first) && !(named(first) && (!several || game.accepts(game.spelling(first)))) ? ["", move] : [...parts ?? []];
  }
  function nextAfter(rows, control) {
    const request = { ask: several ? "next on boards" : "next", opener: game.tiled(opening) };
    return solver.ask(setup, request, { rows, boards }, control);
  }
  async function readMoves(moves, control) {
    const rows = [];
    for (const [word, feedback2] of [moves].flat().map(partsOf)) {
      if (word && feedback2 === "")
        throw new InputError(`"${word}" is neither feedback nor a move such as crane=BBYBB`);
      const places = several ? [feedback2].flat().join().split(",") : [feedback2];
      const row = places.map((each) => several && !each ? "" : readColours(each)).join();
      const own = word || (rows.length ? (await nextAfter(rows, control)).guess : opening[0]);
      rows.push([spell(own), row]);
    }
    return rows;
  }
  function spell(text) {
    const word = game.spelling(String(text));
    if (game.tilesOf(word).length !== game.length || /\s/.test(word))
      throw new InputError(`"${text}" is not a word of ${game.length} letters`);
    return word;
  }
  return {
    /** The JSON of `treebuild info`. */
    info: tree.summary,
    /**
     * The guess to play after this feedback to the tree's earlier guesses.
     * @param {Feedback[] | string} feedbacks
     */
    guess(feedbacks = []) {
      let node = tree.root;
      for (const feedback2 of Object(feedbacks) === feedbacks ? feedbacks : [feedbacks]) {
        const colours = readColours(feedback2);
        if (/^G+$/.test(colours)) throw new InputError(`the game is over: ${node.guess} won it`);
        const next = node.children.get(colours);
        if (!next) throw new NoWordFitsError(`no word of this tree fits ${node.guess}=${colours}`);
        node = next;
      }
      return node.guess;
    },
    /** The object that `treeplay --json` prints. @param {Moves} moves @param {Control} control */
    async next(moves = [], control = {}) {
      return nextAfter(await readMoves(moves, control), control);
    },
    /** The JSON of `treebuild advise`. @param {Moves} moves @param {Control & {top?: number}} options */
    async advise(moves = [], { top = 10, ...control } = {}) {
      if (!Number.isInteger(top) || top < 1) throw new InputError("top must be 1 or more");
      const request = several ? { ask: "advise on boards", top } : { ask: "advise", top, playing: true, opener: game.tiled(opening) };
      return solver.ask(setup, request, { rows: await readMoves(moves, control), boards }, control);
    },
    /** The JSON of `treebuild review`. @param {Moves | string} words @param {Control} control */
    async review(words, control = {}) {
      core ??= await SyncCore.load(data);
      const text = typeof words === "string" ? words : words.flat(2).join(" ");
      const starred = !mode && plain.rules.mode === "normal" && inHardMode(text);
      const own = starred ? plain.changed({ mode: "hard" }) : plain;
      const played = core.played(own, readPlayed(own, text, true));
      const before = {
        tree,
        game: past ? core.today(own, past, { day, secret: played.secret }) : own
      };
      const request = { ask: "review", secret: played.secret && own.tiled([played.secret]) };
      return { ...await solver.ask(before, request, played, control), date: day ?? null };
    }
  };
}
export {
  InputError,
  NoWordFitsError,
  TreebuildError,
  load
};
