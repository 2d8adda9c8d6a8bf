// Keeps each press on a button whose script has yet to arrive, and makes it once every script
// has. It is written into the match page, so that it runs before any button is painted.

{
  // The board and its prompt come with their script, and a form with an action needs none.
  const SCRIPTED = "#match button:not(.board *, #intent *, form[action]:not(#code) *)";
  /** @type {Set<HTMLElement>} An impatient second press must not undo the first. */
  const pressed = new Set();

  /** @param {Event} event */
  const keep = (event) => {
    const button = /** @type {Element} */ (event.target).closest(SCRIPTED);
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    pressed.add(button);
  };

  /** @param {Event} event Of a form with no button, whose script reads the field as it arrives. */
  const stay = (event) => /** @type {Element} */ (event.target).matches("[action]") || event.preventDefault();

  addEventListener("click", keep, true);
  addEventListener("submit", stay);
  const arrivals = ["features-ready", "DOMContentLoaded"].map((type) => new Promise((done) => addEventListener(type, done)));
  Promise.all(arrivals).then(() => {
    removeEventListener("click", keep, true);
    removeEventListener("submit", stay);
    // The game may have gone on meanwhile, and taken a button away.
    for (const button of pressed) if (button.getClientRects().length) button.click();
  });
}
