// The exact solver, as a page or a module calls it. Its worker starts on first use.
import { pathTo, readWays } from "./tree.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./game.js").Row} Row
 * @typedef {{done: number, total: number, best: string | null}} Progress
 * @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Control
 * @typedef {import("../worker/advice.js").Advice} Advice
 * @typedef {import("../worker/review.js").Review} Review
 * @typedef {import("../worker/main.js").Reply} Reply
 * @typedef {Pick<Worker, "postMessage" | "terminate"> & {ref?(): void, unref?(): void}} Thread
 */

// A module whose one function holds a vector instruction and a `try`, as the core's do.
const PROBE = "AGFzbQEAAAABBAFgAAADAgEACgwBCgAGQEEA/Q8aCws=";

/**
 * @param {string} source
 * @param {(reply: Reply) => void} receive
 * @returns {Promise<Thread>}
 */
async function spawn(source, receive) {
  const fail = () => receive({ error: "the solver could not run here" });
  if (typeof Worker === "function") {
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(url);
    worker.onmessage = (event) => receive(event.data);
    worker.onerror = fail;
    return worker;
  }
  const name = "node:worker_threads"; // In a variable, so that bundlers leave it alone.
  const threads = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
  const script = `import { parentPort as self } from "${name}";${source}`;
  const url = new URL(`data:text/javascript,${encodeURIComponent(script)}`);
  return new threads.Worker(url, { execArgv: [] }).on("message", receive).on("error", fail);
}

export class Solver {
  static get available() {
    return (
      typeof WebAssembly === "object" &&
      typeof DecompressionStream === "function" &&
      (typeof Worker === "function" || "process" in globalThis) &&
      WebAssembly.validate(Uint8Array.from(atob(PROBE), (byte) => byte.charCodeAt(0)))
    );
  }

  #data;
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {(reply: Reply) => void} */
  #receive = () => {};

  /** @param {import("./tree.js").Data} data */
  constructor(data) {
    this.#data = data;
  }

  /**
   * The best next guesses. Of equally good ones, `prefer` goes first.
   * @param {Game} game
   * @param {Row[]} rows
   * @param {Control & {top?: number, refused?: string[], prefer?: string | null}} options
   * @returns {Promise<Advice>}
   */
  advise(game, rows, { top = 5, refused = [], prefer = null, ...control } = {}) {
    return this.#ask({ rules: game.rules, advise: { rows, top, refused, prefer } }, control);
  }

  /**
   * Grades a game. The last of `words` is the secret, and the first move is held to `opener`.
   * @param {Game} game
   * @param {string[]} words
   * @param {Control & {opener?: string}} options
   * @returns {Promise<Review>}
   */
  review(game, words, { opener, ...control } = {}) {
    const ways = readWays(this.#data);
    const way = ways.find((other) => other.game === game);
    const first = opener ?? (way ?? ways[0]).root.guess;
    const stored = way?.root.guess === first ? pathTo(way, words[words.length - 1]) : null;
    return this.#ask({ rules: game.rules, review: { words, opener: first, stored } }, control);
  }

  /**
   * @param {import("../worker/main.js").Request} request
   * @param {Control} control
   * @returns {Promise<any>}
   */
  #ask(request, control) {
    const result = this.#queue.then(() => this.#run(request, control));
    this.#queue = result.catch(() => {});
    return result;
  }

  /**
   * @param {import("../worker/main.js").Request} request
   * @param {Control} control
   */
  async #run(request, { signal, onProgress }) {
    if (!Solver.available) throw new Error("the solver needs WebAssembly with SIMD");
    if (!this.#thread) {
      const { worker, core, words, familiarity } = this.#data;
      const started = await spawn(worker, (reply) => {
        if (this.#thread === started) this.#receive(reply);
      });
      started.postMessage({ load: { core, words, familiarity } });
      this.#thread = started;
    }
    const thread = this.#thread;
    const over = new AbortController();
    try {
      thread.ref?.();
      return await new Promise((resolve, reject) => {
        // A search never looks at its messages, so only ending the worker stops it.
        const end = (/** @type {Error} */ error) => {
          thread.terminate();
          this.#thread = undefined;
          reject(error);
        };
        const abandoned = () => new DOMException("the search was abandoned", "AbortError");
        if (signal?.aborted) return reject(abandoned());
        signal?.addEventListener("abort", () => end(abandoned()), { signal: over.signal });
        this.#receive = ({ progress, result, error }) => {
          if (progress) onProgress?.(progress);
          else if (error) end(new Error(error));
          else resolve(result);
        };
        thread.postMessage(request);
      });
    } finally {
      over.abort();
      thread.unref?.(); // An idle worker must not keep Node running.
    }
  }
}
