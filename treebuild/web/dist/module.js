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
function readPlayed(game, text) {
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
        throw new Error(`${piece} is no row of colours that is known. Use \u2B1B, \u{1F7E8} and \u{1F7E9}`);
      else chatty ||= isLetters(word.replace(/[!?]+$/, ""));
      counted = /\d/.test(piece);
    }
    return pieces.filter(
      (piece) => !chatty || isRow(piece) || /^\P{Ll}*\p{Lu}\P{Ll}*$/u.test(piece)
    );
  }
  function shared(line) {
    const strange = /[🟥🟫]/u.exec(line);
    if (strange) throw new Error(`${strange[0]} is no colour of this game. Use \u2B1B, \u{1F7E8} and \u{1F7E9}`);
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
      else throw new Error(`\u201C${piece}\u201D is not a word of ${length} letters`);
      if (begun && marks === null || row.length > length && (begun || row.length % length))
        throw new Error(
          `a row needs ${length} colours: look at or before \u201C${piece.replace(/^=/, "")}\u201D`
        );
      if (row.length >= length) {
        colours.push(...row.match(new RegExp(`.{${length}}`, "g")) ?? []);
        row = "";
      }
    }
    if (row) throw new Error(`a row needs ${length} colours, but one has ${row.length}`);
    const [rows, count] = [colours.length - firstRow, words.length - firstWord];
    for (let n = 0; n < count && (!rows || rows === count); n++)
      places[firstWord + n] = rows ? firstRow + n : null;
  }
  return given;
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
    const { result, error, choices, notes } = this.#stack.pop();
    if (error) throw new Error(error, { cause: choices });
    this.notes = notes;
    return result;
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
async function spawn(source, receive) {
  const fail = () => receive({ error: "the solver could not run here" });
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
    const thread = this.#thread ?? await spawn(this.#data.worker, (reply) => this.#thread === thread && this.#receive(reply));
    this.#thread = thread;
    const over = new AbortController();
    try {
      thread.ref?.();
      return await new Promise((resolve, reject) => {
        const end = () => {
          thread.terminate();
          this.#thread = this.#open = void 0;
          reject(new DOMException("the search was abandoned", "AbortError"));
        };
        if (signal?.aborted) return end();
        signal?.addEventListener("abort", end, { signal: over.signal });
        this.#receive = ({ progress, result, error }) => {
          if (progress) onProgress?.(progress);
          else if (error) reject(new Error(error));
          else resolve(result);
          if (error) end();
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
  /**
   * @param {string} word
   * @returns {string[]}
   */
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
  /** Whether an accepted word must be solved in time. @param {string} word */
  promises(word) {
    return this.weightOf.has(word) || this.rules.never_lose && !this.rules.given_up?.includes(word);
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
  /**
   * @param {Packed} packed
   * @param {string[]} words
   * @param {Game} game
   */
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
  /** Each word that is solved from here, and its guesses. @param {Map<string, number>} found */
  solved(found = /* @__PURE__ */ new Map(), depth = 1) {
    if (this.wins) found.set(this.guess, depth);
    for (const child of this.children.values()) child.solved(found, depth + 1);
    return found;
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
    grades ??= new Map(words.map((w, n) => [w, data.grades[data.familiarity.charCodeAt(n) - 97]]));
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

// lib/pastfile.js
var NAME2 = "past answers";
var QUOTED = '"[^"]*(?:""[^"]*)*"';
var BRACKETS = /^\s*[[{]+(\s|["'\]}]|\/[/*]|\w+[,\]]\s*(?![-+*/=])|\w+:\s*["'[\d])/;
var SOURCE = /(?:[\w$\]>]\s*=|\bexport\s+default)\s*(?:[\w. <>]{1,40}\()?[[({]\s*(["'`[{#/]|[\w$]+\s*:)/;
var TOKEN = /\/\/.*|#.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|("[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|`[^`$\\]*`|[\p{L}\d_$.+-]+|\S)/gu;
var CLOSING = new Map(["[]", "{}", "()"].map(([open2, close]) => [open2, close]));
function readData(text, declared) {
  const tokens = Array.from(text.matchAll(TOKEN), (match) => match[1]).filter(Boolean);
  let at2 = 0;
  const take = (token) => tokens[at2] === token && ++at2;
  const fail = (token = tokens[at2] ?? "its end") => {
    const problem = declared ? "this program does more than list words" : "broken JSON";
    throw new Error(`${NAME2}: ${problem}, at ${token}. Save it as JSON or CSV`);
  };
  function literal() {
    const token = tokens[at2++] ?? fail();
    if (token === "new" || /^(Set|set|frozenset|tuple|Object\.freeze)$/.test(token))
      return literal();
    if (/^["'`]./.test(token)) {
      const escaped = token.slice(1, -1).replace(/\\x|\\.|"/g, (found2) => {
        return { '"': '\\"', "\\'": "'", "\\x": "\\u00" }[found2] ?? found2;
      });
      return JSON.parse(`"${escaped.replaceAll("	", " ")}"`);
    }
    const close = CLOSING.get(token);
    if (!close) {
      if (tokens[at2] === ":" || /^(-?\d|true$|false$)/i.test(token)) return token;
      return /^(null|None|NaN)$/.test(token) ? null : fail(token);
    }
    const [items, pairs] = (
      /** @type {unknown[][]} */
      [[], []]
    );
    while (!take(close)) {
      const item = literal();
      if (take(":")) pairs.push([item, literal()]);
      else items.push(item);
      if (!take(",") && tokens[at2] !== close) fail();
    }
    if (items.length && pairs.length) fail();
    if (token === "(" && items.length === 1 && tokens[at2 - 2] !== ",") return items[0];
    return token === "{" && !items.length ? { pairs } : items;
  }
  const found = [];
  while (at2 < tokens.length) {
    while (declared && /^(export|const|let|var)$/.test(tokens[at2])) at2++;
    const name = declared && tokens[at2++].replace(/^module\./, "");
    if (name && tokens[at2] === ":") at2 = Math.max(at2, tokens.indexOf("=", at2));
    if (name && name !== "default" && !take("=")) fail();
    found.push(name ? [name, literal()] : literal());
    if (take("as")) at2++;
    take(";") || declared && take(",");
  }
  if (!declared && found.length > 1 && found.length !== text.trim().split(/\n\s*/).length) fail();
  return declared ? { pairs: found } : found.length === 1 ? found[0] : found;
}
function readRows(source) {
  const comment = new RegExp(`(^|[\\s,;])(?:(${QUOTED})|(?:#(?![,;0-9])|//\\s).*)|^//.*`, "gm");
  const text = source.replace(/^sep=.(?=\n)/, "").replace(comment, "$1$2");
  const lines = text.slice(0, 1e6).replace(new RegExp(QUOTED, "g"), "_").split("\n");
  const marks = [..."	;, "];
  const own = lines.map(
    (line) => marks.find((mark) => line.replace(/^ +| +$/g, "").includes(mark))
  );
  const votes = marks.map((mark) => own.filter((each) => each === mark).length);
  const separator = Math.max(...votes) ? marks[votes.indexOf(Math.max(...votes))] : " ";
  const cell = new RegExp(` *(${QUOTED})?([^${separator}\\n]*)([${separator}\\n])`, "gy");
  const whole = `${separator === " " ? text.replace(/[^\S\n]/g, " ") : text}
`;
  const rows = [[]];
  for (const [, quoted, rest, end] of whole.matchAll(cell)) {
    if (!quoted && rest[0] === '"')
      throw new Error(`${NAME2}, line ${rows.length}: a quote opens here, and never closes`);
    rows[rows.length - 1].push((quoted?.slice(1, -1).replaceAll('""', '"') ?? "") + rest);
    if (end === "\n") rows.push([]);
  }
  return { rows, separator };
}
function readPast(source, key) {
  const text = source.replace(/\r\n?/g, "\n").replace(/^[ \t]*```.*/gm, "").replace(/\cZ+$/, "");
  const bad = /\ufffd|(?![\s\x85])\p{Cc}/u.exec(text);
  if (bad) {
    const problem = bad[0] === "\uFFFD" ? "this is not UTF-8 text" : "this is binary data, not text";
    const line = text.slice(0, bad.index).split("\n").length;
    throw new Error(`${NAME2}, line ${line}: ${problem}. Save it as plain text or CSV, in UTF-8`);
  }
  const file = { name: NAME2, role: "past", key };
  const bare = text.replace(/^[ \t]*(#|\/\/).*/gm, (comment) => " ".repeat(comment.length));
  if (BRACKETS.test(bare)) {
    const end = Math.max(bare.lastIndexOf("]"), bare.lastIndexOf("}")) + 1 || bare.length;
    const rest = bare.slice(0, end).replace(/.+/g, "") + bare.slice(end).replace(/^;/, "");
    return { ...file, data: readData(text.slice(0, end), false), ...readRows(rest) };
  }
  return { ...file, ...SOURCE.test(bare) ? { data: readData(text, true) } : readRows(text) };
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
  /** @type {string[]} On the last past answers, and their odds. */
  notes = [];
  /** @param {Core} core @param {import("./tree.js").Data} data */
  constructor(core, data) {
    this.#core = core;
    this.#data = data;
  }
  /** @param {Game} game @param {object} request */
  #ask(game, request) {
    if (this.#open !== game) this.#core.ask(open(game, this.#data));
    this.#open = game;
    return this.#core.ask(request);
  }
  /** @param {Game} game @param {import("./requests.js").Position} position @returns {Look} */
  look(game, position) {
    return this.#ask(game, { ask: "look", ...at(game, position) });
  }
  /** @param {Game} game @param {import("./requests.js").Position} position @returns {Boards} */
  boards(game, position) {
    return this.#ask(game, { ask: "look at boards", ...at(game, position) });
  }
  /**
   * @param {Game} game @param {string} word @param {import("./game.js").Row[]} rows
   * @returns {{row: number, tile: string, place: number, count: number} | null}
   */
  violation(game, word, rows) {
    const given = { word: game.tiled([word]), rows: at(game, { rows }).rows };
    return this.#ask(game, { ask: "violation", ...given });
  }
  /** Where an opener stands, if that can be looked up; else "". @param {Game} game @param {string} word */
  standing(game, word) {
    return word ? this.#ask(game, { ask: "place", word: game.tiled([word]) })?.sentence ?? "" : "";
  }
  /**
   * A game's rows and secret. If it cannot have been played, the error says why.
   * @param {Game} game @param {{words: string[], colours: string[]}} given
   * @returns {Played}
   */
  played(game, { words, colours }) {
    return this.#ask(game, { ask: "played", words: game.tiled(words), colours });
  }
  /**
   * The past answers in a file's text, oldest first. If it cannot be read, the error says why.
   * @param {Game} game @param {string} text
   * @param {{held?: Entry[], added?: Entry[], key?: string}} others To join them, unless they are
   *   there; and which of several lists or columns to take.
   * @returns {Entry[]}
   */
  past(game, text, others = {}) {
    const { key = "", ...joined } = others;
    const file = readPast(game.clean(text), key);
    const texts = this.#ask(game, { ask: "unspelled", file });
    const spelled = texts.map((written) => game.spelling(written));
    const sizes = spelled.map((word) => game.tilesOf(word).length);
    const capitals = texts.map((t) => t === t.toLowerCase() ? 0 : t === t.toUpperCase() ? 2 : 1);
    const spelling = { spelled, sizes, capitals: capitals.join("") };
    const past = this.#ask(game, { ask: "past", file, spelling, date: localDate(), ...joined });
    this.notes = this.#core.notes;
    return past;
  }
  /**
   * `game` with the odds of its next answer, or with those that a game of that `secret` had.
   * @param {Game} game @param {Entry[]} past @param {string | null} secret
   */
  today(game, past, secret = null) {
    const classic = game.rules.daily ? game.tiled(wordsIn(this.#data, this.#data.classic)) : null;
    const today = this.#ask(game, { ask: "today", past, classic, secret, date: localDate() });
    this.notes = [...this.#core.notes, ...this.notes];
    if (!today) return game;
    const answers = new Set(today.answers);
    const others = game.rules.others.filter((word) => !answers.has(word));
    this.#open = game.changed({ ...today, others, exponent: 0 });
    return this.#open;
  }
};

// module.js
async function load({ opener, mode, history, boards } = {}) {
  const data = JSON.parse(TREE_DATA);
  const [tree] = readTrees(data);
  let { game } = tree;
  if (mode && !["normal", "hard", "strict"].includes(mode))
    throw new Error(`there is no mode "${mode}"`);
  if (mode && mode !== game.rules.mode) game = game.changed({ mode });
  const plain = game;
  let core = history === void 0 ? void 0 : await SyncCore.load(data);
  const past = core?.past(plain, history ?? "");
  if (core && past) game = core.today(plain, past);
  const [setup, solver] = [{ game, tree }, new Solver(data)];
  const several = boards !== void 0;
  const opening = opener === void 0 ? [tree.root.guess] : (several ? opener.split(",") : [opener]).map(spell);
  if (!opening.every((word) => game.accepts(word)))
    throw new Error(`"${opener}" is not an accepted word of this game`);
  function readColours(feedback2) {
    const text = [feedback2].flat().join("");
    const colours = coloursOf(text);
    if (colours === null)
      throw new Error(`"${text}" is not feedback. Use B for grey, Y for yellow and G for green`);
    if (colours.length !== game.length)
      throw new Error(`feedback needs ${game.length} tiles, but "${text}" has ${colours.length}`);
    return colours;
  }
  const readMoves = (moves) => moves.map((move) => {
    const [word, feedback2 = ""] = typeof move === "string" ? move.split(/=(?!.*=)/) : move;
    const places = several ? [feedback2].flat().join().split(",") : [feedback2];
    return [
      spell(word),
      places.map((each) => several && !each ? "" : readColours(each)).join()
    ];
  });
  function spell(text) {
    const word = game.spelling(String(text));
    if (game.tilesOf(word).length !== game.length || /\s/.test(word))
      throw new Error(`"${text}" is not a word of ${game.length} letters`);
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
      for (const feedback2 of typeof feedbacks === "string" ? [feedbacks] : feedbacks) {
        const colours = readColours(feedback2);
        if (/^G+$/.test(colours)) throw new Error(`the game is over: ${node.guess} won it`);
        const next = node.children.get(colours);
        if (!next) throw new Error(`no word of this tree fits ${node.guess}=${colours}`);
        node = next;
      }
      return node.guess;
    },
    /** The object that `treeplay --json` prints. @param {Moves} moves @param {Control} control */
    async next(moves = [], control = {}) {
      const request = { ask: several ? "next on boards" : "next", opener: game.tiled(opening) };
      return solver.ask(setup, request, { rows: readMoves(moves), boards }, control);
    },
    /** The JSON of `treebuild advise`. @param {Moves} moves @param {Control & {top?: number}} options */
    async advise(moves = [], { top = 10, ...control } = {}) {
      if (!Number.isInteger(top) || top < 1) throw new Error("top must be 1 or more");
      const request = several ? { ask: "advise on boards", top } : { ask: "advise", top, playing: true, opener: game.tiled(opening) };
      return solver.ask(setup, request, { rows: readMoves(moves), boards }, control);
    },
    /** The JSON of `treebuild review`. @param {Moves | string} words @param {Control} control */
    async review(words, control = {}) {
      core ??= await SyncCore.load(data);
      const text = typeof words === "string" ? words : words.flat(2).join(" ");
      const starred = !mode && plain.rules.mode === "normal" && inHardMode(text);
      const own = starred ? plain.changed({ mode: "hard" }) : plain;
      const played = core.played(own, readPlayed(own, text));
      const before = { tree, game: past ? core.today(own, past, played.secret) : own };
      const request = { ask: "review", secret: played.secret && own.tiled([played.secret]) };
      return { ...await solver.ask(before, request, played, control), date: null };
    }
  };
}
export {
  load
};
