// The words left, with their odds.
import { button, byId, element, fill, onClick } from "./dom.js";
import { counted, percent } from "./wording.js";

const FIRST_WORDS = 12;
const MORE_WORDS = 120;

/** @param {import("./app.js").App} app */
export function mountLeft(app) {
  let [drawn, most] = ["", FIRST_WORDS];

  function draw() {
    const { odds, listed, phase } = app.position;
    const words = listed.slice(0, most).map((word) => {
      const share = element("span", "hint", percent(odds.get(word) ?? 0));
      const name = element("bdi", "", app.game.shown(word));
      const made = button("word", () => app.input.choose(word), name, " ", share);
      made.disabled = !app.playing;
      return made;
    });
    byId("left-panel").hidden = phase === "won" || phase === "clash";
    byId("words").replaceChildren(...words);
    byId("more-words").hidden = listed.length <= most;
    const hidden = odds.size - listed.length;
    fill("words-note", hidden ? `Not shown: ${counted(hidden, "offensive word")}.` : "");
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
