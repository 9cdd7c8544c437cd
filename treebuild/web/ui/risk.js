// What could lose the game, in words.
import { counted, percent, said } from "./wording.js";

/** @typedef {import("./app.js").App} App */

/** @type {Record<string, string>} */
const REASONS = {
  forced: "These fixed first guesses pass up a sure win.",
  objective: "This passes up a sure win, since it ignores answers that were given no chance.",
  search: "This passes up a sure win, since not every word was tried.",
};

/** @param {App} app @param {import("../lib/solver.js").Guarantee} told @param {string} guess */
function unkept({ game }, { guarantee, instead, why }, guess) {
  const { never_lose, given_up = [] } = game.rules;
  const but = given_up.length === 1 ? said(game, given_up[0]) : given_up.length;
  const words = `every ${never_lose ? "accepted word" : "answer"}${but ? ` but ${but}` : ""}`;
  const [promise, other] = [`to solve ${words} in time`, instead && said(game, instead)];
  if (guarantee === "kept") return "";
  if (guarantee === "lost") return `No guess is sure ${promise}.`;
  if (guarantee === "unknown") {
    return other
      ? `It is not known whether ${said(game, guess)} is sure ${promise}. Opening with ${other} is.`
      : `No guess was found that is sure ${promise}, though there may be one.`;
  }
  return why === "opener"
    ? `Opening with ${said(game, guess)} gives up the guarantee ${promise}. Opening with ${other} keeps it.`
    : `${REASONS[why ?? ""]} Playing ${other} is sure ${promise}.`;
}

/** @param {App} app */
export const openerRisk = (app) => (app.guarantee ? unkept(app, app.guarantee, app.opener) : "");

/** Of the suggested move. @param {App} app */
export function moveRisk(app) {
  const { move, position, game } = app;
  if (!move || (move.guarantee === "kept" && !move.chance_of_losing)) return "";
  const fitting = counted(position.odds.size + position.others.length, "word");
  const late = `After ${said(game, move.guess)}, ${move.at_risk} of the ${fitting} that fit would take over ${game.limit} guesses`;
  const chance = move.chance_of_losing
    ? `: a ${percent(move.chance_of_losing)} chance of losing`
    : ", but no likely one";
  return `${unkept(app, move, move.guess)} ${late}${chance}.`.trim();
}
