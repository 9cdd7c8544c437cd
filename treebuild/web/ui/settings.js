// The way to play, the palette and the favourite opener.
import { byId, field, fill, onSubmit, panel, paragraphs } from "./dom.js";
import { openerRisk } from "./risk.js";

/** @param {import("../lib/game.js").Game} game */
function purpose({ rules: { mode, never_lose, given_up, objective = "mean" } }) {
  const aim =
    never_lose && !given_up ? "never loses" : objective === "mean" ? "fewest guesses" : objective;
  return mode === "normal" ? aim : `${mode} mode`;
}

/** @param {import("./app.js").App} app */
export function mountSettings(app) {
  const [way, palette, opener] = [field("way"), field("palette"), field("opener")];
  way.append(...app.ways.map(({ name, game }) => new Option(`${name}: ${purpose(game)}`, name)));
  way.hidden = app.ways.length < 2;
  way.addEventListener("change", () => app.store.set({ way: way.value }));
  palette.addEventListener("change", () => app.store.set({ colourBlind: palette.checked }));

  function saveOpener() {
    const word = app.game.spelling(opener.value.trim());
    const usable = !word || app.game.accepts(word);
    fill("opener-problem", usable ? "" : `“${opener.value.trim()}” is not in the word lists.`);
    if (usable) app.store.set({ opener: word });
  }
  opener.addEventListener("change", saveOpener);
  onSubmit("opener-form", saveOpener);
  panel("settings-panel").addEventListener("toggle", () => app.render());

  let shown = "";
  return () => {
    const { settings, setup, game } = app;
    way.value = setup.way.name;
    palette.checked = settings.colourBlind;
    opener.placeholder = game.shown(setup.way.root.guess);
    if (shown !== settings.opener) opener.value = game.shown(settings.opener);
    shown = settings.opener;
    fill(
      "opener-note",
      ...paragraphs([app.opener === settings.opener ? openerRisk(app) : ""], "warning"),
    );
    byId("unsaved").hidden = app.saved;
  };
}
