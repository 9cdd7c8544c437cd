// The worker: it answers lib/solver.js, one request at a time.
import { Game } from "../lib/game.js";
import { advise } from "./advice.js";
import { Core } from "./core.js";
import { Engine } from "./engine.js";
import { review } from "./review.js";

/**
 * @typedef {object} Request
 * @property {import("../lib/game.js").Rules} rules
 * @property {import("./advice.js").Question} [advise]
 * @property {import("./review.js").Question} [review]
 */

/**
 * @typedef {{progress?: import("../lib/solver.js").Progress, result?: unknown, error?: string}} Reply
 * @typedef {Pick<import("../lib/tree.js").Data, "core" | "words" | "familiarity">} Load
 */

const MS_BETWEEN_REPORTS = 100;

/** @type {(reply: Reply) => void} */
const send = (reply) => self.postMessage(reply);

/** @param {Load} data */
async function load({ core, words, familiarity }) {
  const known = new Map(words.split(" ").map((word, number) => [word, familiarity[number]]));
  return { core: await Core.load(core), familiarity: known };
}

/** @type {ReturnType<typeof load>} */
let loading;

/** @param {Request} request */
async function answer(request) {
  const { core, familiarity } = await loading;
  /** @type {Engine[]} */
  const engines = [];
  /** @type {import("./engine.js").Start} */
  const start = (game) => engines[engines.push(new Engine(core, game, familiarity)) - 1];
  let reported = Date.now();
  core.onProgress = (done, total, word) => {
    if (!request.advise || Date.now() < reported + MS_BETWEEN_REPORTS) return;
    reported = Date.now();
    send({ progress: { done, total, best: engines[0].game.words[word] ?? null } });
  };
  const game = new Game(request.rules);
  const result = request.advise
    ? advise(game, request.advise, start)
    : request.review &&
      review(game, request.review, start, (done, total) =>
        send({ progress: { done, total, best: null } }),
      );
  for (const engine of engines) engine.close();
  return result;
}

self.onmessage = (/** @type {MessageEvent<Request | {load: Load}>} */ { data }) => {
  if ("load" in data) loading = load(data.load);
  else
    answer(data).then(
      (result) => send({ result }),
      (error) => send({ error: error?.message || "the solver failed" }),
    );
};
