// One search at a time for one part of the page. A slow one shows its progress, and can be stopped.
import { button, element, fill, messageOf } from "./dom.js";

/** @typedef {[import("./setup.js").Setup, {ask: string}, import("../lib/requests.js").Position | null]} Question */

export const NO_SOLVER = "This browser cannot run the solver";
const SLOW_MS = 400;

/** @template Result */
export class Search {
  /** @type {Map<string, Result & {notes: string[]}>} */
  #results = new Map();
  #key = "";
  /** @type {{stop: AbortController, slow: boolean, share: number} | null} */
  running = null;
  error = "";

  /** @param {import("./app.js").App} app @param {string} id */
  constructor(app, id) {
    this.app = app;
    this.id = id;
  }

  /** The answer, if it is known. If not, its search starts in place of any other. @param {Question | null} question @param {string} label */
  want(question, label) {
    const key = question ? JSON.stringify([question[0].id, ...question.slice(1)]) : "";
    const result = this.#results.get(key);
    if (key !== this.#key) {
      this.running?.stop.abort();
      [this.#key, this.running, this.error] = [key, null, ""];
      if (question && !result) this.#start(key, question);
    }
    const { running } = this;
    const toggle = () => {
      running?.stop.abort();
      this.running = null;
      if (question && !running) this.#start(key, question);
      this.app.render();
    };
    const bar = element("progress", { value: running?.share });
    const text = element("label", "", running ? [`${label}…`, bar] : "The search has stopped.");
    const shown = key && !result && (running?.slow ?? true);
    fill(this.id, shown && [text, button("", toggle, running ? "Stop" : "Search again")]);
    return result;
  }

  /** @param {string} key @param {Question} question */
  async #start(key, question) {
    const own = { stop: new AbortController(), slow: false, share: 0 };
    [this.running, this.error] = [own, ""];
    const { solver } = this.app;
    /** @param {Partial<typeof own>} news */
    const update = (news) =>
      Object.assign(own, news) === this.running && own.slow && this.app.render();
    setTimeout(() => update({ slow: true }), SLOW_MS);
    const onProgress = ({ done = 0, total = 0 }) => total && update({ share: done / total });
    try {
      const result = await solver.ask(...question, { signal: own.stop.signal, onProgress });
      this.#results.set(key, { ...result, notes: solver.notes });
    } catch (error) {
      if (this.running === own) this.error = messageOf(error);
    }
    if (this.running !== own) return;
    this.running = null;
    this.app.render();
  }
}
