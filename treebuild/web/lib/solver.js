// The core in a worker, for searches. The worker starts on first use.
import { Core } from "./core.js";
import { errorOf } from "./errors.js";
import { at, open } from "./requests.js";

/**
 * @typedef {{game: import("./game.js").Game, tree: import("./tree.js").Tree}} Setup
 * @typedef {import("./requests.js").Position} Position
 * @typedef {{done: number, total: number}} Progress
 * @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Control
 * @typedef {{progress?: Progress, result?: unknown, notes?: string[], error?: string, kind?: string}} Reply
 * @typedef {Pick<Worker, "postMessage" | "terminate"> & {ref?(): void, unref?(): void}} Thread
 */

const GRACE_MS = 150; // Starting a new worker takes about as long.

/** @param {string} source @param {(reply: Reply) => void} receive @returns {Promise<Thread>} */
async function spawn(source, receive) {
  const fail = () => receive({ error: "the solver's worker could not start here" });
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
  #data;
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Setup | undefined} What is open in the thread. */
  #open;
  #following = false; // Whether its tree is there too.
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {(reply: Reply) => void} */
  #receive = () => {};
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
    // Unpacking the tree takes as long as quick advice, which after another opener has no use for it.
    const [opener = setup.tree.root.guess] = position?.rows?.[0] ?? [];
    const away = request.ask === "advise" && opener !== setup.tree.root.guess;
    const treeless = away || Boolean(position?.boards);
    const whole = { ...request, ...(position && at(setup.game, position)) };
    const result = this.#queue.then(() => this.#run(setup, whole, control, treeless));
    this.#queue = result.catch(() => {});
    return result;
  }

  /** @param {Setup} setup @param {object} request @param {Control} control @param {boolean} treeless */
  async #run(setup, request, { signal, onProgress }, treeless) {
    if (!Core.available) throw new Error("the solver needs WebAssembly with SIMD");
    const abandoned = new DOMException("the search was abandoned", "AbortError");
    if (signal?.aborted) throw abandoned;
    /** @type {Thread} */
    const thread =
      this.#thread ??
      (await spawn(this.#data.worker, (reply) => this.#thread === thread && this.#receive(reply)));
    this.#thread = thread;
    const over = new AbortController();
    try {
      thread.ref?.();
      return await new Promise((resolve, reject) => {
        // A search never looks at its messages, so only ending the worker stops it.
        const end = () => {
          if (over.signal.aborted) return;
          thread.terminate();
          this.#thread = this.#open = undefined;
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
          if (error && !kind) end(); // A refusal leaves the worker sound.
        };
        const ready = this.#open === setup && (this.#following || treeless);
        const tree = treeless ? undefined : setup.tree;
        const first = ready ? [] : [open(setup.game, this.#data, tree)];
        if (!ready) [this.#open, this.#following] = [setup, !treeless];
        thread.postMessage({ packed: this.#data.core, requests: [...first, request] });
      });
    } finally {
      over.abort();
      thread.unref?.(); // An idle worker must not keep Node running.
    }
  }
}
