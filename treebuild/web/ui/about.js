// The stored tree's figures.
import { element, fill } from "./dom.js";
import { counted, sentence } from "./wording.js";

/** @param {import("./app.js").App} app */
export function mountAbout(app) {
  return () => {
    const { game, summary, claim } = app.setup.way;
    const { histogram, mean, worst, fallback } = summary;
    const answers = counted(game.answers.length, game.rules.weights ? "weighted answer" : "answer");
    fill(
      "about",
      `${answers}, ${game.rules.mode} mode. Mean ${mean.toFixed(4)}, worst case ${worst}. `,
      fallback.over_cap ? `It loses on ${counted(fallback.over_cap, "other accepted word")}. ` : "",
      sentence(claim),
      game === app.game ? "" : " These figures leave out your past answers.",
    );
    const counts = Array.from({ length: worst }, (_, index) => histogram[index + 1] ?? 0);
    const rows = counts.map((count, index) => {
      const bar = element("div", "bar");
      bar.style.width = `${Math.ceil((100 * count) / Math.max(...counts))}%`;
      const heading = element("th", "", String(index + 1));
      heading.scope = "row";
      heading.setAttribute("aria-label", `Answers found at guess ${index + 1}`);
      return element("tr", "", heading, element("td", "", String(count)), element("td", "", bar));
    });
    fill("histogram", element("tbody", "", ...rows));
  };
}
