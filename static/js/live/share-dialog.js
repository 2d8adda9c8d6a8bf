// What Share opens: the link to the game or to one move, its picture, its record and its big screen.

import { byId } from "../by-id.js";
import { copyOnClick, openShareSheet } from "../copy.js";
import { gettext, interpolate } from "../i18n.js";
import { shieldBoard } from "./page.js";
import { setUpSendLink } from "./send-link.js";

/** @import { State } from "../socket.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @param {Document} page Holds templates/live/share_dialog.html.
 * @param {State} state
 * @param {Timeline} timeline
 */
export function openShareDialog(page, { status }, { ply, isAtEnd }) {
  const dialog = /** @type {HTMLDialogElement} */ (page.querySelector("dialog"));
  show(dialog);

  const link = /** @type {HTMLInputElement} */ (byId("share-link"));
  const atMove = /** @type {HTMLInputElement} */ (byId("share-at-move"));
  const label = ply ? gettext("Open at move %(ply)s") : gettext("Open at the start");
  byId("share-move-label").textContent = interpolate(label, { ply });
  byId("share-move").hidden = isAtEnd && (status !== "playing" || !ply);
  atMove.checked = !isAtEnd;

  const showPicture = setUpPicture();
  function choose() {
    link.value = link.defaultValue + (atMove.checked ? `#${ply}` : "");
    showPicture(byId("share-picture").dataset.src + (atMove.checked ? `&ply=${ply}` : ""));
  }
  atMove.addEventListener("change", choose);
  setUpSendLink(link);
  const copyEmbed = byId("share-copy-embed");
  copyOnClick(/** @type {HTMLInputElement} */ (byId("share-embed")), copyEmbed, copyEmbed);
  choose();
}

/** @param {HTMLDialogElement} dialog */
function show(dialog) {
  function close() {
    shieldBoard();
    dialog.remove();
    byId("share").focus();
  }
  document.body.append(dialog);
  // Safari has no <dialog> before 15.4. The stylesheet lays it over the page all the same.
  if (dialog.showModal) dialog.showModal();
  else dialog.setAttribute("open", "");
  byId("share-close").focus();
  byId("share-close").addEventListener("click", close);
  dialog.addEventListener("close", close);
  // The second tap of a double tap on Share must not close what the first has opened.
  dialog.addEventListener("click", ({ target, detail }) => target === dialog && detail < 2 && close());
  dialog.addEventListener("keydown", (event) => {
    // The page's keys would sow and step behind the dialog.
    event.stopPropagation();
    if (event.key === "Escape") close();
  });
}

/** @returns {(address: string) => Promise<void>} Shows a picture, and offers to send or save it. */
function setUpPicture() {
  const [image, send] = [byId("share-picture"), byId("share-send-picture")];
  const save = /** @type {HTMLAnchorElement} */ (byId("share-save-picture"));
  /** @type {File[]} */
  let files = [];
  send.addEventListener("click", () => openShareSheet({ files }));

  /** @param {File[]} ready */
  function offer(ready) {
    files = ready;
    send.hidden = !(files.length && navigator.canShare?.({ files }));
    save.hidden = !send.hidden;
  }

  return async (address) => {
    image.setAttribute("src", address);
    save.setAttribute("href", address);
    offer([]);
    if (!navigator.canShare) return;
    // Safari opens the share sheet only straight after a press, so the file must be at hand by then.
    const blob = await fetch(address)
      .then((reply) => (reply.ok ? reply.blob() : null))
      .catch(() => null);
    if (blob && image.getAttribute("src") === address) offer([new File([blob], save.download, { type: blob.type })]);
  };
}
