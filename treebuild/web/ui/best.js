// The best few guesses, searched only while their panel is open.
import { element, fill, hints, on, panel, show } from "./dom.js";
import { wordButton } from "./input.js";
import { NO_SOLVER, Search } from "./search.js";
import { chanceOf, percent, sentence } from "./wording.js";

/**
 * @typedef {{guess: string} & Record<"mean" | "worst" | "chance_of_losing", number | null>} Suggestion
 * @typedef {{guesses: Suggestion[], safest?: Suggestion | null, notes: string[]}} Advice
 */

const FEW_GUESSES = 5;
const QUICK_OPENERS = 200; // With more answers than this, the search for openers must be asked for.
const KEY = "Expected is how many guesses you will need on average, counting this one.";

/** @param {import("./app.js").App} app @param {Advice} advice */
function adviceTable(app, { guesses, safest, notes }) {
  const [[left], one, rows] = [app.position.boards, app.boards === 1, [...guesses]];
  if (safest && !rows.some(({ guess }) => guess === safest.guess)) rows.push(safest);
  const risky = rows.some((row) => row.chance_of_losing);
  /** @param {string} tag @param {unknown[]} cells */
  const line = (tag, ...cells) =>
    element(
      "tr",
      "",
      cells.map((c) => c && element(tag, "", c)),
    );
  const head = line(
    "th",
    "Guess",
    "Expected",
    risky ? "Loses" : one && "At worst",
    one && "Wins now",
  );
  const body = rows.map(({ guess, mean, worst, chance_of_losing: risk }) => {
    const third = (risky || one) && ((risky ? risk && percent(risk) : worst) || "–");
    const chance = one && (chanceOf(left, guess) || "–");
    return line("td", wordButton(app, guess), mean?.toFixed(3) ?? "–", third, chance);
  });
  const rare = left.others.length && "These figures leave out rare words.";
  // A note may end by naming an option, and the page has none.
  const told = notes.map((note) => sentence(note.split(". `")[0]));
  return [element("table", "", element("thead", "", head), body), hints(KEY, rare, told)];
}

/** @param {import("./app.js").App} app */
export function mountBest(app) {
  /** @type {Search<Advice>} */
  const search = new Search(app, "best-search");
  const box = Object.assign(panel("best-panel"), { open: app.state.bestOpen });
  let askedFor = "";
  on("best-panel", "toggle", () => {
    app.store.keep({ bestOpen: box.open });
    app.render();
  });
  on("find-openers", "click", () => {
    askedFor = app.key;
    app.render();
  });

  return () => {
    const { game, setup, suggested, canSearch, core } = app;
    const { phase, played } = app.position;
    if (askedFor !== app.key) askedFor = "";
    const first = box.open && suggested && !played.boards && !played.rows.length && !askedFor;
    const known = () => !played.refused.length && core?.standing(game, suggested);
    const slow = first && game.answers.length > QUICK_OPENERS && !known();
    const own = { ask: "advise", playing: true, opener: game.tiled([suggested]) };
    const request = { ...(played.boards ? { ask: "advise on boards" } : own), top: FEW_GUESSES };
    // The move comes first, since it takes less time.
    const wanted = box.open && core && !slow && suggested && !app.search.running;
    const advice = search.want(wanted ? [setup, request, played] : null, "Comparing guesses");
    let note = sentence(search.error);
    if (!canSearch) note = `${NO_SOLVER}, so other guesses are unavailable.`;
    else if (phase !== "playing") note = "There is no move to make.";
    else if (slow) note = "They come after your first guess. Ranking first words takes minutes.";
    else if (!suggested) note = "They follow the search for the next move.";
    show("find-openers", slow && core);
    fill("best", advice ? adviceTable(app, advice) : hints(note));
  };
}
