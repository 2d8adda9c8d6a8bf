// Steps forward by itself, through the game or along a line, until the viewer takes over.

import { apologise } from "../../live/move-list.js";

/** @import { Story } from "./main.js" */

/** Long enough for the seeds of most moves to land and be counted. */
const PAUSE_MS = 1500;

export class Autoplay {
  /** Called when it starts or stops. */
  onChange = () => {};
  /** @type {{moves: string, timer: number} | null} */
  #run = null;
  /** The moves that lead to the board, as this has left it or is about to. */
  #expected = "";
  #story;

  /** @param {Story} story */
  constructor(story) {
    this.#story = story;
    const { table, toolbox, line } = story;
    let shown = line.path;
    toolbox.follow(() => story.isOpen() || this.stop());
    table.follow(() => {
      // A step that is not its own is the viewer's.
      if (line.path !== shown && line.path !== this.#expected) this.stop();
      shown = line.path;
    });
  }

  get isPlaying() {
    return Boolean(this.#run);
  }

  /** @param {string} moves From the start of the game to where it is to stop. The board is on the way. */
  playTo(moves) {
    this.stop();
    this.#run = { moves, timer: 0 };
    this.#expected = this.#story.line.path;
    this.onChange();
    this.#wait();
  }

  stop() {
    if (!this.#run) return;
    clearTimeout(this.#run.timer);
    this.#run = null;
    this.onChange();
  }

  #wait() {
    const [run, { table, line }] = [this.#run, this.#story];
    if (!run) return;
    const { path } = line;
    if (path === run.moves || path !== this.#expected || !run.moves.startsWith(path)) return this.stop();
    run.timer = setTimeout(async () => {
      this.#expected = run.moves.slice(0, path.length + 1);
      await table.stepBy(1).catch(apologise);
      await table.timeline.landed;
      if (run === this.#run) this.#wait();
    }, PAUSE_MS);
  }
}
