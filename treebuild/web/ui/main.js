// Starts the page. Each part is mounted once, and gives back the function that redraws it.
import { mountAbout } from "./about.js";
import { App } from "./app.js";
import { mountBest } from "./best.js";
import { mountBoard } from "./board.js";
import { byId } from "./dom.js";
import { mountExplorer } from "./explorer.js";
import { mountLeft } from "./left.js";
import { mountOnline } from "./online.js";
import { mountPast } from "./past.js";
import { mountReview } from "./review.js";
import { mountSettings } from "./settings.js";
import { mountSeveral } from "./several.js";
import { mountShare } from "./share.js";
import { mountStatus } from "./status.js";

// A phone must not correct or capitalise guesses.
for (const box of document.querySelectorAll("input[dir], textarea")) {
  for (const aid of ["autocomplete", "autocorrect", "autocapitalize"]) box.setAttribute(aid, "off");
  box.setAttribute("spellcheck", "false");
}

const page = new App(JSON.parse(byId("data").textContent ?? ""));
page.parts = [
  mountBoard,
  mountStatus,
  mountLeft,
  mountBest,
  mountReview,
  mountShare,
  mountSeveral,
  mountSettings,
  mountPast,
  mountOnline,
  mountExplorer,
  mountAbout,
].map((mount) => mount(page));
page.render();
