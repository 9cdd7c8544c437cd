// Says what to do next, how the game stands, and what is wrong.
import { button, byId, element, fill, paragraphs } from "./dom.js";
import { moveRisk, openerRisk } from "./risk.js";
import { NO_SOLVER } from "./search.js";
import { chanceOf, colourName, counted, faces, othersFit, said, sentence } from "./wording.js";

/** @typedef {import("./app.js").App} App */

/** @param {App} app */
function headline({ position, board, game, openWord, moveSearch, illegal }) {
  const number = board.rows.length + 1;
  if (position.phase === "clash") return ["Check the colours"];
  if (position.phase === "won") return [`Solved in ${number - 1}`];
  if (position.phase === "lost") return ["Out of guesses"];
  const turn = position.last ? "Last guess" : `Guess ${number}`;
  if (illegal) return [`${turn}: that word is not allowed`];
  if (openWord) return [`${turn}: play `, element("strong", "", game.shown(openWord))];
  return [`${turn}: ${moveSearch.running ? "searching…" : "type a word"}`];
}

/** @param {App} app @param {import("../lib/sync_core.js").Clash} clash */
function clashText({ board, game, core }, { kind, rows }) {
  const numbers = new Intl.ListFormat("en-GB").format(rows.map((row) => String(row + 1)));
  if (kind === "early win")
    return `Row ${numbers} is all ${colourName("G")}, but more rows follow.`;
  if (kind === "refused") {
    const words =
      core?.look(game, { rows: board.rows }).candidates.map((word) => said(game, word)) ?? [];
    return `Only what your game refused fits these colours: ${words.join(", ")}.`;
  }
  return rows.length === 1
    ? `No word in this page's lists fits row ${numbers}.`
    : `Rows ${numbers} contradict each other: no word in this page's lists fits them together.`;
}

/** @param {App} app @param {import("../lib/sync_core.js").Fix} fix */
function fixButton({ board, game, store }, { row, place, colours, word }) {
  const [guess] = board.rows[row];
  const tile = `Row ${row + 1}, tile ${place + 1} (${faces(game, guess)[place]})`;
  const label = `${tile}: ${colourName(colours[place])} would fit ${said(game, word)}`;
  return button("", () => store.mend(row, [guess, colours]), label);
}

/** Remarks on words that the player chose. @param {App} app */
function wordNotes({ board, game, openWord, core }) {
  return [...board.rows.map(([word]) => word), openWord].map((word, index) => {
    if (!word) return "";
    const name = `Row ${index + 1}: ${said(game, word)}`;
    const fault = core?.violation(game, word, board.rows.slice(0, index));
    if (!fault)
      return game.accepts(word) ? "" : `${name} is not in the word lists, and is taken as played.`;
    const { row, tile, place, count } = fault;
    let reason = `it must contain “${tile}”${count > 1 ? ` ${count} times` : ""}`;
    if (place || !tile)
      reason = tile ? `letter ${place} must be “${tile}”` : "it cannot be the answer";
    return `${name} is illegal in ${game.rules.mode} mode: after ${said(game, board.rows[row][0])} ${reason}.`;
  });
}

/** Why there is no suggestion. @param {App} app */
function noMove({ board, moveSearch, canSearch, setup }) {
  if (moveSearch.running || setup.waiting) return "";
  const why = canSearch
    ? sentence(moveSearch.error || "The search was stopped")
    : `This game has left the moves that were worked out ahead. ${NO_SOLVER}, so the best guess is unavailable.`;
  return board.word ? why : `${why} Pick one of the words left, or type your own.`;
}

/** @param {App} app @returns {[string[], string[]]} Plain lines, and warnings. */
function standing(app) {
  const { position, board, game, openWord, suggested, move, moveSearch } = app;
  const { phase, odds, others, offList } = position;
  const left = `${counted(odds.size, odds.size === 1 && others.length ? "likely word" : "word")} left`;
  const late =
    move?.at_risk && !moveRisk(app)
      ? `, and ${move.at_risk} would take over ${game.limit} guesses`
      : "";
  const besides = others.length && board.rows.length ? `${othersFit(others.length)}${late}.` : "";
  if (phase === "clash") return [[], []];
  if (phase === "lost") return [[`${left}.`, besides], ["The game is lost."]];
  if (phase === "won") {
    const secret = board.rows.at(-1)?.[0] ?? "";
    const over = game.limit > 0 && board.rows.length > game.limit;
    return [
      [game.weightOf.has(secret) ? "" : `${said(game, secret)} is not on the answer list.`],
      [over ? `That is past the game's ${game.limit} guesses.` : ""],
    ];
  }
  const mean =
    openWord === suggested &&
    move &&
    `${move.estimated ? "about " : ""}${move.expected.toFixed(2)}`;
  const early = suggested === moveSearch.early && !move;
  const lines = [
    board.rows.length || !openWord ? "" : "Play it in your game, then tap the tiles to match.",
    mean && !position.last ? `${left}, ${mean} guesses to go on average.` : `${left}.`,
    besides,
    offList ? "No word on the answer list fits, so these are other accepted words." : "",
    suggested ? "" : noMove(app),
    suggested && early
      ? `${said(game, suggested)} is the best so far. ${moveSearch.running ? "A better or safer word may follow." : sentence(moveSearch.error || "The search was stopped")}`
      : "",
    suggested && openWord !== suggested ? `The suggestion was ${said(game, suggested)}.` : "",
    board.rows.length ? "" : (app.core?.standing(game, app.opener) ?? ""),
  ];
  const warnings = [board.rows.length ? "" : openerRisk(app)];
  if (position.last) {
    const chance = chanceOf(position, openWord);
    const outlook = chance.endsWith("%")
      ? `wins ${chance} of the time`
      : chance
        ? `is ${chance} to win`
        : "cannot win";
    warnings.push(`This is the last guess${openWord && `: ${said(game, openWord)} ${outlook}`}.`);
  } else warnings.push(moveRisk(app));
  if (openWord === suggested && game.slurs.has(openWord)) {
    warnings.push("This word is offensive, but no other does as well here.");
  }
  return [lines, warnings];
}

/** @param {App} app */
export function mountStatus(app) {
  let alerted = "";
  return () => {
    const { clash, last, phase } = app.position;
    const [lines, warnings] = standing(app);
    fill("prompt", ...headline(app));
    byId("prompt").classList.toggle("warning", phase === "playing" ? last : phase !== "won");
    fill("problem", ...paragraphs([app.problem, clash ? clashText(app, clash) : ""]));
    const fixes = (clash?.fixes ?? []).map((fix) => fixButton(app, fix));
    // The player may have typed the early word into the game before a better one took its place.
    const { early } = app.moveSearch;
    if (early && early !== app.openWord && !app.board.word) {
      fixes.push(
        button("", () => app.input.choose(early), `I already played ${said(app.game, early)}`),
      );
    }
    byId("fixes").replaceChildren(...fixes);
    const alarms = paragraphs([...warnings, ...wordNotes(app)], "warning");
    fill("status", ...paragraphs([app.nudge]), ...alarms, ...paragraphs(lines));
    // On a very small screen, a new problem and its repairs are brought into view.
    const alert = byId("problem").textContent ?? "";
    if (alert && alert !== alerted) byId("fixes").scrollIntoView({ block: "nearest" });
    alerted = alert;
  };
}
