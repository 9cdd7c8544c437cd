// Starts the page. Each part is mounted once, and gives back the function that redraws it.
import { App } from "./app.js";
import { mountBest } from "./best.js";
import { mountBoard } from "./board.js";
import { byId, reword } from "./dom.js";
import { mountExplorer } from "./explorer.js";
import { mountInput } from "./input.js";
import { mountLeft } from "./left.js";
import { mountOnline } from "./online.js";
import { mountPast } from "./past.js";
import { mountReview } from "./review.js";
import { mountSettings } from "./settings.js";
import { mountShare } from "./share.js";
import { mountStatus } from "./status.js";

const data = JSON.parse(byId("data").textContent ?? "");
if (data.nouns.word) reword(data.nouns);
const app = new App(data);
const game = [mountBoard, mountInput, mountStatus, mountShare];
const panels = [mountLeft, mountBest, mountReview, mountSettings, mountPast, mountOnline];
app.parts = [...game, ...panels, mountExplorer].map((mount) => mount(app));
app.render();
