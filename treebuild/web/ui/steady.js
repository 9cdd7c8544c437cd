// Keeps the page still under a finger, and keeps the focus on it, whatever a redraw changes.
import { byId } from "./dom.js";

const SECOND_TAP_MS = 500;
const REPEATABLE = ".tile, #undo"; // Only these are meant to be tapped twice in a row.

/** @type {{control: Element, box: DOMRect, until: number} | undefined} */
let tap;

/** For a moment, a second tap on the same spot does nothing. @param {DOMRect} box */
function shield({ top, left, width, height }) {
  const cover = document.body.appendChild(document.createElement("div"));
  cover.className = "shield";
  cover.style.cssText = `top:${top}px;left:${left}px;width:${width}px;height:${height}px`;
  cover.onmousedown = (event) => event.preventDefault(); // It would take the focus away.
  setTimeout(() => cover.remove(), SECOND_TAP_MS);
}

/** @param {MouseEvent} event */
function onTap({ target, detail }) {
  const control = detail && target instanceof Element && target.closest("button, summary");
  if (!control) return;
  tap = { control, box: control.getBoundingClientRect(), until: performance.now() + SECOND_TAP_MS };
  if (!control.matches(REPEATABLE)) shield(tap.box);
}
document.addEventListener("click", onTap, true);
document.addEventListener("keyup", () => {
  tap = undefined;
});

/** Whether an element has the focus only because it was tapped. @param {unknown} target */
export const wasTapped = (target) => target === tap?.control;

/** @param {() => void} redraw */
export function steadily(redraw) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const haven = focused.closest("details")?.querySelector("summary") ?? byId("prompt");
  const held = tap && performance.now() < tap.until ? tap : undefined;
  const top = () => (held?.control.clientHeight ? held.control.getBoundingClientRect().top : NaN);
  const before = top();
  redraw();
  if (Math.abs(top() - before) >= 1) scrollBy(0, top() - before);
  if (held && Math.abs(top() - before) >= 1) shield(held.box); // The page could not scroll so far.
  if (!focused.clientHeight || focused.matches(":disabled")) haven.focus({ preventScroll: true });
}
