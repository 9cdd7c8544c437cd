// Past answers: pasted, loaded from a file, or added after a win. New ones join those that are held.
import { writePast } from "../lib/pastfile.js";
import { localDate } from "../lib/sync_core.js";
import { button, element, field, fill, lines, messageOf, on, show } from "./dom.js";
import { NO_SOLVER } from "./search.js";
import { counted, said, sentence } from "./wording.js";

/** @typedef {import("../lib/sync_core.js").Entry} Entry */

const LISTED = 5;

/** In UTF-8, or in UTF-16 if its first bytes say so. @param {File} file @returns {Promise<string>} */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

/** @param {import("./app.js").App} app */
export function mountPast(app) {
  const [box, picker, filter] = [field("past"), field("past-file"), field("past-find")];
  const secret = () => app.position.played.rows.at(-1)?.[0] ?? "";
  const day = () => app.board.day || localDate();
  const isWin = (/** @type {Entry} */ [date, word]) => date === day() && word === secret();
  /** Without those added after a win. @returns {Entry[]} */
  const held = () =>
    app.setup.problem ? [] : (app.core?.past(app.setup.tree.game, app.state.past) ?? []);

  /**
   * The latest change here, which shows while its `step` is the latest action. After a removal the
   * list stays as it was, so that no row slides.
   * @type {{step: unknown, undoable: boolean, said: string[], listed?: Entry[]}}
   */
  let done = { step: null, undoable: false, said: [] };

  /** @param {Partial<import("./state.js").State>} changes @param {() => string[]} told @param {Entry[]} [listed] */
  function change(changes, told, listed) {
    const before = app.state.steps.at(-1);
    app.store.step(changes);
    const step = app.state.steps.at(-1);
    done = { step, undoable: step !== before, said: told().map(sentence), listed };
    fill("past-problem");
    app.render();
  }

  /** What cannot be read leaves the answers in use as they are. @param {Promise<string>} source */
  async function use(source, key = "") {
    try {
      const text = await source;
      await app.ready;
      const { core, setup } = app;
      if (!core) throw new Error(`${NO_SOLVER}, so today's odds are unavailable`);
      if (!core.past(setup.tree.game, text, { key }).length)
        throw new Error("there are no answers to add. Paste some above, or load a file");
      const { notes } = core;
      const past = writePast(app.game, core.past(setup.tree.game, text, { held: held(), key }));
      const more = () => app.setup.past.length - setup.past.length;
      const news = () =>
        more() > 0 ? `added ${counted(more(), "answer")}` : "none of those is new";
      change({ past }, () => [news(), ...notes]);
      box.value = "";
    } catch (error) {
      const keys = /** @type {{cause?: string[]}} */ (error).cause ?? [];
      const choices = keys.map((each) => button("", () => use(source, each), `Use ${each}`));
      fill("past-problem", lines(sentence(messageOf(error))), element("div", "line", choices));
    }
  }

  /** A row of the list. What was fetched cannot be removed. @param {Entry} entry @param {Entry[]} listed */
  function item([date, word], listed) {
    const stays = (/** @type {Entry} */ other) => other[0] !== date || other[1] !== word;
    const [name, disabled] = [app.game.shown(word), app.setup.past.every(stays)];
    const hidden = app.state.fetched.includes(`\n${date ?? ""},${name}\n`);
    function remove() {
      const past = writePast(app.game, held().filter(stays));
      const added = app.state.added.filter(stays);
      change({ past, added }, () => [`removed ${said(app.game, word)}`], listed);
    }
    const text = disabled ? "Removed" : "Remove";
    const drop = button({ hidden, disabled, label: `${text} ${name}` }, remove, text);
    return element("li", "", element("bdi", "", name), element("span", "hint", date), drop);
  }

  /** A win is stored under its game's day. */
  function addWin() {
    const taken = app.setup.past.find(([date]) => date === day())?.[1];
    if (!taken) return app.store.step({ added: [...app.state.added, [day(), secret()]] });
    const advice = " If this game was another day's, change its day under Past answers.";
    const known = `The past answers have ${said(app.game, taken)} for ${day()} already.`;
    app.tell({ text: known + (taken === secret() ? "" : advice) });
  }

  on("use-past", "click", () => use(Promise.resolve(box.value)));
  on("load-past", "click", () => picker.click());
  on("past-file", "change", async () => {
    if (picker.files?.[0]) await use(textOf(picker.files[0]));
    picker.value = "";
  });
  on("save-past", "click", () => {
    const file = new Blob([writePast(app.game, app.setup.past)], { type: "text/plain" });
    const link = { href: URL.createObjectURL(file), download: "past-answers.txt" };
    Object.assign(element("a"), link).click();
  });
  on("clear-past", "click", () => {
    if (confirm("Forget all past answers, with those that you added?"))
      change({ past: "", added: [], fetched: "", online: "" }, () => ["all are forgotten"]);
  });
  on("add-past", "click", addWin);
  on("day", "change", () => {
    const [date, { added }] = [field("day").value, app.state];
    if (date < "2000") return; // It is still being typed.
    /** @type {[string, string][]} */
    const moved = added.map((win) => (isWin(win) ? [date, win[1]] : win));
    app.store.step({ added: moved, games: app.games({ day: date }) }, "day");
  });
  on("past-find", "input", () => app.render());

  let problem = "";
  return () => {
    const { game, state, position, setup } = app;
    const [won, added] = [app.boards === 1 && position.phase === "won", state.added.some(isWin)];
    show("add-past", app.core && won && game.accepts(secret()));
    fill("add-past", `${added ? "Added" : "Add"} ${said(game, secret())} to past answers`);
    field("add-past").disabled = added;
    if (document.activeElement !== field("day")) field("day").value = day();
    if (setup.problem !== problem && setup.problem) box.value ||= state.past;
    problem = setup.problem;

    const latest = done.step === state.steps.at(-1);
    const back = done.undoable && button("", () => app.store.undo(), "Take that back");
    fill("past-done", latest && [lines(done.said), back]);
    const unsaved = setup.past[0] && !app.store.saved && "This browser would not store them.";
    const unused = problem && `These stored answers are not in use: ${problem}.`;
    fill("past-note", lines(unused, setup.notes.map(sentence), unsaved && `${unsaved} Save them.`));
    const [sought, listed] = [game.spelling(filter.value), (latest && done.listed) || setup.past];
    const found = listed.filter((entry) => entry.some((part) => part?.startsWith(sought)));
    const rows = found.slice(-LISTED).map((entry) => item(entry, listed));
    fill("past-list", rows.reverse());
    fill("past-none", sought && !rows[0] && `No past answer matches “${filter.value.trim()}”.`);
    show("past-find", listed.length > LISTED || filter.value);
    field("save-past").disabled = !setup.past.length;
    field("clear-past").disabled = !(state.past || state.fetched || state.added.length);
  };
}
