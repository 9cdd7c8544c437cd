// Loss and luck for each move of a finished game, from the board or from elsewhere.
import { byId, element, field, fill, onClick, onSubmit, panel, paragraphs } from "./dom.js";
import { NO_SOLVER, Search } from "./search.js";
import { chips, counted, othersFit, said, sentence } from "./wording.js";

/**
 * @typedef {import("../lib/game.js").Game} Game
 * @typedef {import("../lib/solver.js").Review} Review
 */

/** @param {number} loss @param {number} luck */
function lossAndLuck(loss, luck) {
  const size = Math.abs(luck).toFixed(3);
  return `loss ${loss.toFixed(3)}, luck ${luck < 0 && Number(size) ? "−" : "+"}${size}`;
}

/** @param {Game} game @param {Review} review */
function report(game, { moves, loss, luck, won, secret, optimal_path: path }) {
  const graded = moves.map((move) => {
    const remarks = [
      `${counted(move.before, "word")} before, ${move.left.toLocaleString("en")} after.`,
      move.others ? `${othersFit(move.others)}.` : "",
      move.best !== move.guess ? `Best was ${said(game, move.best)}.` : "",
      move.risky ? "It gave up a sure win." : "",
      move.estimated ? "The figures are estimates." : "",
    ];
    return element(
      "div",
      "move",
      chips(game, move.guess, move.feedback),
      element("span", "", lossAndLuck(move.loss, move.luck)),
      element("p", "hint", remarks.filter(Boolean).join(" ")),
    );
  });
  const result = won ? `Solved in ${moves.length}` : `Lost to ${said(game, secret)}`;
  const best = path.map((word) => said(game, word)).join(", ");
  const key =
    "Loss is how many guesses your word costs on average, against the best. " +
    "Luck is how many the colours saved you.";
  return [
    ...graded,
    ...paragraphs([`${result}: ${lossAndLuck(loss, luck)}.`, best && `Best play: ${best}.`]),
    ...paragraphs([key], "hint"),
  ];
}

/** @param {import("./app.js").App} app */
export function mountReview(app) {
  /** @type {Search<Review>} */
  const search = new Search("review-search", () => app.render());
  const box = field("review-words");
  /** @type {string[]} */
  let words = [];
  let [problem, askedAt] = ["", ""];

  function grade() {
    const { game, board, position } = app;
    words = box.value
      .split(/[\s,]+/)
      .filter(Boolean)
      .map((word) => game.spelling(word));
    const odd = words.find((word) => game.tilesOf(word).length !== game.length);
    const unfinished = position.phase === "lost" && `${words}` === `${board.rows.map(([w]) => w)}`;
    if (!app.canSearch) problem = `${NO_SOLVER}, so reviews are unavailable.`;
    else if (!words.length) problem = "Type the guesses, with spaces between them.";
    else if (odd) problem = `“${odd}” does not have ${game.length} letters.`;
    else problem = unfinished ? "Add the secret after the last guess." : "";
    askedAt = app.key;
    app.render();
  }

  onSubmit("review-form", grade);
  onClick("review-game", () => {
    box.value = `${app.board.rows.map(([word]) => app.game.shown(word)).join(" ")} `;
    panel("review-panel").open = true;
    grade();
    byId("review-panel").scrollIntoView();
    if (problem) box.focus();
  });

  return () => {
    const { game, setup } = app;
    // Searches take turns, so a review gives way when the board moves on.
    if (askedAt !== app.key) [words, problem] = [[], ""];
    const asked = words;
    const review = search.want(asked.length && !problem ? `${setup.id} ${asked}` : "", (watch) =>
      app.solver.review(setup, asked, watch),
    );
    byId("review-game").hidden = !app.over;
    fill("review-problem", problem || sentence(search.error));
    fill("review", ...(review ? report(game, review) : []));
  };
}
