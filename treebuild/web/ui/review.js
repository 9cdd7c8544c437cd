// A verdict on each move of a game, from the board or from elsewhere. The core words them.
import { inHardMode, readPlayed } from "../lib/played.js";
import { byId, element, field, fill, hints, lines, messageOf, on, panel, show } from "./dom.js";
import { NO_SOLVER, Search } from "./search.js";
import { setupBefore, setupInHardMode } from "./setup.js";
import { copyLink } from "./share.js";
import { chips, said, sentence } from "./wording.js";

/**
 * @typedef {{sentence: string, loss: number, luck: number, estimated: boolean}} Graded
 * @typedef {Graded & Record<"guess" | "feedback" | "verdict", string>} Move
 * @typedef {Graded & {moves: Move[], optimal_path: string[]}} Review
 */

const KEY = `Cost is how many more guesses a word takes on average than the best one.
  Luck is how many the colours saved you.`;

/** @param {Graded} graded */
function figures({ loss, luck, estimated }) {
  const size = Math.abs(luck).toFixed(3);
  const sign = luck < 0 && Number(size) ? "−" : "+";
  return `cost ${loss.toFixed(3)}, luck ${sign}${size}${estimated ? " (estimated)" : ""}`;
}

/** @param {import("../lib/game.js").Game} game @param {Review} review */
function report(game, review) {
  const moves = review.moves.map((move) => {
    const verdict = element("strong", move.verdict, sentence(move.verdict).slice(0, -1));
    const told = [lines(move.sentence), hints(figures(move))];
    return element("div", "move", chips(game, move.guess, move.feedback), verdict, told);
  });
  const path = review.optimal_path.map((word) => said(game, word)).join(", ");
  const ours = lines(path && `This page would have played ${path}.`);
  return [lines(review.sentence), moves, ours, hints(`In all: ${figures(review)}. ${KEY}`)];
}

/** @param {import("./app.js").App} app */
export function mountReview(app) {
  /** @type {Search<Review>} */
  const search = new Search(app, "review-search");
  /** @type {[import("./setup.js").Setup, {ask: string, secret: string | null}, import("../lib/sync_core.js").Played] | null} */
  let asked = null;
  let [problem, askedAt, notes, unseen] = ["", "", [""], false];
  const position = () => JSON.stringify([app.position.played, app.setup.tree.name]);

  /** With no text, it is the game on the board. @param {string} text */
  async function grade(text) {
    await app.ready;
    const [{ board, core }, hard] = [app, inHardMode(text)];
    const given = hard ? setupInHardMode(app) : app.setup;
    const [words, colours] = [0, 1].map((part) => app.position.played.rows.map((row) => row[part]));
    [asked, problem, askedAt, unseen] = [null, "", position(), true];
    try {
      if (!core) throw new Error(`${NO_SOLVER}, so reviews are unavailable`);
      const { game } = given;
      const read = text ? readPlayed(game, text, true) : { words, colours, secret: board.secret };
      const played = { ...core.played(game, read), refused: text ? [] : board.refused };
      notes = [hard ? "the * in the header means hard mode" : "", ...core.notes].map(sentence);
      const known = { day: field("review-day").value, secret: played.secret };
      const setup = text || !board.day ? setupBefore(app, given, known) : given;
      asked = [
        setup,
        { ask: "review", secret: played.secret && game.tiled([played.secret]) },
        played,
      ];
    } catch (error) {
      problem = messageOf(error);
    }
    app.render();
  }

  on("review-form", "submit", () => grade(field("review-words").value.trim()));
  on("review-game", "click", () => {
    [field("review-words").value, panel("review-panel").open] = ["", true];
    byId("review-form").scrollIntoView();
    grade("");
  });
  on("review-link", "click", () => asked && copyLink(asked[0].tree, asked[2], "review-copied"));

  return () => {
    // Searches take turns, so a review gives way when the board moves on.
    if (askedAt !== position()) [asked, problem] = [null, ""];
    const review = search.want(asked, "Grading each guess");
    show("review-when", app.setup.past.length);
    show("review-game", app.over && app.boards === 1);
    show("review-link", review);
    if (!review) fill("review-copied");
    fill("review-problem", sentence(problem || search.error));
    fill("review", review && [lines(notes), report(app.game, review)]);
    // Only now is the page sure to be long enough to bring it to the top.
    if (review && unseen) setTimeout(() => byId("review-form").scrollIntoView());
    unseen &&= !review;
  };
}
