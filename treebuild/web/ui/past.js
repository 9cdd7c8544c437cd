// Past answers: pasted, loaded from a file, or added after a win.
import { localDate } from "../lib/umpire.js";
import { byId, field, fill, messageOf, onClick, paragraphs } from "./dom.js";
import { NO_SOLVER } from "./search.js";
import { said, sentence } from "./wording.js";

/** @param {import("./app.js").App} app */
export function mountPast(app) {
  const [box, picker] = [field("past"), field("past-file")];
  const secret = () => app.board.rows.at(-1)?.[0] ?? "";
  const isAdded = () => app.settings.added.at(-1)?.[1] === secret();

  /** What cannot be read leaves the answers in use as they are. @param {Promise<string>} source */
  async function use(source) {
    try {
      const text = await source;
      await app.ready;
      if (!app.umpire) throw new Error(`${NO_SOLVER}, so today's odds are unavailable`);
      app.umpire.today(app.setup.way.game, text);
      fill("past-problem");
      box.value = text;
      app.store.set({ past: text });
    } catch (error) {
      fill("past-problem", sentence(messageOf(error)));
    }
  }

  onClick("use-past", () => use(Promise.resolve(box.value)));
  onClick("load-past", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await use(picker.files[0].text());
    picker.value = "";
  });
  onClick("clear-past", () => {
    if (!confirm("Forget all past answers, with those that you added?")) return;
    fill("past-problem");
    app.store.set({ past: "", added: [] });
  });
  onClick("add-past", () => {
    const { added } = app.settings;
    app.store.set({ added: isAdded() ? added.slice(0, -1) : [...added, [localDate(), secret()]] });
  });

  let shown = "";
  return () => {
    const { game, settings, position, setup } = app;
    if (shown !== settings.past) box.value = settings.past;
    shown = settings.past;
    const added = settings.added.map(([, word]) => said(game, word)).join(", ");
    const notes = [
      ...setup.notes,
      added && `added after a win: ${added}`,
      settings.past && !app.saved
        ? "this browser would not store them, so a reload loses them"
        : "",
    ];
    fill("past-note", ...paragraphs(notes.map(sentence)));
    field("clear-past").disabled = !settings.past && !added;
    byId("add-past").hidden = !(
      app.canSearch &&
      position.phase === "won" &&
      game.accepts(secret())
    );
    const word = said(game, secret());
    fill("add-past", isAdded() ? `Take ${word} off past answers` : `Add ${word} to past answers`);
  };
}
