// Two people's changes to one tree, put together so that neither loses what they added.

/**
 * @typedef {object} Tree
 * @property {string[]} lines Each is all the moves from the start to a leaf.
 * @property {Record<string, string>} comments By all the moves up to each.
 */

/** @type {Tree} */
export const EMPTY = { lines: [], comments: {} };

/**
 * What either has deleted goes, unless the other has added to it. Their lines, being older, come first.
 * @param {Tree} base What both began with.
 * @param {Tree} mine
 * @param {Tree} theirs
 * @returns {Tree}
 */
export function merged(base, mine, theirs) {
  const comments = Object.fromEntries(
    Object.keys({ ...mine.comments, ...theirs.comments })
      .map((moves) => [moves, mergedComment(...[base, mine, theirs].map((tree) => tree.comments[moves]))])
      .filter(([, text]) => text),
  );
  const lines = [...surviving(base, theirs, mine), ...surviving(base, mine, theirs), ...Object.keys(comments)];
  const leaves = lines.map((line) => lines.find((other) => other.startsWith(line) && isLeaf(other, lines)) ?? "");
  return { lines: [...new Set(leaves)].filter(Boolean), comments };
}

/**
 * @param {Tree} one
 * @param {Tree} other
 */
export function isSame(one, other) {
  const written = (/** @type {Tree} */ tree) => JSON.stringify([tree.lines, Object.entries(tree.comments).sort()]);
  return written(one) === written(other);
}

/**
 * A new line stays whole, and an old one as far as the other tree still has it.
 * @param {Tree} base
 * @param {Tree} tree
 * @param {Tree} other
 */
function surviving(base, tree, other) {
  return tree.lines.map((line) => (reach(base, line) < line.length ? line : line.slice(0, reach(other, line))));
}

/**
 * How many of a line's moves are in a tree.
 * @param {Tree} tree
 * @param {string} line
 */
function reach(tree, line) {
  let plies = 0;
  for (const other of tree.lines) {
    while (plies < line.length && other.startsWith(line.slice(0, plies + 1))) plies++;
  }
  return plies;
}

/**
 * @param {string} line
 * @param {string[]} lines
 */
function isLeaf(line, lines) {
  return !lines.some((other) => other.length > line.length && other.startsWith(line));
}

/** If both have written, both texts stay, unless one says all that the other does. */
function mergedComment(base = "", mine = "", theirs = "") {
  if (theirs === base) return mine;
  if (mine === base) return theirs;
  return mine.includes(theirs) ? mine : theirs.includes(mine.trim()) ? theirs : `${theirs}\n${mine}`;
}
