// Draws a game on several boards. The word to play has a full-size row for each open board. What
// changes while a tile is mended stands below it, so that the tile stays under the finger.
import { button, byId, element, field, fill, onClick, onSubmit, paragraphs } from "./dom.js";
import { BoardsGame } from "./boards_game.js";
import { colourName, counted, faces, percent, presentable, said, sentence } from "./wording.js";

const NAMES = [
  "One board",
  "2 boards (Dordle)",
  "",
  "4 boards (Quordle)",
  "",
  "",
  "",
  "8 boards (Octordle)",
];
const FEW = 6; // A board lists its words when no more than this many are left.

/** @param {BoardsGame} play @param {number} row @param {number} n @param {string} word */
function strip(play, row, n, word) {
  const { game } = play.app;
  const [letters, colours] = [faces(game, word), play.colours(row, n)];
  const tiles = Array.from({ length: game.length }, (_, i) => {
    const tile = button(`tile ${colours[i] ?? ""}`, () => play.tap(row, n, i), letters[i] ?? "");
    const holds = word ? `${letters[i]}, ${colourName(colours[i])}` : "empty";
    tile.setAttribute("aria-label", `Board ${n + 1}, row ${row + 1}, tile ${i + 1}: ${holds}`);
    return Object.assign(tile, { id: `tile-${n}-${row}-${i}`, disabled: !word });
  });
  return Object.assign(element("div", "tiles", ...tiles), { dir: game.rtl ? "rtl" : "ltr" });
}

/** @param {BoardsGame} play @param {number} n */
function openRow(play, n) {
  const { board, word, app } = play;
  const won = button("edit", () => play.paint({ [n]: "G".repeat(app.game.length) }), "✓");
  won.setAttribute("aria-label", `Board ${n + 1} is all ${colourName("G")}`);
  Object.assign(won, { id: `won-${n}`, disabled: !word });
  const tiles = strip(play, board.rows.length, n, word);
  return element("div", "row open", element("b", "", String(n + 1)), tiles, won);
}

/** A board so far. @param {BoardsGame} play @param {number} n @param {Set<number>} unfolded */
function card(play, n, unfolded) {
  const { game } = play.app;
  const { candidates = [], others = [], off_list, problem, clash } = play.look?.boards[n] ?? {};
  const secret = !problem && play.look?.solved[n];
  const toggle = () => (unfolded.delete(n) || unfolded.add(n)) && play.app.render();
  const state = problem
    ? "check"
    : secret
      ? `${said(game, secret)} ✓`
      : `${candidates.length.toLocaleString("en")} left`;
  const title = secret ? button("word", toggle) : element("h3");
  title.append(`Board ${n + 1}: ${state}`);
  title.id = `board-${n}`;
  if (secret) title.setAttribute("aria-expanded", String(unfolded.has(n)));
  const made = element("div", problem ? "card clash" : "card", title);
  if (secret && !unfolded.has(n)) return made;
  const last = play.rows.findIndex(([, row]) => /^G+$/.test(row.split(",")[n]));
  const rows = play.rows.slice(0, last + 1 || undefined);
  const words = candidates.length > FEW ? [] : presentable(game, candidates);
  const notes = [
    words.map((word) => said(game, word)).join(", "),
    off_list && !problem ? "Not on the answer list" : "",
    words.length && others.length ? `and ${counted(others.length, "unlikely word")}` : "",
  ];
  made.append(
    ...rows.map(([word], row) => strip(play, row, n, word)),
    ...paragraphs(notes, "hint"),
  );
  const fixes = (clash?.fixes ?? []).map(({ row, place, colours, word }) => {
    const label = `Row ${row + 1}, tile ${place + 1}: ${colourName(colours[place])} would fit ${said(game, word)}`;
    return button("", () => play.paint({ [n]: colours }, row), label);
  });
  if (problem)
    made.append(
      element("p", "warning", sentence(problem.split(". ")[0])),
      element("div", "line fixes", ...fixes),
    );
  return made;
}

/** @param {BoardsGame} play */
function standing({ app, board, look, move, word, search, open, game }) {
  const { opener } = app.settings;
  const mine = move?.guess === word ? move : undefined;
  const how = move?.estimated ? "by an estimate" : "by an exact search";
  const risk = mine?.chance_of_losing;
  const lines = [
    mine ? `${mine.expected.toFixed(2)} guesses to go on average, ${how}.` : "",
    mine?.guarantee === "kept" ? "The win is sure, if the secrets are among the words left." : "",
    move && !mine ? `The suggestion was ${said(game, move.guess)}.` : "",
    opener && !board.rows.length && !game.accepts(opener)
      ? `Your opener, ${said(game, opener)}, is not accepted on several boards.`
      : "",
    word && !game.accepts(word)
      ? `${said(game, word)} is not in the word lists, and is taken as played.`
      : "",
    open.length && !move && !search.running
      ? sentence(search.error || "The search was stopped")
      : "",
  ];
  const warnings = [
    look?.lost
      ? `The game is lost: it takes over ${look.cap} guesses.`
      : risk
        ? `This play has a ${percent(risk)} chance of losing.`
        : "",
    mine && game.slurs.has(word) ? "This word is offensive, but no other does as well here." : "",
  ];
  return [...paragraphs(warnings, "warning"), ...paragraphs(lines)];
}

/** @param {BoardsGame} play */
function headline({ app, look, board, open, word, search }) {
  const played = board.rows.length;
  if (!look) return [];
  const wrong = look.boards.findIndex(({ problem }) => problem);
  if (!open.length)
    return [wrong < 0 ? `Solved in ${played}` : `Check the colours on board ${wrong + 1}`];
  const turn = `Guess ${played + 1}${look.lost ? "" : ` of ${look.cap}`}: `;
  if (word) return [`${turn}play `, element("strong", "", app.game.shown(word))];
  return [turn + (search.running ? "searching…" : "type a word")];
}

/** @param {import("./app.js").App} app */
export function mountSeveral(app) {
  const [play, box, menu] = [new BoardsGame(app), field("several-typed"), field("boards")];
  /** @type {Set<number>} The solved boards that are shown all the same. */
  const unfolded = new Set();
  menu.append(...NAMES.map((name, n) => new Option(name || `${n + 1} boards`, String(n + 1))));
  menu.addEventListener("change", () => {
    app.input.instead(() => app.store.set({ boards: Number(menu.value) }));
    scrollTo(0, 0);
  });
  const enter = () => {
    if (play.enter(box.value)) box.value = "";
    if (matchMedia("(hover: none)").matches) box.blur();
    document.querySelector(".card.clash")?.scrollIntoView({ block: "nearest" });
  };
  onSubmit("several-entry", enter);
  onClick("several-submit", enter);
  onClick("several-undo", () => app.store.undo());
  onClick("several-grey", () =>
    play.paint(Object.fromEntries(play.open.map((n) => [n, "B".repeat(app.game.length)]))),
  );
  onClick("several-refuse", () =>
    app.store.step({ refused: [...play.board.refused, play.word], word: "", colours: "" }),
  );
  document.addEventListener("keydown", ({ target, key, metaKey, ctrlKey }) => {
    if (!app.several || target !== document.body || metaKey || ctrlKey) return;
    if (key === "Enter") enter();
    else if (/^\S$/u.test(key)) box.focus();
  });

  return () => {
    play.update();
    if (!play.board.rows.length) unfolded.clear();
    document.body.classList.toggle("several", app.several);
    menu.value = String(app.settings.boards);
    if (!app.several) return;
    const { look, word, refusal } = play;
    const { boards = [] } = look ?? {};
    const focused = document.activeElement?.id ?? "";
    fill("several-prompt", ...headline(play));
    fill("open-rows", ...boards.flatMap((_, n) => (look?.solved[n] ? [] : openRow(play, n))));
    fill(
      "several-problem",
      ...paragraphs([app.problem, refusal]),
      ...paragraphs([app.nudge], "hint"),
    );

    fill("several-status", ...standing(play));
    fill("cards", ...boards.map((_, n) => card(play, n, unfolded)));
    fill("several-refuse", `My game refused ${said(app.game, word)}`);
    byId("several-refuse").hidden = !word;
    byId("several-prompt").classList.toggle(
      "warning",
      Boolean(look?.lost || play.move?.chance_of_losing || boards.some((b) => b.problem)),
    );
    field("several-undo").disabled = !app.store.canUndo;
    field("several-grey").disabled = field("several-submit").disabled = !word;
    document.getElementById(focused)?.focus({ preventScroll: true });
  };
}
