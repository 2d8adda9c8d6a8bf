// The tools of the scorer and the commentator: marking pits, and adding and deleting remarks.

import { byId } from "../by-id.js";
import { gettext } from "../i18n.js";
import { showRefusal } from "../live/page.js";
import { reasonOf } from "../requests.js";
import { shownMoves } from "./notes.js";

/** @import { Relay } from "./main.js" */

const explain = (/** @type {unknown} */ error) => showRefusal(reasonOf(error));

/** @param {Relay} relay */
export function setUpVoice(relay) {
  const { commentary } = relay;
  const form = byId("voice");
  const { appointment } = form.dataset;
  const setMarking = setUpMarking(relay);
  // A commentator has no moves to enter, so a press on a pit can only be meant as a mark.
  setMarking(Boolean(appointment));
  if (document.getElementById("remark")) setUpRemarks(relay);

  commentary.follow(() => {
    const isDismissed = appointment && commentary.isLoaded && commentary.commentator !== Number(appointment);
    if (!isDismissed || !form.isConnected) return;
    setMarking(false);
    for (const tool of [form, ...document.querySelectorAll(".relay__withdraw")]) tool.remove();
    showRefusal(gettext("You are no longer this game's commentator. You can go on watching."));
  });
}

/**
 * While it is on, a press on a pit marks it, and does not sow it.
 * @param {Relay} relay
 */
function setUpMarking(relay) {
  const { commentary } = relay;
  const [board, button] = [byId("board"), byId("marking")];
  const isOn = () => button.getAttribute("aria-pressed") === "true";
  /** @param {boolean} on */
  function turn(on) {
    button.setAttribute("aria-pressed", String(on));
    board.classList.toggle("board--marking", on);
  }

  /** @param {MouseEvent} event */
  function mark(event) {
    const pit = /** @type {Element} */ (event.target).closest("[data-pit]")?.getAttribute("data-pit");
    const moves = shownMoves(relay);
    if (!isOn() || !pit || moves === null) return;
    event.stopPropagation();
    const marks = commentary.marksOn(moves);
    commentary.mark(moves, marks.includes(pit) ? marks.replace(pit, "") : marks + pit).catch(explain);
  }

  button.addEventListener("click", () => turn(!isOn()));
  board.addEventListener("click", mark, { capture: true });
  return turn;
}

/** @param {Relay} relay */
function setUpRemarks(relay) {
  const { match, commentary } = relay;
  const field = /** @type {HTMLInputElement} */ (byId("remark"));
  /** @type {string | null} The position that was shown as the typing began. Moves come meanwhile. */
  let about = null;
  /** It lasts as long as the words do, so that sending them again cannot say them twice. */
  let ref = "";

  field.addEventListener("input", () => {
    about = field.value ? (about ?? shownMoves(relay)) : null;
    ref = crypto.getRandomValues(new Uint32Array(2)).join("-");
  });
  byId("voice").addEventListener("submit", async (event) => {
    event.preventDefault();
    const [text, { moves: played }] = [field.value, match.state];
    if (!text.trim()) return;
    const moves = about !== null && played.startsWith(about) ? about : (shownMoves(relay) ?? played);
    const draft = { about, ref };
    [field.value, about] = ["", null];
    try {
      await commentary.change("remarks", { moves, text, ref });
    } catch (error) {
      explain(error);
      if (!field.value) [field.value, about, ref] = [text, draft.about, draft.ref];
    }
  });
  byId("remarks").addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement && target.matches(".relay__withdraw"))) return;
    commentary.change("remarks/withdraw", { remark: Number(target.value) }).catch(explain);
  });
}
