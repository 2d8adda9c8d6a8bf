// The variations and comments of one game or position. A place in it is named by its path: all the
// moves that lead there from the start.

/**
 * @typedef {object} Study As it is saved.
 * @property {string[]} lines The path to each leaf, but for the game's own moves.
 * @property {Record<string, string>} comments By path.
 */

export class Tree {
  /** @type {string[]} Oldest first, which makes the oldest the main one at each branch. */
  lines = [];
  /** @type {Record<string, string>} */
  comments = {};

  /**
   * @param {string} path
   * @returns {boolean} Whether it was new.
   */
  add(path) {
    if (this.lines.some((line) => line.startsWith(path))) return false;
    const shorter = this.lines.findIndex((line) => path.startsWith(line));
    this.lines[shorter < 0 ? this.lines.length : shorter] = path;
    return true;
  }

  /**
   * Removes the last move of a path, and all that follows it.
   * @param {string} path
   */
  remove(path) {
    const cut = this.lines.map((line) => (line.startsWith(path) ? path.slice(0, -1) : line));
    this.lines = [];
    for (const line of cut) this.add(line);
    for (const place of Object.keys(this.comments)) if (place.startsWith(path)) delete this.comments[place];
  }

  /**
   * @param {string} path
   * @param {string} words None removes the comment.
   */
  comment(path, words) {
    if (words.trim()) this.comments[path] = words;
    else delete this.comments[path];
  }

  /**
   * The main line through a path.
   * @param {string} path
   */
  onward(path) {
    return this.lines.find((line) => line.startsWith(path)) ?? path;
  }

  /** @param {Study} study */
  load({ lines, comments }) {
    this.lines = [...lines];
    this.comments = { ...comments };
  }

  /**
   * @param {string} game Its moves.
   * @returns {Study}
   */
  beside(game) {
    return { lines: this.lines.filter((line) => !game.startsWith(line)), comments: { ...this.comments } };
  }
}
