// Which game the page is for, and the stored tree's figures.
import { element, fill } from "./dom.js";
import { counted, percent, said } from "./wording.js";

/** @param {import("../lib/tree.js").Tree} tree */
function proof({
  game,
  summary: { proven, best_opener_proven, forced, opener, total, lower_bound },
}) {
  const start = (forced.length ? forced : [opener]).map((/** @type {string} */ w) => said(game, w));
  const opening = ` that opens with ${start.join(" and ")}`;
  const rival = `no ${game.rules.never_lose ? "equally safe " : ""}strategy`;
  if (best_opener_proven || proven)
    return `It is proven that ${rival}${best_opener_proven ? "" : opening} does better.`;
  const gap = game.rules.objective ? 0 : 1 - lower_bound / total;
  const most = `, but ${rival}${forced.length ? opening : ""} saves over ${percent(gap)} of the guesses`;
  return `It may not be the very best${gap > 0 ? most : ""}.`;
}

/** @param {import("./app.js").App} app */
export function mountAbout(app) {
  return () => {
    const { tree } = app.setup;
    const { game } = tree;
    const { histogram, mean, worst, fallback } = tree.summary;
    const odds = game.rules.weights ? ", some likelier than others" : "";
    fill(
      "game",
      `For words of ${game.length} letters in ${game.rules.mode} mode, with `,
      `${game.limit ? counted(game.limit, "guess") : "no limit on guesses"}. `,
      `Of ${counted(game.words.length, "accepted word")}, `,
      `${game.answers.length.toLocaleString("en")} are on the answer list${odds}.`,
    );
    fill(
      "about",
      `This strategy finds an answer in ${mean.toFixed(4)} guesses on average, and ${worst} at most. `,
      fallback.over_cap ? `It loses on ${counted(fallback.over_cap, "other accepted word")}. ` : "",
      proof(tree),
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
