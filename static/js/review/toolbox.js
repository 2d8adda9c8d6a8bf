// The row of tools, of which one at most is open. A button with `data-tool="x"` opens all that has
// "x" in its `data-in`. A tool named "x-y" has no button, and counts as part of "x".

import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { showRefusal } from "../live/page.js";
import { fetchPage } from "../requests.js";

/** As in css/review/tools.css. */
const wide = matchMedia("(min-width: 960px) and (min-height: 501px)");
const tall = matchMedia("(min-height: 501px)");

export class Toolbox {
  /** Empty while all are closed. */
  tool = "";
  /** @type {(() => void)[]} */
  #followers = [];
  #element = byId("tools");
  /** @type {NodeListOf<HTMLElement>} */
  #buttons = this.#element.querySelectorAll("[data-tool]");

  /**
   * Puts templates/review/tools.html on the page, unseen until show().
   * @param {string} id The match's.
   */
  static async load(id) {
    const { body } = await fetchPage(`/games/${id}/review`);
    byId("tools").replaceChildren(...body.children);
    return new Toolbox();
  }

  /** @param {string} tool The one that is open at first. */
  show(tool = "") {
    for (const button of this.#buttons) {
      const { tool = "" } = button.dataset;
      button.addEventListener("click", () => this.open(tool === this.tool ? "" : tool));
    }
    // Tools with no tabs stay beside the board.
    if (this.#buttons.length) {
      wide.addEventListener("change", () => this.#place());
      this.#place();
    }
    this.#element.classList.add("tools--ready");
    this.open(tool);
  }

  /** Whether the open tool lets pits be pressed, which its pane says with `data-sows`. */
  get sows() {
    return Boolean(this.#element.querySelector("[data-sows]:not([hidden])"));
  }

  /** @param {string} tool */
  open(tool) {
    // In one column a tool starts right under the board, which would cover it further down.
    if (tool !== this.tool && !wide.matches && tall.matches) scrollTo(0, 0);
    this.tool = tool;
    for (const button of this.#buttons) {
      button.setAttribute("aria-expanded", String(button.dataset.tool === tool.split("-")[0]));
    }
    for (const part of this.#element.querySelectorAll("[data-in]")) {
      part.toggleAttribute("hidden", !part.matches(`[data-in~="${tool}"]`));
    }
    byId("match").classList.toggle("match--tool-open", Boolean(tool));
    byId("match").dataset.openTool = tool;
    this.#followers.forEach((follower) => follower());
  }

  /** @param {() => void} follower Called whenever a tool opens or closes. */
  follow(follower) {
    this.#followers.push(follower);
  }

  /**
   * A tool's script is loaded only for those who use it.
   * @param {string} tool
   * @param {() => Promise<void>} load
   */
  onFirstOpen(tool, load) {
    let isLoaded = false;
    this.follow(() => {
      if (isLoaded || this.tool !== tool) return;
      isLoaded = true;
      load().then(
        () => this.open(this.tool),
        // A browser does not fetch a module again once it has failed.
        () => showRefusal(gettext("That tool did not load. Reload the page to try again.")),
      );
    });
  }

  /** Moved, and not just drawn elsewhere, so that Tab meets the tools where the eye does. */
  #place() {
    byId(wide.matches ? "seat-south" : "comment").after(this.#element);
  }
}
