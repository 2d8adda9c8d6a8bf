// A player's name in their bar.

/**
 * A tournament's second Ama is "Ama (2)". Where that is too long, the number is what must stay.
 * @param {Element} element The `<bdi>` of a `.seat__name`.
 * @param {string} name
 */
export function showName(element, name) {
  const numberAt = name.search(/ \(\d+\)$/);
  element.classList.toggle("seat__numbered", numberAt > 0);
  if (numberAt <= 0) return element.replaceChildren(name);
  const shortened = document.createElement("span");
  shortened.textContent = name.slice(0, numberAt);
  element.replaceChildren(shortened, name.slice(numberAt));
}
