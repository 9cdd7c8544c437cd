// Making and finding elements. Words reach the page only as text nodes and attribute values.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const panel = (id) => /** @type {HTMLDetailsElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", action);
  return made;
}

/** @param {string} id @param {() => void} action */
export function onClick(id, action) {
  byId(id).addEventListener("click", action);
}

/** @param {string} id @param {() => void} action */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Replaces the children only if they differ, so that a live region does not repeat itself.
 * @param {string} id
 * @param {(Node | string)[]} children
 */
export function fill(id, ...children) {
  const [box, wanted] = [byId(id), element("div", "", ...children)];
  if (box.innerHTML !== wanted.innerHTML) box.replaceChildren(...wanted.childNodes);
}

/** @param {string[]} lines @param {string} [className] */
export const paragraphs = (lines, className) =>
  lines.filter(Boolean).map((line) => element("p", className, line));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
