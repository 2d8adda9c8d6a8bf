// Draws a page again in place. The server draws each part that is marked data-part, so that the
// words and the markup are written only there.

import { fetchPage, timeout } from "../requests.js";

/**
 * @param {(part: Element) => void} prepare Is given each part before it is shown, and those shown now.
 * @returns {() => Promise<Document>} Fetches the page, and draws the parts that differ.
 */
export function partsRenewer(prepare) {
  /** As the server last drew each part. One that is the same keeps its focus and what was typed. */
  const drawn = new Map([...partsOf(document)].map((part) => [part.id, part.cloneNode(true)]));
  partsOf(document).forEach(prepare);

  return async () => {
    const page = await fetchPage(location.pathname + location.search, timeout());
    for (const fresh of partsOf(page)) {
      if (isSame(fresh, drawn.get(fresh.id))) continue;
      drawn.set(fresh.id, fresh.cloneNode(true));
      prepare(fresh);
      redraw(/** @type {HTMLElement} */ (document.getElementById(fresh.id)), fresh);
    }
    return page;
  };
}

/** @param {ParentNode} root */
function partsOf(root) {
  return root.querySelectorAll("[data-part]");
}

/**
 * A form's CSRF token is masked anew in every reply, and is no change.
 * @param {Node} fresh
 * @param {Node | undefined} old
 */
function isSame(fresh, old) {
  const [one, other] = [fresh, old].map((part) => {
    const copy = /** @type {Element | undefined} */ (part?.cloneNode(true));
    copy?.querySelectorAll("[name=csrfmiddlewaretoken]").forEach((token) => token.remove());
    return copy ?? null;
  });
  return Boolean(one?.isEqualNode(other));
}

/**
 * What was typed, opened or focused stays so, if it has an id.
 * @param {HTMLElement} part
 * @param {Element} fresh
 */
function redraw(part, fresh) {
  const focused = part.contains(document.activeElement) ? document.activeElement?.id : "";
  const kept = [...part.querySelectorAll("input[id], select[id], details[id]")];
  part.className = fresh.className;
  part.replaceChildren(...fresh.childNodes);
  for (const old of kept) {
    const heir = document.getElementById(old.id);
    if (old instanceof HTMLInputElement) heir?.replaceWith(old);
    else if (old instanceof HTMLSelectElement) Object.assign(heir ?? {}, { value: old.value });
    else heir?.toggleAttribute("open", old.hasAttribute("open"));
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
