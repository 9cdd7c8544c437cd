// The way to play, the number of boards, the palette and the favourite opener.
import { byId, field, fill, hints, lines, on, show } from "./dom.js";
import { said } from "./wording.js";

/** @param {import("./app.js").App} app */
export function mountSettings(app) {
  const [way, boards, palette, opener] = ["way", "boards", "palette", "opener"].map(field);
  on("way", "change", () => app.store.step({ way: way.value }));
  on("boards", "change", () => app.store.step({ boards: Number(boards.value) }));
  on("palette", "change", () => app.store.step({ colourBlind: palette.checked }));

  let [shown, saved] = ["", "-"];
  function saveOpener() {
    const word = app.game.spelling(opener.value.trim());
    const usable = !word || app.game.accepts(word);
    fill("opener-problem", !usable && `“${opener.value.trim()}” is not in the word lists.`);
    saved = usable ? word : "-";
    // To save an opener is to take it, in a game that has not begun.
    const begun = app.board.rows.length || app.board.colours || word === app.state.opener;
    app.store.step(usable ? { opener: word, games: app.games(begun ? {} : { word: "" }) } : {});
  }
  on("opener", "change", saveOpener);
  on("opener-form", "submit", saveOpener);

  return () => {
    const { state, setup, game, trees } = app;
    [way.value, boards.value] = [setup.tree.name, `${app.boards}`];
    palette.checked = state.colourBlind;
    show("way", trees.length > 1 && app.boards === 1);
    for (const id of ["boards", "also"]) show(id, app.mostBoards > 1);
    for (const [n, about] of [...byId("about").children].entries())
      about.toggleAttribute("hidden", trees[n] !== setup.tree);
    show("about-past", game !== setup.tree.game);
    opener.placeholder = game.shown(setup.tree.root.guess);
    if (shown !== state.opener) opener.value = game.shown(state.opener);
    shown = state.opener;
    const lacked = shown && !game.accepts(shown);
    fill(
      "opener-note",
      lines(saved === shown && `Saved. Games now open with ${said(game, app.position.opener)}.`),
      lines(lacked && `On several boards, the game does not take ${said(game, shown)}.`),
      hints(shown && app.boards === 1 && app.core?.standing(game, shown)),
    );
    show("unsaved", !app.store.saved);
  };
}
