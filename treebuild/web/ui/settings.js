// The way to play, the palette and the favourite opener.
import { byId, field, fill, onSubmit, panel, paragraphs } from "./dom.js";
import { openerRisk } from "./risk.js";
import { said } from "./wording.js";

/** @param {import("../lib/game.js").Game} game */
function purpose({ rules: { mode, never_lose, given_up, objective = "mean" } }) {
  if (mode !== "normal") return mode === "hard" ? "Hard mode" : "Strict mode";
  if (never_lose && !given_up) return "Never lose";
  return { wins: "Most wins", worst: "No long games" }[objective] ?? "Normal";
}

/** @param {import("./app.js").App} app */
export function mountSettings(app) {
  const [choice, palette, opener] = [field("way"), field("palette"), field("opener")];
  const labels = app.trees.map(({ game }) => purpose(game));
  const distinct = new Set(labels).size === labels.length;
  choice.append(...app.trees.map(({ name }, i) => new Option(distinct ? labels[i] : name, name)));
  choice.hidden = app.trees.length < 2;
  choice.addEventListener("change", () => {
    app.input.instead(() => app.store.set({ way: choice.value }));
    if (!app.illegal) return;
    const { game, openWord } = app;
    app.store.step({ word: "", colours: "" });
    const off = `${game.rules.mode} mode does not allow ${said(game, openWord)} here`;
    app.complain("", `The row is cleared, since ${off}. Undo brings it back.`);
  });
  palette.addEventListener("change", () => app.store.set({ colourBlind: palette.checked }));

  /** @type {string | null} */
  let confirmed = null;
  function saveOpener() {
    const word = app.game.spelling(opener.value.trim());
    const usable = !word || app.game.accepts(word);
    fill("opener-problem", usable ? "" : `“${opener.value.trim()}” is not in the word lists.`);
    confirmed = usable ? word : null;
    app.store.set(usable ? { opener: word } : {});
  }
  opener.addEventListener("change", saveOpener);
  onSubmit("opener-form", saveOpener);
  panel("settings-panel").addEventListener("toggle", () => app.render());

  let shown = "";
  return () => {
    const { settings, setup, game } = app;
    choice.value = setup.tree.name;
    palette.checked = settings.colourBlind;
    opener.placeholder = game.shown(setup.tree.root.guess);
    if (shown !== settings.opener) opener.value = game.shown(settings.opener);
    shown = settings.opener;
    const first = said(game, settings.opener || setup.tree.root.guess);
    fill(
      "opener-note",
      ...paragraphs([confirmed === settings.opener ? `Saved. Games now open with ${first}.` : ""]),
      ...paragraphs([app.core?.standing(game, settings.opener) ?? ""], "hint"),
      ...paragraphs([app.opener === settings.opener ? openerRisk(app) : ""], "warning"),
    );
    byId("unsaved").hidden = app.saved;
  };
}
