// One search at a time for one part of the page, with its progress bar and its Stop button.
import { button, byId, element, messageOf } from "./dom.js";

/** @typedef {Required<import("../lib/solver.js").Control>} FullControl */

export const NO_SOLVER = "This browser cannot run the solver";
const SETTLE_MS = 120; // A tile passes through other colours on its way to the right one.
const PATIENCE_MS = 700;

/** @template Result */
export class Search {
  /** @param {string} id @param {() => void} onChange */
  constructor(id, onChange) {
    this.onChange = onChange;
    /** @type {Map<string, Result>} */
    this.results = new Map();
    this.key = "";
    this.error = "";
    this.best = ""; // The best guess found so far.
    this.early = ""; // What that was when the search had kept the player waiting.
    /** @type {((control: FullControl) => Promise<Result>) | null} */
    this.task = null;
    /** @type {AbortController | null} */
    this.running = null;
    this.bar = element("progress");
    this.bar.setAttribute("aria-label", "Search progress");
    this.toggle = button("", () => {
      if (this.running) this.stop();
      else this.start();
      onChange();
    });
    this.box = byId(id);
    this.box.append(this.bar, this.toggle);
  }

  /**
   * The result for a key, if it is known. If not, the task starts, in place of any other.
   * @param {string} key "" for no search.
   * @param {(control: FullControl) => Promise<Result>} task
   */
  want(key, task) {
    const result = this.results.get(key);
    if (key !== this.key) {
      this.stop();
      [this.key, this.task, this.error, this.early] = [key, task, "", ""];
      if (key && !result) this.start();
    }
    this.box.hidden = !key || Boolean(result);
    this.bar.hidden = !this.running;
    this.toggle.textContent = this.running ? "Stop" : "Search again";
    return result;
  }

  stop() {
    this.running?.abort();
    this.running = null;
  }

  async start() {
    const { key, task, bar } = this;
    this.running = new AbortController();
    const { signal } = this.running;
    this.error = this.best = "";
    bar.removeAttribute("value");
    const due = performance.now() + PATIENCE_MS;
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (signal.aborted || !task) return;
    /** @type {FullControl["onProgress"]} */
    const onProgress = ({ done, total, word }) => {
      if (signal.aborted) return;
      if (total) bar.value = done / total;
      this.best = word;
      if (this.early || !word || performance.now() < due) return;
      this.early = word;
      this.onChange();
    };
    try {
      this.results.set(key, await task({ signal, onProgress }));
    } catch (error) {
      if (!signal.aborted) this.error = messageOf(error);
    }
    if (signal.aborted) return;
    this.running = null;
    this.onChange();
  }
}
