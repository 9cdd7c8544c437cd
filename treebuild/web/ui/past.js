// Past answers: pasted, loaded from a file, or added after a win. New ones join those that are held.
import { writePast } from "../lib/pastfile.js";
import { localDate } from "../lib/sync_core.js";
import { button, byId, element, field, fill, messageOf, onClick, paragraphs } from "./dom.js";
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
  const secret = () => app.board.rows.at(-1)?.[0] ?? "";
  const day = () => app.board.day || localDate();
  const isWin = (/** @type {Entry} */ [date, word]) => date === day() && word === secret();
  /** Without those added after a win. @returns {Entry[]} */
  const held = () =>
    app.setup.problem ? [] : (app.core?.past(app.setup.tree.game, app.settings.past) ?? []);

  /** Says what was done, and offers to take it back. @param {Partial<import("./state.js").Settings>} changes @param {() => string[]} lines */
  function change(changes, lines) {
    const { past, added, fetched, online } = app.settings;
    app.store.set(changes);
    const after = app.setup.sources;
    const undo = button(
      "",
      () => app.store.set({ past, added, fetched, online }),
      "Take that back",
    );
    fill("past-problem");
    byId("past-done").replaceChildren(...paragraphs(lines().map(sentence)), undo);
    doneAt = after;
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
      change({ past }, () => [
        more() > 0 ? `added ${counted(more(), "answer")}` : "none of those is new",
        ...notes,
      ]);
      box.value = "";
    } catch (error) {
      const keys = /** @type {{cause?: string[]}} */ (error).cause ?? [];
      const choices = keys.map((each) => button("", () => use(source, each), `Use ${each}`));
      fill(
        "past-problem",
        ...paragraphs([sentence(messageOf(error))]),
        ...(keys.length ? [element("div", "line", ...choices)] : []),
      );
    }
  }

  /** @param {Entry} entry */
  function remove([date, word]) {
    const stays = (/** @type {Entry} */ other) => other[0] !== date || other[1] !== word;
    const past = writePast(app.game, held().filter(stays));
    const added = app.settings.added.filter(stays);
    change({ past, added }, () => [`removed ${said(app.game, word)}`]);
  }

  /** A win is stored under its game's day. */
  function toggleWin() {
    const { added } = app.settings;
    if (added.some(isWin)) return app.store.set({ added: added.filter((win) => !isWin(win)) });
    const taken = app.setup.past.find(([date]) => date === day())?.[1];
    if (!taken) return app.store.set({ added: [...added, [day(), secret()]] });
    const advice = " If this game was another day's, change its day under Past answers.";
    const known = `The past answers have ${said(app.game, taken)} for ${day()} already.`;
    app.complain("", known + (taken === secret() ? "" : advice));
  }

  onClick("use-past", () => use(Promise.resolve(box.value)));
  onClick("load-past", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await use(textOf(picker.files[0]));
    picker.value = "";
  });
  onClick("save-past", () => {
    const file = new Blob([writePast(app.game, app.setup.past)], { type: "text/plain" });
    const link = { href: URL.createObjectURL(file), download: "past-answers.txt" };
    Object.assign(element("a"), link).click();
  });
  onClick("clear-past", () => {
    if (confirm("Forget all past answers, with those that you added?"))
      change({ past: "", added: [], fetched: "", online: "" }, () => ["all are forgotten"]);
  });
  onClick("add-past", toggleWin);
  field("day").addEventListener("change", () => {
    const [date, { added }] = [field("day").value, app.settings];
    if (date < "2000") return; // It is still being typed.
    app.store.set({ added: added.map((win) => (isWin(win) ? [date, win[1]] : win)) });
    app.store.step({ day: date });
  });
  filter.addEventListener("input", () => app.render());

  let [doneAt, drawn] = ["", ""];
  return () => {
    const { game, settings, position, setup } = app;
    const word = said(game, secret());
    byId("add-past").hidden = !(app.core && position.phase === "won" && game.accepts(secret()));
    const isAdded = settings.added.some(isWin);
    fill("add-past", isAdded ? `Take ${word} off past answers` : `Add ${word} to past answers`);
    if (document.activeElement !== field("day")) field("day").value = day();
    if (drawn === `${setup.id} ${app.saved} ${filter.value}`) return;
    drawn = `${setup.id} ${app.saved} ${filter.value}`;

    if (doneAt !== setup.sources) fill("past-done");
    if (setup.problem) box.value ||= settings.past;
    const notes = [
      setup.problem && `these stored answers are not in use: ${setup.problem}`,
      ...setup.notes,
      setup.past.length && !app.saved ? "this browser would not store them, so save them now" : "",
    ];
    fill("past-note", ...paragraphs(notes.map(sentence)));
    const sought = game.spelling(filter.value);
    const found = setup.past.filter(
      ([day, each]) => each.startsWith(sought) || day?.startsWith(sought),
    );
    const rows = found
      .slice(-LISTED)
      .reverse()
      .map((entry) => {
        const drop = button("", () => remove(entry), "Remove");
        drop.hidden = settings.fetched.includes(`\n${entry[0] ?? ""},${game.shown(entry[1])}\n`);
        drop.setAttribute("aria-label", `Remove ${game.shown(entry[1])}`);
        return element(
          "li",
          "",
          element("bdi", "", game.shown(entry[1])),
          element("span", "hint", entry[0] ?? ""),
          drop,
        );
      });
    byId("past-list").replaceChildren(...rows);
    filter.hidden = setup.past.length <= LISTED && !filter.value;
    field("save-past").disabled = !setup.past.length;
    field("clear-past").disabled = !(settings.past || settings.fetched || settings.added.length);
  };
}
