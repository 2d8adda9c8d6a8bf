// Which lessons this browser has solved. Where storage is barred, it lasts as long as the page.

const KEY = "lessons";

/** @type {Set<string>} */
export const solved = new Set(stored());

/** @param {string} slug */
export function noteSolved(slug) {
  solved.add(slug);
  try {
    localStorage.setItem(KEY, [...new Set([...stored(), ...solved])].join(" "));
  } catch {
    // The lesson is solved all the same.
  }
}

function stored() {
  try {
    return localStorage.getItem(KEY)?.split(" ") ?? [];
  } catch {
    return [];
  }
}
