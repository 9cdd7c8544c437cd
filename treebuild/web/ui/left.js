// The words left on each board, with their odds.
import { element, fill, hints, on, show } from "./dom.js";
import { wordButton } from "./input.js";
import { chanceOf, counted } from "./wording.js";

const FIRST_WORDS = 12;
const MORE_WORDS = 120;
const RARE = "These rare words fit too. The count and the odds leave them out.";

/** @param {import("./app.js").App} app */
export function mountLeft(app) {
  let [pages, key] = [0, ""];
  on("more-words", "click", () => {
    pages++;
    app.render();
  });

  return () => {
    const { position, game, boards } = app;
    if (key !== app.key) [pages, key] = [0, app.key];
    const most = FIRST_WORDS / Math.min(boards, 2) + pages * MORE_WORDS;
    let more = false;
    const lists = position.boards.map((left, n) => {
      const all = [...left.odds.keys(), ...left.others];
      const decent = all.filter((word) => !game.slurs.has(word) || all.length === 1);
      const hidden = decent.length <= most && all.length - decent.length;
      more ||= decent.length > most;
      const [likely, rare] = [true, false].map((kind) => {
        const own = decent.slice(0, most).filter((word) => left.odds.has(word) === kind);
        return own.map((word) =>
          wordButton(app, word, element("span", "hint", chanceOf(left, word))),
        );
      });
      return [
        boards > 1 && all.length && element("h3", "", `Board ${n + 1}`),
        element("div", "words likely", likely),
        rare.length && [hints(RARE), element("div", "words rare", rare)],
        hints(hidden && `Not shown: ${counted(hidden, "offensive word")}.`),
      ];
    });
    fill("words", lists);
    show("left-panel", position.phase === "playing");
    show("more-words", more);
  };
}
