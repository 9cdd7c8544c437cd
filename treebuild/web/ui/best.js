// The best few guesses, searched only while their panel is open.
import { button, byId, element, fill, onClick, panel, paragraphs } from "./dom.js";
import { NO_SOLVER, Search } from "./search.js";
import { chanceOf, counted, percent, said, sentence } from "./wording.js";

/** @typedef {import("./app.js").App} App @typedef {import("../lib/solver.js").Advice} Advice */

const FEW_GUESSES = 5;
const QUICK_OPENERS = 200; // With more answers than this, the search for openers must be asked for.

/** @param {App} app @param {Advice} advice */
function adviceTable(app, { guesses, safest, looked_up }) {
  const { game, board, position, input, suggested, core } = app;
  const rows = [...guesses];
  if (safest && !rows.some(({ guess }) => guess === safest.guess)) rows.push(safest);
  const risky = rows.some((row) => row.chance_of_losing);
  const titles = ["Guess", "Expected", risky ? "Loses" : "At worst", "Wins now"];
  const body = rows.map(({ guess, mean, worst, chance_of_losing: risk }) => {
    const cells = [
      button("word", () => input.choose(guess), game.shown(guess)),
      mean?.toFixed(3) ?? "–",
      risky ? (risk ? percent(risk) : "–") : String(worst ?? "–"),
      chanceOf(position, guess) || "–",
    ];
    return element("tr", "", ...cells.map((cell) => element("td", "", cell)));
  });
  const head = element("tr", "", ...titles.map((title) => element("th", "", title)));
  const notes = ["Expected is how many guesses you will need on average, counting this one."];
  const others = position.others.length;
  if (others) notes.push(`These figures leave out the ${counted(others, "other word")}.`);
  if (looked_up) notes.push(core?.standing(game, suggested) ?? "");
  else if (rows[0]?.place !== 1) {
    const why = board.rows.length ? " It may give a little to be safer, or quick to find." : "";
    notes.push(
      `The suggestion, ${said(game, suggested)}, stands first, though another word is quicker on average.${why}`,
    );
  }
  const table = element("table", "", element("thead", "", head), element("tbody", "", ...body));
  return [table, ...paragraphs(notes, "hint")];
}

/** @param {App} app */
export function mountBest(app) {
  /** @type {Search<Advice>} */
  const search = new Search("best-search", () => app.render());
  const box = panel("best-panel");
  let askedFor = "";
  box.addEventListener("toggle", () => app.store.set({ bestOpen: box.open }));
  box.open = app.settings.bestOpen;
  onClick("find-openers", () => {
    askedFor = app.key;
    app.render();
  });

  return () => {
    const { game, setup, board, key, suggested, canSearch, playing } = app;
    if (askedFor !== key) askedFor = "";
    const long = box.open && !board.rows.length && game.answers.length > QUICK_OPENERS && !askedFor;
    const slow = long && (board.refused.length > 0 || !app.core?.standing(game, suggested));
    // The move comes first, since it takes less time.
    const wanted =
      box.open && playing && canSearch && !slow && suggested && !app.moveSearch.running;
    const request = {
      ask: "advise",
      top: FEW_GUESSES,
      playing: true,
      opener: game.tiled([suggested]),
    };
    const advice = search.want(wanted ? `${key} ${suggested}` : "", (control) =>
      app.solver.ask(setup, request, board, control),
    );
    let note = sentence(search.error);
    if (!canSearch) note = `${NO_SOLVER}, so other guesses are unavailable.`;
    else if (!playing) note = "There is no move to make.";
    else if (slow)
      note = "They appear after your first guess. Ranking first words takes minutes or more.";
    else if (!suggested) note = "They follow the search for the next move.";
    byId("find-openers").hidden = !(slow && canSearch && suggested);
    fill("best", ...(advice ? adviceTable(app, advice) : paragraphs([note], "hint")));
  };
}
