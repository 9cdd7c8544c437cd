// Feedback, and the ways in which people write it. The lookup needs these without the core, so
// treebuild/game/feedback.py has them too. tests/lookup.json holds the two together.

const MARKS = new Map(
  Object.entries({ B: "b0.-_⬛⬜◼◻◾◽", Y: "y1🟨🟦🟪", G: "g2🟩🟧" }).flatMap(([colour, marks]) =>
    [...marks].map((mark) => [mark, colour]),
  ),
);

/** @param {string[]} guess @param {string[]} secret */
export function feedback(guess, secret) {
  const spare = secret.filter((tile, i) => tile !== guess[i]);
  const colours = guess.map((tile, i) => {
    if (tile === secret[i]) return "G";
    return spare.includes(tile) && spare.splice(spare.indexOf(tile), 1) ? "Y" : "B";
  });
  return colours.join("");
}

/** The colours that a text spells, or null. @param {string} text */
export function coloursOf(text) {
  const marks = [...text.toLowerCase().replace(/^\s*=|\s|\ufe0e|\ufe0f|\p{Cf}/gu, "")];
  return marks.every((mark) => MARKS.has(mark)) ? marks.map((m) => MARKS.get(m)).join("") : null;
}
