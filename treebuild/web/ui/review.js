// A verdict on each move of a game, from the board or from elsewhere. The core words them.
import { inHardMode, readPlayed } from "../lib/played.js";
import {
  byId,
  element,
  field,
  fill,
  messageOf,
  onClick,
  onSubmit,
  panel,
  paragraphs,
} from "./dom.js";
import { NO_SOLVER, Search } from "./search.js";
import { setupBefore, setupInHardMode } from "./setup.js";
import { copyLink } from "./share.js";
import { chips, said, sentence } from "./wording.js";

/**
 * @typedef {import("../lib/game.js").Game} Game
 * @typedef {import("../lib/solver.js").Review} Review
 */

const KEY =
  "Cost is how many more guesses a word takes on average than the best one. " +
  "Luck is how many the colours saved you.";

/** @param {{loss: number, luck: number, estimated: boolean}} graded */
function figures({ loss, luck, estimated }) {
  const size = Math.abs(luck).toFixed(3);
  const sign = luck < 0 && Number(size) ? "−" : "+";
  return `cost ${loss.toFixed(3)}, luck ${sign}${size}${estimated ? " (estimated)" : ""}`;
}

/** @param {Game} game @param {Review} review */
function report(game, review) {
  const moves = review.moves.map((move) =>
    element(
      "div",
      "move",
      chips(game, move.guess, move.feedback),
      element("strong", move.verdict, sentence(move.verdict).slice(0, -1)),
      element("p", "", move.sentence),
      element("p", "hint", figures(move)),
    ),
  );
  const path = review.optimal_path.map((word) => said(game, word)).join(", ");
  return [
    ...paragraphs([review.sentence]),
    ...moves,
    ...paragraphs([path && `This page would have played ${path}.`]),
    ...paragraphs([`In all: ${figures(review)}. ${KEY}`], "hint"),
  ];
}

/** @param {import("./app.js").App} app */
export function mountReview(app) {
  /** @type {Search<Review>} */
  const search = new Search("review-search", () => app.render());
  const box = field("review-words");
  /** @type {import("../lib/sync_core.js").Played | undefined} */
  let played;
  let [problem, askedAt, { setup }, setupFrom] = ["", "", app, 0];
  let [hard, own, day] = [false, false, ""];
  const given = () => (hard ? setupInHardMode(app) : app.setup);
  const position = () => JSON.stringify([app.board.rows, app.board.refused, app.setup.tree.name]);

  /** With no text, it is the game on the board. @param {string} text */
  async function grade(text) {
    await app.ready;
    [hard, own, day] = [inHardMode(text), !text && app.board.day !== "", field("review-day").value];
    const [{ board, core }, { game }] = [app, given()];
    const [words, colours] = [0, 1].map((part) => board.rows.map((row) => row[part]));
    [played, problem, askedAt, setupFrom] = [undefined, "", position(), 0];
    try {
      if (!core) throw new Error(`${NO_SOLVER}, so reviews are unavailable`);
      played = core.played(game, text ? readPlayed(game, text) : { words, colours });
      played.refused = text ? [] : board.refused;
    } catch (error) {
      problem = messageOf(error);
    }
    app.render();
  }

  onSubmit("review-form", () => grade(box.value.trim()));
  onClick("review-game", async () => {
    box.value = "";
    panel("review-panel").open = true;
    await grade("");
    byId("review-panel").scrollIntoView();
  });
  onClick("review-link", () => played && copyLink({ setup }, played, "review-copied"));

  return () => {
    // Searches take turns, so a review gives way when the board moves on.
    if (askedAt !== position()) [played, problem] = [undefined, ""];
    if (played && setupFrom !== app.setup.id) {
      const known = { day, secret: played.secret };
      setup = own ? given() : setupBefore({ ...app, setup: given() }, known);
      setupFrom = app.setup.id;
    }
    byId("review-when").hidden = !app.setup.past.length;
    const [asked, secret] = [played, played?.secret && setup.game.tiled([played.secret])];
    const review = search.want(
      asked ? `${setupFrom} ${hard} ${own} ${day} ${JSON.stringify(asked)}` : "",
      (control) => app.solver.ask(setup, { ask: "review", secret }, asked ?? null, control),
    );
    byId("review-game").hidden = !app.over;
    byId("review-link").hidden = !review;
    if (!review) fill("review-copied");
    fill("review-problem", sentence(problem || search.error));
    const starred = paragraphs(hard ? ["The * in the header means hard mode."] : []);
    fill("review", ...(review ? [...starred, ...report(app.game, review)] : []));
  };
}
