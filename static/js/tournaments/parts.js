// Keeps a page up to date: when the tournament changes, each part marked data-part is drawn
// again by the server, so that the words and the markup are written only there.

import { fetchPage, timeout } from "../requests.js";
import { showLocalTimes } from "./local-times.js";
import { isOver, watchPlace } from "./place.js";

/** @import { Place } from "./place.js" */

/**
 * @param {HTMLElement} root Names the tournament, and the version that it shows.
 * @param {object} hooks
 * @param {(place: Place) => void} [hooks.onPlace]
 * @param {() => void} [hooks.onRenewed]
 */
export function keepPartsFresh(root, { onPlace, onRenewed }) {
  /** As the server last drew each part. One that is the same keeps its focus and what was typed. */
  const drawn = new Map([...partsOf(root)].map((part) => [part.id, part.cloneNode(true)]));
  let version = Number(root.dataset.version);

  async function renew() {
    const page = await fetchPage(location.pathname + location.search, timeout());
    version = Number(page.getElementById(root.id)?.dataset.version);
    for (const fresh of partsOf(page)) {
      if (isSame(fresh, drawn.get(fresh.id))) continue;
      drawn.set(fresh.id, fresh.cloneNode(true));
      redraw(/** @type {HTMLElement} */ (document.getElementById(fresh.id)), fresh);
    }
    onRenewed?.();
  }

  showLocalTimes(root);
  watchPlace(
    String(root.dataset.tournament),
    (place) => {
      onPlace?.(place);
      document.getElementById("invite")?.toggleAttribute("hidden", isOver(place));
      return place.version === version || renew();
    },
    (isOnline) => document.getElementById("offline")?.toggleAttribute("hidden", isOnline),
  );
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
  showLocalTimes(fresh);
  part.replaceChildren(...fresh.childNodes);
  for (const old of kept) {
    const heir = document.getElementById(old.id);
    if (old instanceof HTMLInputElement) heir?.replaceWith(old);
    else if (old instanceof HTMLSelectElement) Object.assign(heir ?? {}, { value: old.value });
    else heir?.toggleAttribute("open", old.hasAttribute("open"));
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
