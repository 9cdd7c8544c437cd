"use strict";

// A node is [guess, weight, children]. The weight is null if the guess cannot win there, and -1 if
// it wins as a fallback word. Words reach the page only as text nodes and attribute values.
const tree = JSON.parse(document.getElementById("data").textContent);
const length = [...tree.root[0]].length;
const WON = "G".repeat(length);
const FEW = 30;
const KEYS = { b: "B", 0: "B", ".": "B", "-": "B", _: "B", y: "Y", 1: "Y", g: "G", 2: "G" };
const SQUARES = { "⬛": "B", "⬜": "B", "🟨": "Y", "🟦": "Y", "🟩": "G", "🟧": "G" };
const $ = (id) => document.getElementById(id);

let moves = []; // Each is { node, colours }.
let node = tree.root; // Null once the game is won.
let draft = []; // The colours of the open row.
let cursor = 0; // The tile that the next key sets.

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function labelled(made, role, label) {
  made.setAttribute("role", role);
  made.setAttribute("aria-label", label);
  return made;
}

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const childrenOf = (from) => from[2] ?? {};

// Capitals only where they cannot be mistaken: the capital of ß is two letters, and ı's is i's.
const useCapitals = !/[^\0-\x7f]/.test(JSON.stringify(tree.root));
const shown = (text) => (useCapitals ? text.toUpperCase() : text);

function colourName(colour) {
  const names = $("palette").checked ? ["blue", "orange"] : ["yellow", "green"];
  return { B: "grey, absent", Y: `${names[0]}, elsewhere`, G: `${names[1]}, correct` }[colour];
}

const spoken = (word, colours) =>
  [...word].map((letter, i) => `${letter} ${colourName(colours[i])}`).join("; ");

// Every word that is solved from a node, with its weight and the guesses that it takes.
function solved(from, guesses = 1, found = []) {
  if (from[1] !== null) found.push({ word: from[0], weight: from[1], guesses });
  for (const child of Object.values(childrenOf(from))) solved(child, guesses + 1, found);
  return found;
}

// The answers that are left or, if there are none, the fallback words.
function wordsLeft(from) {
  const all = solved(from);
  const answers = all.filter(({ weight }) => weight >= 0);
  return answers.length ? answers : all;
}

function feedback(guess, answer) {
  const [g, a] = [[...guess], [...answer]];
  const spare = a.filter((letter, i) => letter !== g[i]);
  return g.map((letter, i) => {
    if (letter === a[i]) return "G";
    const at = spare.indexOf(letter);
    return at < 0 ? "B" : (spare.splice(at, 1), "Y");
  });
}

function explainNoFit(rows) {
  const fixes = new Map();
  const words = solved(tree.root).sort((a, b) => b.weight - a.weight);
  for (const { word } of words) {
    const wrong = rows.flatMap(({ node: [guess], colours }, row) =>
      feedback(guess, word).flatMap((colour, i) =>
        colour === colours[i]
          ? []
          : `Row ${row + 1}, tile ${i + 1} (${shown([...guess][i])}): ${colourName(colour).split(",")[0]}`,
      ),
    );
    if (wrong.length === 1 && !fixes.has(wrong[0])) fixes.set(wrong[0], word);
  }
  const lines = [...fixes].slice(0, 4).map(([fix, word]) => `${fix} would fit ${word}.`);
  return ["No word fits those colours.", ...lines].join("\n");
}

function paint() {
  const letters = [...node[0]];
  $("board").querySelectorAll("button").forEach((tile, i) => {
    tile.className = `tile ${draft[i]}${cursor && i === cursor ? " cursor" : ""}`;
    tile.setAttribute("aria-label", `Tile ${i + 1}, ${letters[i]}: ${colourName(draft[i])}`);
  });
  $("problem").textContent = "";
}

function openRow() {
  const tiles = [...node[0]].map((letter, i) => {
    const tile = element("button", "tile", shown(letter));
    tile.addEventListener("click", (event) => {
      draft[i] = { B: "Y", Y: "G", G: "B" }[draft[i]];
      paint();
      if (event.detail) tile.blur(); // After a tap, Enter should submit the row.
    });
    return tile;
  });
  return labelled(element("div", "row", ...tiles), "group", `Colours for ${node[0]}`);
}

function pastRow({ node: [word], colours }, index) {
  const tiles = [...word].map((letter, i) => element("span", `tile ${colours[i]}`, shown(letter)));
  const label = `Guess ${index + 1}: ${spoken(word, colours)}`;
  return labelled(element("div", "row past", ...tiles), "img", label);
}

function render() {
  $("board").replaceChildren(...moves.map(pastRow), ...(node ? [openRow()] : []));
  $("undo").disabled = !moves.length;
  $("submit").disabled = !node;
  if (!node) {
    const [word, weight] = moves.at(-1).node;
    const note = weight === null || weight < 0 ? `${word} is not on the answer list.` : "";
    $("prompt").textContent = `Solved in ${moves.length}.`;
    $("status").textContent = note;
    $("words").textContent = $("problem").textContent = "";
    return;
  }
  paint();
  const left = wordsLeft(node);
  const weighted = left.some(({ weight }) => weight > 0);
  const sum = (f) => left.reduce((total, w) => total + (weighted ? w.weight : 1) * f(w), 0);
  const expected = (sum((w) => w.guesses) / sum(() => 1)).toFixed(2);
  const offList = left[0].weight < 0 ? " The secret is not on the answer list." : "";
  $("prompt").replaceChildren(`Guess ${moves.length + 1}: play `, element("strong", "", node[0]));
  $("status").textContent = `${plural(left.length, "word")} left, ${expected} guesses to go on average.${offList}`;
  $("words").textContent = left.length <= FEW ? left.map((w) => w.word).sort().join(", ") : "";
}

function goTo(next, colours = "B".repeat(length)) {
  [node, draft, cursor] = [next, [...colours], 0];
  render();
}

function submit() {
  if (!node) return;
  const move = { node, colours: draft.join("") };
  const next = move.colours === WON ? null : childrenOf(node)[move.colours];
  if (next === undefined) {
    $("problem").textContent = explainNoFit([...moves, move]);
    return;
  }
  moves.push(move);
  goTo(next);
}

function undo() {
  const move = moves.pop();
  if (move) goTo(move.node, move.colours);
}

function restart() {
  moves = [];
  goTo(tree.root);
}

function type(colour) {
  if (!node || cursor === length) return;
  draft[cursor++] = colour;
  paint();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const onControl = event.target.closest("button, summary") !== null;
  if (Object.hasOwn(KEYS, key)) {
    type(KEYS[key]);
    if (onControl) event.target.blur();
  } else if (key === "enter" && !onControl) submit();
  else if (key === "n") restart();
  else if (key === "backspace" && node && cursor) {
    draft[--cursor] = "B";
    paint();
  } else if (key === "backspace" || key === "u") undo();
  else return;
  event.preventDefault();
}

function onPaste(event) {
  const marks = [...event.clipboardData.getData("text").toLowerCase()];
  const colours = marks.map((mark) => SQUARES[mark] ?? KEYS[mark]).filter(Boolean);
  if (!node || colours.length !== length) return;
  cursor = 0;
  colours.forEach(type);
}

// One branch of the explorer. Its own branches are made when it is first opened.
function branch(from, before, colours) {
  const head = [element("strong", "", from[0])];
  if (before) {
    const chips = [...before].map((letter, i) => element("span", colours[i], shown(letter)));
    head.unshift(labelled(element("span", "chips", ...chips), "img", spoken(before, colours)));
  }
  const branches = Object.entries(childrenOf(from));
  if (!branches.length) return element("div", "leaf", ...head);
  const left = wordsLeft(from);
  const count = plural(left.length, left[0].weight < 0 ? "fallback word" : "answer");
  const details = element("details", "", element("summary", "", ...head, element("span", "count", ` ${count}`)));
  details.addEventListener(
    "toggle",
    () => details.append(...branches.map(([marks, child]) => branch(child, from[0], marks))),
    { once: true },
  );
  return details;
}

function describe() {
  const proof = tree.best_opener_proven
    ? "Proven optimal."
    : tree.proven
      ? "Proven optimal for this opener."
      : `Within ${(Math.ceil(10000 * (1 - tree.lower_bound / tree.total)) / 100).toFixed(2)}% of optimal for this opener.`;
  document.title = `treeplay: ${tree.opener}`;
  $("about").textContent =
    `${plural(tree.answers, tree.weighted ? "weighted answer" : "answer")}, ${tree.mode} mode. ` +
    `Mean ${tree.mean.toFixed(4)}, worst case ${tree.worst}. ${proof}`;
  const most = Math.max(...Object.values(tree.histogram));
  for (let guesses = 1; guesses <= tree.worst; guesses++) {
    const count = tree.histogram[guesses] ?? 0;
    const bar = element("div", "bar");
    bar.style.width = `${Math.ceil((100 * count) / most)}%`;
    const heading = labelled(element("th", "", guesses), "rowheader", `Answers found at guess ${guesses}`);
    $("histogram").tBodies[0].append(element("tr", "", heading, element("td", "", count), element("td", "", bar)));
  }
  $("explorer").append(branch(tree.root));
}

function rememberPalette() {
  // Browsers may refuse storage to a local file. The page works without it.
  try {
    $("palette").checked = localStorage.getItem("treeplay-palette") === "true";
    $("palette").addEventListener("change", () => localStorage.setItem("treeplay-palette", $("palette").checked));
  } catch {}
}

for (const [id, action] of Object.entries({ submit, undo, restart })) {
  $(id).addEventListener("click", (event) => {
    action();
    if (event.detail) $(id).blur();
  });
}
$("palette").addEventListener("change", render);
document.addEventListener("keydown", onKey);
document.addEventListener("paste", onPaste);
rememberPalette();
describe();
restart();
