// The words left, with their odds.
import { button, byId, element, fill, onClick } from "./dom.js";
import { chanceOf, counted, othersFit } from "./wording.js";

const FIRST_WORDS = 12;
const MORE_WORDS = 120;

/** @param {import("./app.js").App} app */
export function mountLeft(app) {
  let [drawn, most] = ["", FIRST_WORDS];

  function draw() {
    const { position, game } = app;
    const { odds, others, listed, phase } = position;
    const rest = others.filter((word) => !game.slurs.has(word));
    /** @param {string} word */
    function show(word) {
      const share = element("span", "hint", chanceOf(position, word));
      const name = element("bdi", "", game.shown(word));
      const made = button("word", () => app.input.choose(word), name, " ", share);
      made.disabled = !app.playing;
      return made;
    }
    byId("left-panel").hidden = phase === "won" || phase === "clash";
    byId("words").replaceChildren(...listed.slice(0, most).map(show));
    byId("others").replaceChildren(...rest.slice(0, Math.max(most - listed.length, 0)).map(show));
    byId("more-words").hidden = listed.length + rest.length <= most;
    const hidden = odds.size + others.length - listed.length - rest.length;
    fill(
      "words-note",
      others.length ? `${othersFit(others.length)}, and the odds leave that out. ` : "",
      hidden ? `Not shown: ${counted(hidden, "offensive word")}.` : "",
    );
  }

  onClick("more-words", () => {
    most += MORE_WORDS;
    draw();
  });
  return () => {
    if (drawn === app.key + app.position.phase) return;
    [drawn, most] = [app.key + app.position.phase, FIRST_WORDS];
    draw();
  };
}
