// The viewer's preferences. The settings form holds them and their defaults, and this browser
// remembers them, each under its field's name.

import { byId } from "../by-id.js";

const form = /** @type {HTMLFormElement} */ (byId("preferences"));
const fields = [...form.elements].filter((field) => field instanceof HTMLInputElement);
/** @type {(() => void)[]} */
const followers = [];

/**
 * @param {string} name
 * @returns {string} Empty for a box that is not ticked.
 */
export function preference(name) {
  return fields.find((field) => field.name === name && field.checked)?.value ?? "";
}

/** @param {() => void} follower Called now, and at each change. */
export function followPreferences(follower) {
  followers.push(follower);
  follower();
}

function recall() {
  try {
    for (const field of fields) {
      const value = localStorage.getItem(field.name);
      if (value !== null) field.checked = field.value === value;
    }
  } catch {
    // A browser that blocks storage starts from the defaults.
  }
  followers.forEach((follower) => follower());
}

/** @param {string} name */
function remember(name) {
  try {
    localStorage.setItem(name, preference(name));
  } catch {
    // The choice still holds for as long as this page is open.
  }
  followers.forEach((follower) => follower());
}

for (const field of fields) field.addEventListener("change", () => remember(field.name));
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("storage", recall);
recall();
followPreferences(() => {
  document.documentElement.dataset.theme = preference("theme");
  byId("board").classList.toggle("board--uncounted", !preference("counts"));
});
