// The worker: it passes the requests of lib/solver.js to the core, and its progress back.
import { Core } from "./lib/core.js";

const MS_BETWEEN_REPORTS = 100;
let reported = 0;
/** @type {Core} */
let core;

function pulse() {
  if (Date.now() < reported + MS_BETWEEN_REPORTS) return;
  reported = Date.now();
  self.postMessage({ progress: core.ask({ ask: "news" }) });
}

self.onmessage = async (
  /** @type {MessageEvent<{packed: string, requests: object[]}>} */ { data },
) => {
  try {
    core ??= await Core.load(data.packed, pulse);
    const result = data.requests.map((request) => core.ask(request)).at(-1);
    self.postMessage({ result, notes: core.notes });
  } catch (error) {
    const { message, kind } = Object(error);
    self.postMessage({ error: message || "the solver failed", kind });
  }
};
