// Making and finding elements. Words reach the page only as text nodes and attribute values.

/**
 * @typedef {string | Record<string, unknown>} Attributes A string is the class. `label` is short
 *   for aria-label, and an attribute that is false or empty is left out.
 * @typedef {unknown[]} Children Nodes, texts and lists of them. Any that is false is left out.
 */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const panel = (id) => /** @type {HTMLDetailsElement} */ (byId(id));
/** @param {string} id @param {unknown} shown */
export const show = (id, shown) => byId(id).toggleAttribute("hidden", !shown);

/** @param {string} id @param {string} type @param {() => void} action */
export const on = (id, type, action) =>
  byId(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    action();
  });

let phrased = (/** @type {string} */ text) => text;

/** Puts other nouns in all that the page says, now and later. @param {Record<string, string>} nouns */
export function reword(nouns) {
  phrased = (text) => text.replace(/\b(a word|[wW]ord|letter)(?=s?\b)/g, (noun) => nouns[noun]);
  for (const { childNodes, attributes } of document.querySelectorAll(":not(script, style)"))
    for (const node of [...childNodes, ...attributes])
      if (/#text|holder|label$/.test(node.nodeName)) node.nodeValue = phrased(`${node.nodeValue}`);
}

/** @param {string} tag @param {Attributes} attributes @param {Children} children */
export function element(tag, attributes = "", ...children) {
  const made = document.createElement(tag);
  const { label, ...named } = typeof attributes === "string" ? { class: attributes } : attributes;
  if (label) made.setAttribute("aria-label", phrased(`${label}`));
  for (const [name, value] of Object.entries(named)) value && made.setAttribute(name, `${value}`);
  for (const child of children.flat(9).filter(Boolean))
    made.append(child instanceof Node ? child : phrased(`${child}`));
  return made;
}

/** @param {Attributes} attributes @param {() => unknown} action @param {Children} children */
export const button = (attributes, action, ...children) =>
  Object.assign(element("button", attributes, children), { onclick: () => void action() });

/** Makes a paragraph of each line that there is. @param {string} className */
function paragraphsOf(className) {
  return (/** @type {Children} */ ...all) => all.flat().map((p) => p && element("p", className, p));
}
export const [lines, hints, warnings] = ["", "hint", "warning"].map(paragraphsOf);

/** Makes an element like another, by changing the parts that it has. @param {Node} kept @param {Node} wanted */
function mend(kept, wanted) {
  const [old, nodes] = [[...kept.childNodes], [...wanted.childNodes]];
  for (const extra of old.splice(nodes.length)) extra.remove();
  nodes.forEach((node, place) => {
    const own = old[place];
    if (!own) kept.appendChild(node);
    else if (own.nodeName !== node.nodeName) own.replaceWith(node);
    else if (own instanceof HTMLElement && node instanceof HTMLElement) {
      for (const key of own.getAttributeNames()) node.hasAttribute(key) || own.removeAttribute(key);
      for (const { name, value } of node.attributes) own.setAttribute(name, value);
      own.onclick = node.onclick;
      mend(own, node);
    } else if (own.nodeValue !== node.nodeValue) own.nodeValue = node.nodeValue;
  });
}

/** Elements stay if they can, so focus does, and a live region does not repeat itself. @param {string} id @param {Children} children */
export const fill = (id, ...children) => mend(byId(id), element("div", "", children));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
