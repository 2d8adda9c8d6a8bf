// A study's status line, and its buttons to share and download it.

import { copyOnClick } from "../copy.js";
import { gettext, interpolate } from "../i18n.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {object} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, className, properties) {
  return Object.assign(document.createElement(tag), { className }, properties);
}

const QUIET = "button button--quiet";

/**
 * @param {HTMLElement} place
 * @param {...HTMLElement} controls
 */
function draw(place, ...controls) {
  const status = make("p", "study__status");
  const alert = make("p", "study__status study__status--failed");
  // Only a failure is announced: "Saved" after every move would drown the moves.
  alert.setAttribute("role", "alert");
  const row = make("div", "study");
  row.append(status, alert, ...controls);
  place.replaceChildren(row);
  /** @param {string} words */
  return (words, hasFailed = false) => {
    status.textContent = hasFailed ? "" : words;
    if (!hasFailed || alert.textContent !== words) alert.textContent = hasFailed ? words : "";
  };
}

function downloadLink() {
  return make("a", QUIET, { textContent: gettext("Download"), download: "", hidden: true });
}

/**
 * @param {HTMLElement} place
 * @param {(isShared: boolean) => Promise<void>} setShared
 */
export function authorControls(place, setShared) {
  const share = make("button", QUIET, { textContent: gettext("Share my study"), hidden: true });
  const download = downloadLink();
  const field = make("input", "input", { readOnly: true });
  field.setAttribute("aria-label", gettext("Link to this study"));
  const copy = make("button", "button", { textContent: gettext("Copy link") });
  const withdraw = make("button", QUIET, { textContent: gettext("Stop sharing") });
  const sharing = make("div", "study__sharing", { hidden: true });
  const terms = gettext("Whoever has this link can read your lines and comments, but not change them.");
  sharing.append(make("p", "study__status", { textContent: terms }), field, copy, withdraw);

  copyOnClick(field, copy, copy);
  share.addEventListener("click", async () => {
    await setShared(true);
    if (!sharing.hidden) copy.focus();
  });
  withdraw.addEventListener("click", async () => {
    await setShared(false);
    share.focus();
  });
  return {
    say: draw(place, share, download, sharing),
    /** @param {{download: string | null, link: string | null}} study */
    show(study) {
      Object.assign(download, { href: study.download ?? "", hidden: !study.download });
      share.hidden = !study.download || Boolean(study.link);
      sharing.hidden = !study.link;
      field.value = study.link ?? "";
    },
  };
}

/** @param {HTMLElement} place */
export function readerControls(place) {
  const own = new URL(location.href);
  own.searchParams.delete("study");
  own.hash = "explore";
  const download = downloadLink();
  const say = draw(place, make("a", QUIET, { textContent: gettext("Open my own study"), href: own.href }), download);
  return {
    say,
    /** @param {{download: string, author: string}} study */
    show(study) {
      Object.assign(download, { href: study.download, hidden: false });
      const words = gettext("A study by %(name)s. What you change here is not saved.");
      say(interpolate(words, { name: `\u2068${study.author}\u2069` }));
    },
  };
}
