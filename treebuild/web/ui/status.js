// Says what to do next, and what is wrong. The core words how the game stands.
import { painted } from "./actions.js";
import { button, byId, element, fill, lines, warnings } from "./dom.js";
import { act, choose } from "./input.js";
import { NO_SOLVER } from "./search.js";
import { NOTHING_TYPED } from "./storage.js";
import { colourName, counted, faces, said, sentence } from "./wording.js";

/** @typedef {import("./app.js").App} App */

const BEGIN = "Play it in your game. Tap the tiles to match, or ✓ if it won, and then Next guess.";
const ASIDE = "The rows after a ✓ are set aside. Tap that ✓ again to bring them back.";

/** @param {App} app */
function headline({ position, board: { word }, boards, game, search, over, setup }) {
  const { phase, played, limit } = position;
  const [number, of] = [played.rows.length + 1, boards > 1 && limit ? ` of ${limit}` : ""];
  if (phase !== "playing") return phase === "won" ? `Solved in ${number - 1}` : "Check the colours";
  const turn = over ? "Out of guesses" : number === limit ? "Last guess" : `Guess ${number}${of}`;
  if (word) return [`${turn}: ${over ? "try" : "play"} `, element("strong", "", game.shown(word))];
  return `${turn}: ${search.running || setup.waiting ? "searching…" : "type a word"}`;
}

/** @param {import("../lib/sync_core.js").Clash} clash */
function clashText({ kind, rows: blamed }) {
  const rows = new Intl.ListFormat("en-GB").format(blamed.map((row) => String(row + 1)));
  if (kind === "no colours") return `row ${rows} has no colours. Tap its tiles, or choose All grey`;
  if (kind === "unconfirmed") return `row ${rows} is all ${colourName("G")}. If it won, tap its ✓`;
  if (kind === "refused") return "only a word that your game refused fits these colours";
  return blamed[1] ? `rows ${rows} contradict each other` : `no known word fits row ${rows}`;
}

/** What is wrong on the first board that has a fault, and the tiles that would mend it. @param {App} app */
function fault(app) {
  const { position, game, board } = app;
  const n = position.boards.findIndex(({ clash, problem }) => clash || problem);
  const { clash, problem } = position.boards[n] ?? {};
  const fixes = clash?.fixes.map(({ row, place, colours, word }) => {
    const tile = `Row ${row + 1}, tile ${place + 1} (${faces(game, board.rows[row][0])[place]})`;
    const label = `${tile}: ${colourName(colours[place])} would fit ${said(game, word)}`;
    const mended = () => painted(app, row, (own, m) => (m === n ? colours : own));
    return button("fix", () => act(app, mended), label);
  });
  const where = app.boards > 1 ? `on board ${n + 1}, ` : "";
  return [sentence(clash ? where + clashText(clash) : (problem?.split(". ")[0] ?? "")), fixes];
}

/** @param {App} app */
function offers(app) {
  const { board, game, suggested, notice } = app;
  const rows = board.rows.filter((_, row) => row !== board.chosen);
  const other = ["Switch to the suggestion, ", element("strong", "", said(game, suggested))];
  return [
    notice.offer,
    board.chosen >= 0 &&
      button(
        "",
        () => app.play({ rows, covered: {}, ...NOTHING_TYPED }),
        `Delete row ${board.chosen + 1}`,
      ),
    suggested && suggested !== board.word && button("switch", () => choose(app, suggested), other),
  ];
}

/** Without the core, there is only a count. @param {App} app @returns {Partial<Record<"left" | "outlook" | "ending" | "risk", string> & {remarks: string[]}>} */
function standing({ core, canSearch, game, position, board, move, suggested }) {
  const request = { ask: "status", word: game.tiled([board.word]), move };
  if (core && position.phase !== "clash") return core.ask(game, request, position.played);
  if (canSearch || position.phase !== "playing") return {};
  const outlook = suggested ? "" : `${NO_SOLVER}, so pick one of them, or type your own word.`;
  return { left: `${counted(position.boards[0].odds.size, "word")} left.`, outlook };
}

/** @param {App} app */
export function mountStatus(app) {
  let [asked, told] = ["", standing(app)];
  /** @param {string} word */
  function refusal(word) {
    const allow = () => app.play({ refused: app.board.refused.filter((other) => other !== word) });
    return button("", allow, `Your game refused ${said(app.game, word)}. Allow it again`);
  }

  return () => {
    const { board, game, notice, position, search } = app;
    const question = JSON.stringify([app.key, app.canSearch, board.word, app.move]);
    if (asked !== question) [asked, told] = [question, standing(app)];
    const { left = "", outlook = "", ending, risk, remarks = [] } = told;
    const [text, fixes] = fault(app);
    const busy = Boolean(search.running) || (app.canSearch && !app.core);
    byId("status").setAttribute("aria-busy", `${busy}`); // So it is read out once, with its figures.
    fill("prompt", headline(app));
    byId("prompt").classList.toggle("warning", position.phase === "clash" || Boolean(ending));
    fill("problem", lines(notice.problem, text, sentence(search.error)));
    fill("offers", offers(app), fixes);
    const alarms = warnings(ending, risk, remarks.length && `${remarks.join(". ")}.`);
    const secret = board.secret && `The secret was ${said(game, board.secret)}.`;
    const plain = lines(!board.rows.length && board.word && BEGIN, `${left} ${outlook}`.trim());
    const aside = `${board.rows}` !== `${position.played.rows}` && ASIDE;
    fill("status", lines(notice.text, aside), alarms, plain, lines(secret));
    fill("refused", board.refused.map(refusal));
  };
}
